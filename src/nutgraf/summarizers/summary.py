"""What `summarize`, `brief` and `sentences` return."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby
from typing import Literal, NamedTuple, get_args

from nutgraf.document import Document, Section
from nutgraf.language.abbreviations import find_abbreviations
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
class Definition(Quote):
    """`text` is the long form of an abbreviation, where the source defines it."""

    short: str
    document: int


class Extract(Result):
    """Sentences out of their place, where they have lost what the source explained before them."""

    sentences: tuple[Sentence, ...]
    documents: tuple[Document, ...]
    LAZY = ("abbreviations",)

    @cached_property
    def abbreviations(self) -> tuple[Definition, ...]:
        """Those that the sentences use and do not spell out."""
        found = []
        for number, own in groupby(self.sentences, key=lambda each: each.document):
            said = " ".join(each.text for each in own)
            words = {word.removesuffix("s") for word in re.findall(r"\w+", said) + re.findall(r"[\w-]+", said)}
            for short, long, _, span in find_abbreviations(self.documents[number].text):
                if short.removesuffix("s") in words and f"{long} ({short}" not in said:
                    found.append(Definition(long, *span, short, number))
        return tuple(found)


@dataclass(frozen=True)
class Summary(Extract):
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
class Brief(Extract):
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

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:  # type: ignore[override]
        return tuple(chain.from_iterable(self.parts.values()))


def running_text(sentences: Sequence[Quote]) -> str:
    """One paragraph, but a line that has no full stop must not run into the next."""
    ends = (" " if each.text.rstrip("\"'”’)")[-1:] in ".!?。！？।" else "\n" for each in sentences)
    return "".join(each.text + end for each, end in zip(sentences, ends, strict=True))[:-1]
