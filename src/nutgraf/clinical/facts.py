"""What one statement says of one thing, and the same said through a run of notes."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from nutgraf.clinical.chart import Kind, Note
from nutgraf.language.stopwords import ENGLISH

_LOOSE_START = re.compile(r"(?:[\s,;:.&+/|*)-]|(?:and|but|then|also|plus|so)\s)*", re.IGNORECASE)
_LOOSE_END = re.compile(r"(?:[\s,;:&/|*(-]|\s(?:and|but|then|so|with|to|or))*$", re.IGNORECASE)


class Fact(NamedTuple):
    kind: Kind
    subject: str
    action: str
    start: int  # of the quotation, in its statement
    end: int
    value: str = ""  # a result's value, or a drug's dose
    days: float | None = None  # how long a course lasts, or how soon something is due


@dataclass(eq=False)
class Run:
    """A fact that is copied through an unbroken run of notes. It is evidence once, where it begins."""

    fact: Fact
    text: str
    note: Note
    start: int
    end: int
    section: str
    heading: int
    first: int  # the places of its first and last note in the record
    last: int
    last_date: str | None

    @property
    def action(self) -> str:
        return self.fact.action

    @property
    def date(self) -> str | None:
        return self.note.date

    def is_within(self, other: "Run") -> bool:
        return self.note is other.note and other.start <= self.start and self.end <= other.end


class Line(NamedTuple):
    """A run as the digest shows it."""

    run: Run
    status: str
    priority: int  # the lower, the later it is cut; ESSENTIAL is never cut
    conflict: bool = False
    trend: tuple[Run, ...] = ()


# What is TRIVIAL is shown only where a length is asked for that has room for it.
ESSENTIAL, MAJOR, USEFUL, MINOR, OLD, TRIVIAL = range(6)


class Topic(NamedTuple):
    """A statement that leads, and those that it supersedes or conflicts with."""

    kind: Kind
    subject: str
    lines: list[Line]


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the commas and conjunctions that tied a clause to its neighbours."""
    opening = _LOOSE_START.match(text, start, end)
    start = opening.end() if opening else start
    closing = _LOOSE_END.search(text, max(start, end - 24), end)
    return start, closing.start() if closing else end


def content_words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text.lower())) - ENGLISH
