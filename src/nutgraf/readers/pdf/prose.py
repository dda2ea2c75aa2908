"""Tells headings and running prose from captions, tables and small print, and rejoins paragraphs."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from nutgraf.readers.pdf.glyphs import HYPHEN
from nutgraf.readers.pdf.lines import Line
from nutgraf.readers.pdf.passages import ITEM, Passage
from nutgraf.readers.pdf.style import Body

Role = Literal["prose", "heading"]

CONTENTS = re.compile(r"(?:\. ?){5}\s*\w+$")
_BOILERPLATE = re.compile(
    r"""©|Copyright\b|Creative\ Commons|[Oo]pen[ -][Aa]ccess\ article|All\ rights\ reserved|\w@\w
    |^\W{0,3}Correspond
    |^(?:Received|Accepted|Published|Revised|Submitted)\b.{0,25}\d{4}|^(?:Citation|Editor|Edited\ by|DOI|doi):
    |^(?:To\ cite|How\ to\ cite|Cite\ this|To\ link)|contributed\ equally|^https?://\S+$""",
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]{3,}")


def is_boilerplate(text: str) -> bool:
    """A publisher's notice, an address or the dates of review."""
    is_licence = len(text) < 1_500 and "icen" in text
    return (len(text) < 600 or is_licence) and bool(_BOILERPLATE.search(text))


def is_wordy(text: str, share: float) -> bool:
    """Not a formula or a row of figures."""
    return sum(map(len, _WORD.findall(text[:300]))) > share * min(len(text), 300)


def is_solid(passage: Passage, body: Body) -> bool:
    """Whether it has the full lines of a paragraph."""
    is_wide = passage.right - passage.left > min(0.7 * body.width, 18 * passage.size)
    return len(passage.lines) > 1 and is_wide and not passage.is_loose(body)


def runs_on(a: Passage, b: Passage, body: Body) -> bool:
    """Whether `b` continues the paragraph that `a` left open, in another column or past something else."""
    last, first = a.lines[-1], b.lines[0]
    if last.text[-1] == HYPHEN or (last.text[-1] == "-" and first.text[0].islower() and a.page < b.page):
        return True
    if ITEM.match(first.text) and (ITEM.match(a.text) or last.text[-1] in ".:;"):
        return False
    is_closed = a.is_closed
    is_entry = len(a.text) < 25 or (b.is_under(a, 2 * body.leading) and a.right - a.left < 0.6 * body.width)
    if first.text[0].islower() and not is_closed and not is_entry:
        return True
    is_full = last.right - a.left > 0.85 * body.width and last.right > a.right - 4 * a.size
    if a.flow is b.flow or not is_full or (first.fonts[0] != a.font and is_closed):
        return False
    is_indented = len(b.lines) > 1 and first.left > b.left + 0.6 * b.size
    return not is_indented and (not is_closed or (len(a.lines) > 1 and len(b.lines) > 1 and body.indents))


def paragraphs(passages: Iterable[Passage], body: Body) -> Iterator[list[Line]]:
    lines: list[Line] = []
    last = None
    for passage in passages:
        if last and not runs_on(last, passage, body):
            yield lines
            lines = []
        lines += passage.lines
        last = passage
    if lines:
        yield lines
