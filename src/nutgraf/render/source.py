"""The source as HTML, with stretches of it highlighted in place."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from nutgraf.document import Document, Section, Span
from nutgraf.layout import paragraphs
from nutgraf.render.html import fill


class Highlight(NamedTuple):
    start: int
    end: int
    anchor: str  # the id that links to it name
    style: str  # a class of the stylesheet
    document: int = 0
    field: str = "text"
    lit: bool = True  # False for a place that shows only when a link leads to it


class _Block(NamedTuple):
    tag: str
    html: Markup
    muted: bool = False


def source(documents: Sequence[Document], highlights: Iterable[Highlight]) -> Markup:
    """The title is left to the caller, unless there are several documents."""
    within: defaultdict[tuple[int, str], list[Highlight]] = defaultdict(list)
    for highlight in highlights:
        within[highlight.document, highlight.field].append(highlight)
    parts = []
    for number, document in enumerate(documents):
        abstract = Document(document.abstract, sections=document.abstract_sections)
        parts.append(
            {
                "name": document.title or document.source or f"text {number + 1}",
                "abstract": list(_blocks(abstract, within[number, "abstract"])) if document.has_body else [],
                "body": list(_blocks(document, within[number, "text"])),
            }
        )
    return fill("source.html", parts=parts)


def marked(text: str, highlights: Iterable[Highlight], span: Span | None = None) -> Markup:
    """Escape the text, or this span of it. Highlights nest: one that outlasts its parent ends with it."""
    position, end = span or (0, len(text))
    pieces: list[str] = []
    opened = [(end, "")]

    def advance(offset: int) -> None:
        nonlocal position
        while opened and opened[-1][0] <= offset:
            stop, closing = opened.pop()
            pieces.append(escape(text[position:stop]) + closing)
            position = stop
        pieces.append(escape(text[position:offset]))
        position = offset

    for each in sorted(highlights, key=lambda each: (each.start, -each.end)):
        if each.start < end:
            advance(max(each.start, position))
            tag = "mark" if each.lit else "span"
            pieces.append(f'<{tag} id="{escape(each.anchor)}" class="{escape(each.style)}">')
            opened.append((min(each.end, opened[-1][0]), f"</{tag}>"))
    advance(end)
    return Markup("".join(pieces))


def _blocks(document: Document, highlights: list[Highlight]) -> Iterator[_Block]:
    text, not_prose = document.text, set(document.not_prose)
    # An untouched string still holds its headings, title and abstract. Each is shown once, in its own form.
    shown = {document.title, *document.abstract.split("\n\n"), *(each.title for each in document.sections)}
    headings = list(reversed(document.sections))
    ordered = sorted(highlights, key=lambda each: each.start)
    starts = [each.start for each in ordered]
    taken = 0
    running: list[Highlight] = []
    for span in paragraphs(text):
        while headings and headings[-1].start <= span.start:
            yield _heading(headings.pop())
        opening = ordered[taken : (taken := bisect_left(starts, span.end))]
        inside = running + opening
        running = [each._replace(anchor=f"{each.anchor}+") for each in inside if each.end > span.end]
        muted = span in not_prose
        if inside or not muted or " ".join(text[span.start : span.end].lstrip("# ").split()) not in shown:
            yield _Block("p", marked(text, inside, span), muted)


def _heading(section: Section) -> _Block:
    return _Block("h3" if section.level == 1 else "h4", Markup.escape(section.title))
