"""C-CDA: the coded entries of a section where it has them, and otherwise its narrative."""

import re
from collections.abc import Iterator

from nutgraf.clinical.chart import Chart, Code, Identifier, Note
from nutgraf.clinical.dates import iso
from nutgraf.clinical.drugs.cues import find_cues
from nutgraf.clinical.drugs.formulary import Formulary
from nutgraf.clinical.records.identity import BIRTH, STRUCTURED, identify
from nutgraf.clinical.records.markup import lines_of
from nutgraf.errors import InputError
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.xml import Element, elements

# By the LOINC code of a section.
_ALLERGIES, _DIRECTIVES, _RESULTS, _PROCEDURES = "48765-2", "42348-3", "30954-2", "47519-4"
_MEDICATIONS = {"10160-0", "10183-2", "75311-1"}
_PROBLEMS = {"11450-4", "11535-2", "78375-3"}
_PLANS = {"18776-5", "59772-4"}
_VITAL_SIGNS = "8716-3"
_NOT_OWN_ILLNESS = {"10157-6", "11369-6"}  # family history and immunizations
_MEDICATION = {"active": "current", "suspended": "held", "held": "held", "new": "planned"}
_RANK = re.compile(r"(?:\d(?:st|nd|rd|th)|first|second|third), ", re.IGNORECASE)  # a plan's priority

_Coded = tuple[Element, Code, list[str]]


def read_ccda(file: File, options: ReadOptions, chart: Chart) -> None:
    for root in elements(file, "ClinicalDocument", encoding=options.encoding):
        date = _day(root, "effectiveTime")
        for role in root.iterfind("{*}recordTarget/{*}patientRole"):
            ids = (each.get("extension") or each.get("root", "") for each in role.iterfind("{*}id"))
            chart.identifiers += [
                Identifier(STRUCTURED, frozenset(each.replace("-", "") for each in ids if each), file.name),
                identify(BIRTH, _day(role, "patient/birthTime") or "", file.name),
            ]
            died = _day(role, "patient/deceasedTime")
            if died or _attribute(role, "patient/deceasedInd", "value") == "true":
                chart.add_code(file.name, died, Code("death", "recorded", "Deceased"))
        if (body := root.find(".//{*}nonXMLBody/{*}text")) is not None:
            if body.get("representation") == "B64" or not (body.text or "").strip():
                raise InputError("only wraps or points to another file. Give that file instead.")
            chart.notes.append(Note(file.name, body.text or "", 0, len(body.text or ""), date))
        narratives = []
        for section in root.iter("{*}section"):
            title, kind = (section.findtext("{*}title") or "").strip(), _attribute(section, "code", "code")
            coded = [each for each in _entries(section, kind, date) if each[1].name]
            for element, code, details in coded:
                ended = _day(element, "effectiveTime/high") if code.status in ("resolved", "stopped") else None
                began = _day(element, "effectiveTime/low") or _day(element, "effectiveTime")
                chart.add_code(f"{file.name}#{title}", ended or began or date, code, *details)
            # An allergy may be written in the narrative and never coded.
            if (
                (text := section.find("{*}text")) is not None
                and (not coded or kind == _ALLERGIES)
                and kind not in _NOT_OWN_ILLNESS
            ):
                heading = {_ALLERGIES: "Allergies", _DIRECTIVES: "Advance directives"}.get(kind, title).upper()
                names = " ".join(code.name.lower() for _, code, _ in coded)
                lines = lines_of(text).split("\n")
                planned = {line: plan for line in lines if kind in _PLANS and (plan := _planned(line))}
                for plan in planned.values():
                    chart.add_code(f"{file.name}#{title}", date, plan)
                new = (
                    line
                    for line in lines
                    if "|" not in line
                    or (line not in planned and line.partition(" |")[0].lower().rstrip("s") not in names)
                )
                narratives.append("\n".join((f"{heading}:", *filter(None, new))))
        if narrative := "\n\n".join(narratives):
            chart.notes.append(Note(file.name, narrative, 0, len(narrative), date))


