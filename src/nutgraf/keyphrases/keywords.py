"""What `keywords` returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, overload

from nutgraf.document import Document
from nutgraf.language.assertions import Assertion
from nutgraf.result import VIEW_ONLY, Record, Result

Field = Literal["title", "abstract", "text"]

_MOSTLY = 2 / 3


class Occurrence(NamedTuple):
    field: Field  # the part of the document that the offsets index
    start: int
    end: int
    assertion: Assertion
    page: int | None


@dataclass(frozen=True)
class Keyword(Record):
    text: str
    score: float
    spans: tuple[Occurrence, ...] = field(repr=False)
    assertion: Assertion
    variants: tuple[str, ...] = ()  # its other written forms, commonest first
    pos: Literal["noun", "verb"] = "noun"

    @property
    def caveat(self) -> str:
        """What a reader must be told beside the phrase: its assertion, or nothing if it is mostly affirmed.

        Any main term of a long paper is denied or doubted somewhere.
        """
        affirmed = sum(span.assertion == Assertion.AFFIRMED for span in self.spans)
        is_plain = self.assertion in (Assertion.AFFIRMED, Assertion.UNKNOWN) or affirmed > _MOSTLY * len(self.spans)
        return "" if is_plain else str(self.assertion)

    def __str__(self) -> str:
        """As every view shows it, so that "denies chest pain" never reads as "chest pain"."""
        return f"{self.text} ({caveat})" if (caveat := self.caveat) else self.text


@dataclass(frozen=True)
class Keywords(Result, Sequence[Keyword]):
    """A sequence, best first."""

    keywords: tuple[Keyword, ...]
    method: str  # the one that was really used
    language: str
    title: str = ""
    note: str = ""
    documents: tuple[Document, ...] = field(default=(), repr=False, compare=False, metadata=VIEW_ONLY)

    def __len__(self) -> int:
        return len(self.keywords)

    def __iter__(self) -> Iterator[Keyword]:
        return iter(self.keywords)

    @overload
    def __getitem__(self, index: int) -> Keyword: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Keyword, ...]: ...
    def __getitem__(self, index: int | slice) -> Keyword | tuple[Keyword, ...]:
        return self.keywords[index]

    def __eq__(self, other: object) -> bool:
        """Also equal to a list of the same keywords, so that no keywords is `[]`."""
        if isinstance(other, Keywords | list):
            return self.keywords == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self.keywords)

    def __str__(self) -> str:
        return "; ".join(map(str, self))
