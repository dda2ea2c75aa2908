"""A document: its text, and offsets into it."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from nutgraf.result import Record

SectionKind = Literal["other", "introduction", "methods", "results", "discussion", "conclusion", "case"]
SECTION_KINDS: tuple[SectionKind, ...] = get_args(SectionKind)


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True)
class Section(Record):
    """A heading and the prose that stands directly under it. A subsection is a section of a deeper level."""

    title: str
    kind: SectionKind
    start: int
    end: int
    level: int = 1


@dataclass(frozen=True)
class Document(Record):
    """The running prose of a text, with what a reader learned about it."""

    text: str
    title: str = ""
    abstract: str = ""
    sections: tuple[Section, ...] = ()
    # Common keys: id, doi, pmid, pmcid, year, journal, keywords (the authors' own).
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)
    # The file, with the archive member or record where there is one.
    source: str = ""
    # The labelled parts of a structured abstract. Their offsets index `abstract`.
    abstract_sections: tuple[Section, ...] = ()
    # Citation marks that the markup of the file identified.
    citations: tuple[Span, ...] = ()
    # Headings and back matter that still stand in `text`, as they do in an untouched string.
    not_prose: tuple[Span, ...] = ()
    # Where in `text` page 1, 2, ... begins.
    page_starts: tuple[int, ...] = ()

    @property
    def has_body(self) -> bool:
        """False for a record that holds only an abstract, which then stands in as the text."""
        return bool(self.text) and self.text != self.abstract

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) or None