def _planned(line: str) -> Code | None:
    """A row of a plan's table is yet to happen. One that stops or continues a drug is left to be read as prose."""
    lower = line.lower()
    if " | " not in line:
        return None
    plan = "; ".join(cell for cell in line.split(" | ") if not _RANK.match(cell))
    if not lower.startswith("medication") and not Formulary((), ()).find(lower):
        return Code("follow-up", "open", plan)
    return None if any(cue.action != "start" for cue in find_cues(lower)) else Code("medication", "planned", plan)


def _entries(section: Element, kind: str, date: str | None) -> Iterator[_Coded]:
    def each(name: str) -> list[Element]:
        found = (one for entry in section.iterfind("{*}entry") for one in entry.iter(f"{{*}}{name}"))
        return [one for one in found if one.get("negationInd") != "true"]

    # Deeper down, observations give a problem's age at onset or a reaction's severity.
    concerns = [one for one in each("observation") if next(one.iterancestors("{*}observation"), None) is None]
    if kind == _ALLERGIES:
        for one in concerns:
            name = _name(section, one, "participant/participantRole/playingEntity/code")
            signs = one.iterfind("{*}entryRelationship[@typeCode='MFST']/{*}observation")
            code = Code("allergy", "resolved" if _is_over(one, date) else "active", name)
            yield one, code, [_name(section, sign, "value") for sign in signs]
    elif kind in _PROBLEMS:
        for one in concerns:
            status = "resolved" if _is_over(one, date) else "active"
            yield one, Code("problem", status, _name(section, one, "value")), []
    elif kind in _MEDICATIONS:
        for one in each("substanceAdministration"):
            state, end = _attribute(one, "statusCode", "code"), _day(one, "effectiveTime/high")
            # Many systems mark every entry "completed", meaning only that it was written.
            unsure = "current" if end else "unconfirmed"
            status = _MEDICATION.get(state, unsure if state in ("completed", "") else "stopped")
            name = _name(section, one, "consumable/manufacturedProduct/manufacturedMaterial/code")
            code = Code("medication", "stopped" if _is_over(one, date) else status, name)
            yield one, code, [_narrative(section, one.find("{*}text"))]
    elif kind in (_RESULTS, _VITAL_SIGNS):
        for one in concerns:
            amount = f"{_attribute(one, 'value', 'value')} {_attribute(one, 'value', 'unit')}".strip()
            if value := amount or _name(section, one, "value"):
                yield one, Code("result", "latest", _name(section, one, "code"), value), []
    elif kind == _PROCEDURES:
        for one in section.iterfind("{*}entry/*"):
            if _attribute(one, "statusCode", "code") == "completed" and one.get("negationInd") != "true":
                yield one, Code("event", "past", _name(section, one, "code")), []


def _is_over(element: Element, date: str | None) -> bool:
    end = _day(element, "effectiveTime/high")
    states = (each.get("displayName", "").lower() for each in element.iterfind("*/{*}observation/{*}value"))
    return bool(end and end <= (date or end)) or bool({"resolved", "inactive", "no longer active"} & set(states))


def _find(element: Element, path: str) -> Element | None:
    return element.find("/".join(f"{{*}}{step}" for step in path.split("/")))


def _attribute(element: Element, path: str, name: str) -> str:
    found = _find(element, path)
    return "" if found is None else found.get(name, "")


def _name(section: Element, element: Element, path: str) -> str:
    return (
        _attribute(element, path, "displayName")
        or _narrative(section, _find(element, f"{path}/originalText"))
        or _attribute(element, f"{path}/translation", "displayName")
        or _narrative(section, _find(element, f"{path.rpartition('/')[0] or path}/name"))
    )


def _narrative(section: Element, holder: Element | None) -> str:
    """The words that an element holds, or points to in its section's narrative."""
    if holder is None:
        return ""
    target = _attribute(holder, "reference", "value").lstrip("#")
    pointed = section.find(f"{{*}}text//*[@ID='{target}']") if re.fullmatch(r"[\w.-]+", target) else None
    return lines_of(holder if pointed is None else pointed)


def _day(element: Element, path: str) -> str | None:
    digits = _attribute(element, path, "value")[:8]
    if not re.fullmatch(r"(?:\d\d){2,4}", digits) or not (day := iso(f"{digits}0101"[:8], "dmy")):
        return None
    return day[: {4: 4, 6: 7, 8: 10}[len(digits)]]
