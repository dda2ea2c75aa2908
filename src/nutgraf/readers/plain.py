"""Plain text, from a file or as a string."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nutgraf.document import Document, Section, Span
from nutgraf.layout import paragraphs
from nutgraf.readers.blocks import Block, Heading, Paragraph, assemble, fold
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.headings import Outline, Part, is_back_matter_anywhere, opens_as_back_matter, part_named

_LONGEST_HEADING = 160
_LONGEST_TITLE = 300
_MARKED = re.compile(r"#{1,6}\s|\d{1,2}(?:\.\d{1,2})+\.?\s+[A-Z]")
_TWO_SENTENCES = re.compile(r"[a-z]{3}[.?!] [A-Z]")
_SKELETON = {"abstract", "introduction", "methods", "results", "discussion", "conclusion", "case"}


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    yield from_text(file.text(options.encoding))


def from_text(text: str) -> Document:
    """The prose of a text, with its title, headings and abstract set apart."""
    title, found = _structure(text, paragraphs(text))
    blocks = (block if isinstance(block, Heading) else Paragraph(fold(block.text)) for _, block in found)
    return assemble(blocks, title=fold(text[title.start : title.end]).lstrip("# "))


def from_string(text: str, spans: list[Span] | None = None) -> Document:
    """A string, untouched, with what is not running prose marked in place. `spans` are its paragraphs, if known."""
    title, found = _structure(text, spans or paragraphs(text))
    outline = Outline()
    part: Part = "other"
    sections: list[Section] = []
    not_prose = [title] if title.end else []
    abstract: list[Span] = []
    has_body = is_article = False
    for span, block in found:
        if isinstance(block, Heading):
            part = outline.enter(block.text, block.level)
            is_article |= part != "other"
            not_prose.append(span)
            if part != "abstract" and part != "back":
                sections.append(Section(block.text, part, span.end, span.end, block.level or 1))
        elif part == "back" or opens_as_back_matter(block.text, is_article):
            not_prose.append(span)
        elif part == "abstract":
            abstract.append(span)
        else:
            has_body = True
            if sections:
                last = sections[-1]
                start = span.start if last.start == last.end else last.start
                sections[-1] = replace(last, start=start, end=span.end)
    abstract = abstract if has_body else []
    return Document(
        text=text,
        title=fold(text[title.start : title.end]).lstrip("# "),
        abstract="\n\n".join(fold(text[start:end]) for start, end in abstract),
        sections=tuple(sections),
        not_prose=tuple(sorted(not_prose + abstract)),
    )


def _structure(text: str, spans: list[Span]) -> tuple[Span, list[tuple[Span, Block]]]:
    """The title, and each heading and paragraph after it."""
    lines = [text[start:end] for start, end in spans]
    named = [part_named(line) if len(line) <= _LONGEST_HEADING else None for line in lines]
    # In notes and lists a short line is a fact ("ALLERGIC TO PENICILLIN"). Only in an article is it a heading.
    is_article = len(_SKELETON.intersection(named)) >= 2
    if _SKELETON.isdisjoint(named):
        named = [
            part if part and is_back_matter_anywhere(line) else None for part, line in zip(named, lines, strict=True)
        ]
    has_title = len(lines) > 1 and not named[0] and _is_title(lines[0], lines[1:4], is_article)
    blocks: list[Block] = []
    for i, line in enumerate(lines):
        is_heading = named[i] or ((is_article or _MARKED.match(line)) and _heads(line, lines[i + 1 : i + 3]))
        is_heading = is_heading and i + 1 < len(lines)
        blocks.append(Heading(fold(line).lstrip("# ")) if is_heading else Paragraph(line))
    _nest_abstract(blocks, named)
    return spans[0] if has_title else Span(0, 0), list(zip(spans, blocks, strict=True))[has_title:]


def _is_title(line: str, following: list[str], is_article: bool) -> bool:
    if len(line) > _LONGEST_TITLE or line[-1] in ".,;:。।":
        return False
    is_headline = max(map(len, following)) > 100 and line[-1].isalnum() and not line.isupper() and ":" not in line
    return is_article or is_headline or line.startswith("# ")


def _heads(line: str, following: list[str]) -> bool:
    """Whether a line is shaped like a heading and has prose under it, perhaps after one more heading."""
    if len(line) > _LONGEST_HEADING or line[-1] in ".,;:!" or line[0] in "-*•" or _TWO_SENTENCES.search(line):
        return False
    return any(text[-1] in ".:" or len(text) > _LONGEST_HEADING for text in following)


def _nest_abstract(blocks: list[Block], named: list[Part | None]) -> None:
    """A structured abstract has the same headings as the body: they are its own until one comes again."""
    if "abstract" not in named:
        return
    first = named.index("abstract")
    blocks[first] = Heading(blocks[first].text, 1)
    seen: set[Part | None] = set()
    for end in range(first + 1, min(first + 16, len(blocks))):
        if named[end] and "results" in seen and (named[end] in seen or named[end] in ("introduction", "back")):
            # A short article that ends in its references has said each heading only once.
            if "results" in named[end:]:
                for i in range(first + 1, end):
                    if isinstance(blocks[i], Heading):
                        blocks[i] = Heading(blocks[i].text, 2)
            return
        seen.add(named[end])
