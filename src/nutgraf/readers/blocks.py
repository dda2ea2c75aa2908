"""Every reader finds headings and paragraphs. This puts them together as a Document."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from nutgraf.document import Document, Section, SectionKind, Span
from nutgraf.readers.headings import Outline, Part, opens_as_back_matter, part_named


class Heading(NamedTuple):
    text: str
    level: int | None = None  # None where the format does not show how headings nest


class Paragraph(NamedTuple):
    """`text` has its white space folded, and the offsets index it."""

    text: str
    citations: tuple[Span, ...] = ()
    pages: tuple[tuple[int, int], ...] = ()  # (offset, page number) for each page that it touches


Block = Heading | Paragraph


def fold(text: str) -> str:
    return " ".join(text.split())


def assemble(
    body: Iterable[Block],
    *,
    title: str = "",
    abstract: Iterable[Block] = (),
    metadata: Mapping[str, Any] | None = None,
    may_be_article: bool = True,
) -> Document:
    """Back matter is left out, and what stands under an "Abstract" heading joins the abstract."""
    prose, summary = _Prose(), _Prose()
    for block in abstract:
        summary.add(block, _abstract_kind(block))
    outline = Outline(may_be_article)
    part: Part = "other"
    is_article = bool(summary.length or "doi" in (metadata or ()))
    for block in body:
        if isinstance(block, Heading):
            part = outline.enter(block.text, block.level)
            is_article |= part != "other"
        elif opens_as_back_matter(block.text, is_article and may_be_article):
            continue
        if part == "abstract":
            summary.add(block, _abstract_kind(block))
        elif part != "back":
            prose.add(block, part)
    main = prose if prose.length else summary
    return Document(
        text=main.text(),
        title=title,
        abstract=summary.text(),
        sections=main.sections(),
        metadata=dict(metadata or {}),
        abstract_sections=summary.sections(),
        citations=tuple(main.citations),
        page_starts=tuple(main.page_starts),
    )


def _abstract_kind(block: Block) -> SectionKind:
    named = part_named(block.text) if isinstance(block, Heading) else None
    return "other" if named is None or named == "abstract" or named == "back" else named


class _Prose:
    """Paragraphs joined by blank lines, with every offset moved to match."""

    def __init__(self) -> None:
        self.length = 0
        self.citations: list[Span] = []
        self.page_starts: list[int] = []
        self._paragraphs: list[str] = []
        self._headings: list[Section] = []
        self._ends: list[int] = []

    def add(self, block: Block, kind: SectionKind) -> None:
        start = self.length + 2 if self.length else 0
        if isinstance(block, Heading):
            self._headings.append(Section(block.text, kind, start, start, block.level or 1))
            self._ends.append(start)
        elif block.text:
            self._paragraphs.append(block.text)
            self.length = start + len(block.text)
            self.citations += [Span(start + a, start + b) for a, b in block.citations]
            for offset, page in block.pages:
                self.page_starts += [start + offset] * (page - len(self.page_starts))
            if self._ends:
                self._ends[-1] = self.length

    def text(self) -> str:
        return "\n\n".join(self._paragraphs)

    def sections(self) -> tuple[Section, ...]:
        pairs = zip(self._headings, self._ends, strict=True)
        return tuple(replace(heading, end=end) for heading, end in pairs if end <= self.length)
