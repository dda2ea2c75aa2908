"""Whether a record is one patient's."""

import re
from collections.abc import Iterator

from nutgraf.clinical.chart import Chart, Identifier, Note
from nutgraf.clinical.dates import ANY_DATE, DATE, ORDERS, iso
from nutgraf.errors import InputError

BIRTH, NAME, STRUCTURED = "date of birth", "name", "patient id"
_NUMBER = r"(?:\s?(?:no|number|num|id)\b\.?|\s?#)"
_LABELS = {
    "record number": rf"mrn{_NUMBER}?|mr\s?#|(?:medical record|hospital|hosp|unit|chart|patient|pt){_NUMBER}",
    "NHS number": rf"(?:nhs|chi){_NUMBER}?",
    "social security number": "ssn",
}
_WORD = r"[A-Z][^\W\d_]*(?:['’-][^\W\d_]+)*\.?"
_FIELD = re.compile(
    rf"\b(?i:{'|'.join(f'({pattern})' for pattern in _LABELS.values())})[\s:#*|]*"
    r"(?P<number>\d{3} \d{3} \d{4}\b|[A-Za-z]{0,4}-?\d[\w-]+)"
    rf"|\b(?i:d\.?o\.?b\.?|date of birth|birth ?date)[\s:*|]*(?P<birth>(?i:{DATE}))"
    r"|(?:^|(?<=[|\t])|(?<=  )|(?<=\d ))[ *#]*(?i:patient(?:'s)? name|patient|name|pt|re(?=: (?:mr|ms"
    r"|miss)))\**:[ *\t]*"
    rf"(?P<name>{_WORD}(?:,? (?!(?i:dob|d\.o|mrn|nhs|date|age|sex|hospital|id"
    rf"|born)\b){_WORD}){{1,4}})(?! [a-z])",
    re.MULTILINE,
)
_MAY_HOLD_ONE = re.compile(
    r"mr[n #]|nhs|chi\b|ssn|d\.?o\.?b|birth|name|(?:patient|pt|re)\**:|#|number|\b(?:no\.?:? ?\w?\d|id\b)"
)
_SOMEONE_ELSE = re.compile(r"\b(?:baby|infant|mother|father|son|daughter|wife|husband|partner|kin|donor)", re.I)
_TITLES = frozenset("mr mrs ms miss mx dr prof sir master jr sr".split())


def check_one_patient(chart: Chart) -> None:
    seen: dict[str, dict[frozenset[str], Identifier]] = {}
    written = (each for note in chart.notes if not note.code for each in _in_headers(note))
    for identifier in (*chart.identifiers, *written):
        others = seen.setdefault(identifier.label, {})
        if identifier.values in others or not identifier.values:
            continue
        for other in others.values():
            if not _agree(identifier, other):
                places = " and ".join(dict.fromkeys((other.source, identifier.source)))
                raise InputError(
                    f"The record is of more than one patient: the {identifier.label} differs in {places}. "
                    "Give one patient's notes at a time."
                )
        others[identifier.values] = identifier


def identify(label: str, value: str, source: str) -> Identifier:
    """In a form that does not depend on how it was typed."""
    if label == NAME:
        values = set(re.findall(r"[^\W\d_]+", value.lower())) - _TITLES
    elif label == BIRTH:
        found = ANY_DATE.search(value)
        # Without the century, which a two-digit year does not give.
        values = {day[2:] for order in ORDERS if found and (day := iso(found[0], order))}
    else:
        values = {re.sub(r"\W", "", value).lower().lstrip("0")} - {""}
    return Identifier(label, frozenset(values), source)


def _in_headers(note: Note) -> Iterator[Identifier]:
    for line in note.body.splitlines():
        if not _MAY_HOLD_ONE.search(line[:300].lower()):
            continue
        for found in _FIELD.finditer(line[:300]):
            if _SOMEONE_ELSE.search(line, 0, found.start()):
                break
            numbered = (label for label, group in zip(_LABELS, found.groups(), strict=False) if group)
            label = NAME if found["name"] else BIRTH if found["birth"] else next(numbered)
            yield identify(label, found["name"] or found["birth"] or found["number"], note.source)


def _agree(one: Identifier, other: Identifier) -> bool:
    if one.label != NAME:
        return bool(one.values & other.values)
    # "J. Smith" may be "Smith, John A".
    fewer, more = sorted((one.values, other.values), key=len)
    return all(any(a.startswith(b) or b.startswith(a) for b in more) for a in fewer)
