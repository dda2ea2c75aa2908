"""FHIR R4 in JSON: a bundle, or resources one to a line."""

import binascii
import re
from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from nutgraf.clinical.chart import Chart, Code, Identifier, Kind, Note
from nutgraf.clinical.dates import iso
from nutgraf.clinical.records.identity import BIRTH, NAME, STRUCTURED, identify
from nutgraf.clinical.records.texts import texts_of
from nutgraf.errors import InputError
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.json_values import values

Resource = dict[str, Any]

_DATES = """onsetDateTime onsetPeriod authoredOn effectiveDateTime effectivePeriod effectiveInstant
    performedDateTime performedPeriod occurrenceDateTime period recordedDate dateAsserted date
    issued start""".split()
_DATE = re.compile(r"\d{4}(?:-\d\d){0,2}")
_VOID = {"entered-in-error", "refuted", "not-done", "cancelled"}
_MEDICATION = {
    "active": "current",
    "on-hold": "held",
    "stopped": "stopped",
    "completed": "stopped",
    "cancelled": "stopped",
    "not-taken": "stopped",
    "draft": "planned",
    "intended": "planned",
}
_ATTACHMENTS = {"text/plain": "text", "text/markdown": "text", "text/html": "html", "application/pdf": "pdf"}
_STAYS = {"IMP", "ACUTE", "EMER"}


def read_fhir(file: File, options: ReadOptions, chart: Chart) -> None:
    if file.head(64).lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<"):
        raise InputError("is FHIR in XML. Export it as JSON.")
    entries: list[tuple[str, Resource]] = []
    try:
        for item in values(file, options):
            if isinstance(item, Failure):
                raise InputError(item.message)
            entries += _resources(item[1], "")
        _Bundle(file.name, entries, options, chart).read()
    except (AttributeError, TypeError, KeyError, IndexError, binascii.Error):
        raise InputError("is not valid FHIR R4: a field has the wrong form. Export it again.") from None


def _resources(value: Resource, url: str) -> Iterator[tuple[str, Resource]]:
    if value.get("resourceType") != "Bundle":
        yield url, value
    for entry in value.get("entry", ()):
        yield from _resources(entry.get("resource", {}), entry.get("fullUrl", ""))


