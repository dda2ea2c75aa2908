"""One patient's record as it was read: dated notes, coded entries, and who they are about."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["death", "allergy", "alert", "problem", "medication", "event", "result", "follow-up"]


class Code(NamedTuple):
    """What a FHIR resource or a C-CDA entry says of itself."""

    kind: Kind
    status: str
    name: str
    value: str = ""


@dataclass(eq=False)
class Note:
    """`text[start:end]`, where `text` is all of the source. A coded entry is a note of one line."""

    source: str
    text: str
    start: int
    end: int
    date: str | None = None  # as written, until `dates.settle` makes it ISO 8601
    code: Code | None = None
    document: int = 0

    @property
    def body(self) -> str:
        return self.text[self.start : self.end]


class Identifier(NamedTuple):
    label: str
    values: frozenset[str]  # one patient may have several ids
    source: str


@dataclass
class Chart:
    notes: list[Note] = field(default_factory=list)
    identifiers: list[Identifier] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add_code(self, source: str, date: str | None, code: Code, *details: str) -> None:
        """The entry's text is the record's own fields, side by side."""
        name = f"{code.name} {code.value}"
        text = "; ".join(dict.fromkeys(" ".join(each.split()) for each in (name, *details) if each.strip()))
        if text:
            self.notes.append(Note(source, text, 0, len(text), date, code))
