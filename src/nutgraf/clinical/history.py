"""What `history` returns."""

from dataclasses import dataclass, field
from typing import NamedTuple

from nutgraf.clinical.chart import Kind, Note
from nutgraf.result import VIEW_ONLY, Record, Result

NOTICE = "A reading aid to check against the record, not a medical device."


class Reading(NamedTuple):
    value: str
    date: str | None


@dataclass(frozen=True)
class Entry(Record):
    """`text` is its source from `start` to `end`, with white space folded. Dates are ISO 8601, or None."""

    kind: Kind
    status: str
    text: str
    first_date: str | None
    last_date: str | None
    source: str
    start: int
    end: int
    subject: str = ""  # the drug, condition or test that it is about
    leads: bool = True  # False for a statement that stands under the one before it
    conflict: bool = False  # True on both sides of a contradiction
    trend: tuple[Reading, ...] = ()  # a result's earlier values, the latest first
    note: int = 0  # which note of the record, by date, counting from 1; 0 for a coded entry


@dataclass(frozen=True)
class History(Result):
    entries: tuple[Entry, ...]
    left_out: int  # entries that a larger `words` would show
    words_for_all: int
    note_count: int
    first_date: str | None
    last_date: str | None
    warnings: tuple[str, ...] = ()
    notice: str = NOTICE
    notes: tuple[Note, ...] = field(default=(), repr=False, compare=False, metadata=VIEW_ONLY)

    title = "Patient history"

    def __str__(self) -> str:
        return "\n".join(f"{entry.status}: {entry.text}" for entry in self.entries)