class _Bundle:
    def __init__(self, name: str, entries: list[tuple[str, Resource]], options: ReadOptions, chart: Chart) -> None:
        self._name, self._entries, self._options, self._chart = name, entries, options, chart
        self._by_id = {_id(key): each for url, each in entries for key in (url, each.get("id", "")) if key}
        self._attached: set[tuple[str | None, str]] = set()

    def read(self) -> None:
        patients = set()
        for number, (_, resource) in enumerate(self._entries, 1):
            kind = resource.get("resourceType", "")
            source = f"{self._name}#{kind}/{resource.get('id', number)}"
            patients.add(_id((resource.get("subject") or resource.get("patient") or {}).get("reference", "")))
            states = {resource.get("status"), _state(resource, "verificationStatus")}
            if kind == "Patient":
                self._patient(resource, source)
            elif kind in ("MedicationRequest", "MedicationStatement") and "entered-in-error" not in states:
                self._medication(resource, source)
            elif not states & _VOID:
                self._other(kind, resource, source)
        for patient in sorted(patients - {""}):
            if patient not in self._by_id:
                self._chart.identifiers.append(Identifier(STRUCTURED, frozenset([patient]), self._name))

    def _patient(self, patient: Resource, source: str) -> None:
        ids = {patient.get("id"), *(each.get("value") for each in patient.get("identifier", ()))}
        name = (patient.get("name") or [{}])[0]
        self._chart.identifiers += [
            Identifier(STRUCTURED, frozenset(filter(None, ids)), source),
            identify(BIRTH, patient.get("birthDate", ""), source),
            identify(NAME, " ".join([*name.get("given", ()), name.get("family", "")]), source),
        ]
        if died := patient.get("deceasedDateTime") or patient.get("deceasedBoolean"):
            self._chart.add_code(source, _day(died), Code("death", "recorded", "Deceased"))

    def _medication(self, order: Resource, source: str) -> None:
        reference = order.get("medicationReference", {})
        contained = {each.get("id"): each for each in order.get("contained", ())}
        key = _id(reference.get("reference", ""))
        product = contained.get(key) or self._by_id.get(key, {})
        name = _text(order.get("medicationCodeableConcept") or product.get("code")) or reference.get("display")
        status = "stopped" if order.get("doNotPerform") else _MEDICATION.get(order.get("status", ""), "unconfirmed")
        directions = [each.get("text", "") for each in order.get("dosageInstruction") or order.get("dosage", ())]
        code = Code("medication", status, name or reference.get("reference", "Medication"))
        self._chart.add_code(source, _date(order), code, *directions, _text(order.get("statusReason")))

    def _other(self, kind: str, resource: Resource, source: str) -> None:
        name, date, status = _text(resource.get("code")), _date(resource), resource.get("status")
        is_over = _state(resource, "clinicalStatus") in ("resolved", "inactive", "remission")
        is_unsure = _state(resource, "verificationStatus") in ("provisional", "differential", "unconfirmed")

        def add(kind: Kind, status: str, *details: str) -> None:
            self._chart.add_code(source, date, Code(kind, status, name), *details)

        if kind == "AllergyIntolerance":
            reactions = resource.get("reaction", ())
            name = name or _text([each.get("substance") for each in reactions]) or kind
            signs = (_text(each.get("manifestation")) for each in reactions)
            add("allergy", "resolved" if is_over else "active", *signs)
        elif kind == "Condition":
            is_over = is_over or ("clinicalStatus" not in resource and "abatementDateTime" in resource)
            date = (is_over and _day(resource.get("abatementDateTime"))) or date
            add("problem", "resolved" if is_over else "uncertain" if is_unsure else "active")
        elif kind == "Flag" and status == "active":
            add("alert", "active")
        elif kind == "Procedure":
            add("event", "past")
        elif kind == "Encounter" and resource.get("class", {}).get("code") in _STAYS:
            name = _text(resource.get("type")) or resource["class"].get("display", "")
            add("event", "stay", _text(resource.get("reasonCode")))
        elif kind == "ServiceRequest" and status == "active":
            add("follow-up", "open")
        elif kind == "Observation":
            for part in (resource, *resource.get("component", ())):
                if value := _value(part):
                    self._chart.add_code(source, date, Code("result", "latest", _text(part.get("code")), value))
        elif kind == "DocumentReference":
            for content in resource.get("content", ()):
                date = _date(resource.get("context", {})) or date
                self._attachment(content.get("attachment", {}), source, date)
        elif kind == "DiagnosticReport":
            if conclusion := resource.get("conclusion"):
                self._chart.add_code(source, date, Code("result", "latest", name, conclusion))
            for attachment in resource.get("presentedForm", ()):
                self._attachment(attachment, source, date)

    def _attachment(self, attachment: Resource, source: str, date: str | None) -> None:
        data = attachment.get("data") or self._by_id.get(_id(attachment.get("url", "")), {}).get("data")
        format = _ATTACHMENTS.get(attachment.get("contentType", "text/plain").partition(";")[0].strip())
        if not data or not format:
            self._chart.warnings.append(f"{source} was not read: it is not in the bundle as text, HTML or PDF.")
        elif (date, data) not in self._attached:  # A report and a document may carry the same note.
            self._attached.add((date, data))
            content = b64decode(data)
            is_plain = format == "text" and content.isascii()
            texts = (
                [("", content.decode())]
                if is_plain
                else texts_of(File(source, content), format, self._options, self._chart.warnings)
            )
            whole = date if date and len(date) == 10 else None
            self._chart.notes += [Note(source, text, 0, len(text), whole) for _, text in texts]


def _id(reference: str) -> str:
    return reference.partition("/_history")[0].rpartition("/")[2].removeprefix("urn:uuid:").lstrip("#")


def _text(concept: Any) -> str:
    if isinstance(concept, list):
        return ", ".join(filter(None, map(_text, concept)))
    if not concept:
        return ""
    codings = concept.get("coding", ())
    names = (each.get(key) for key in ("display", "code") for each in codings)
    return str(concept.get("text") or next(filter(None, names), ""))


def _state(resource: Resource, field: str) -> str:
    state = resource.get(field) or ""
    return state if isinstance(state, str) else (state.get("coding") or [{}])[0].get("code") or _text(state).lower()


def _date(resource: Resource) -> str | None:
    value = next((resource[field] for field in _DATES if field in resource), None)
    return _day(value.get("start") if isinstance(value, dict) else value)


def _day(value: Any) -> str | None:
    found = _DATE.match(value) if isinstance(value, str) else None
    return found[0] if found and iso(f"{found[0]}-01-01"[:10], "dmy") else None


def _value(observation: Resource) -> str:
    if (quantity := observation.get("valueQuantity", {})).get("value") is not None:
        return f"{quantity.get('comparator', '')}{quantity['value']} {quantity.get('unit', '')}".strip()
    plain = observation.get("valueString", observation.get("valueInteger", ""))
    return _text(observation.get("valueCodeableConcept")) or str(plain)
