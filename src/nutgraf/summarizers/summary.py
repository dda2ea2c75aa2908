"""What `summarize`, `brief` and `sentences` return."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from nutgraf.document import Document, Section
from nutgraf.result import VIEW_ONLY, Record, Result

Role = Literal["background", "aim", "methods", "results", "conclusion"]
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True)
class Quote(Record):
    """`text` is the source from `start` to `end`, with white space folded and citation marks removed."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Sentence(Quote):
    score: float = 0.0
    section: Section | None = None
    role: Role | None = None
    page: int | None = None
    source: str | None = None
    cut: bool = False
    document: int = 0  # which document of a set its offsets index
    date: str | None = None  # of the note that it comes from, in a patient's record


class Score(NamedTuple):
    start: int
    end: int
    score: float
    document: int


@dataclass(frozen=True)
class Summary(Result):
    text: str
    sentences: tuple[Sentence, ...]
    scores: tuple[Score, ...] = field(repr=False)
    method: str  # the one that was really used
    language: str
    title: str = ""
    note: str = ""  # what the reader should know, such as that the text was empty
    documents: tuple[Document, ...] = field(default=(), repr=False, compare=False, metadata=VIEW_ONLY)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Brief(Result):
    """The best sentence or two for each part of a study. A part that was not found is empty."""

    aim: list[Sentence]
    design: list[Sentence]
    result: list[Sentence]
    conclusion: list[Sentence]
    title: str = ""
    note: str = ""
    documents: tuple[Document, ...] = field(default=(), repr=False, compare=False, metadata=VIEW_ONLY)

    @property
    def parts(self) -> dict[str, list[Sentence]]:
        return {"aim": self.aim, "design": self.design, "result": self.result, "conclusion": self.conclusion}


def running_text(sentences: Sequence[Quote]) -> str:
    """One paragraph, but a line that has no full stop must not run into the next."""
    ends = (" " if each.text.rstrip("\"'”’)")[-1:] in ".!?。！？।" else "\n" for each in sentences)
    return "".join(each.text + end for each, end in zip(sentences, ends, strict=True))[:-1]
