"""Tells headings and running prose from captions, tables and small print, and rejoins paragraphs."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from nutgraf.readers.pdf.lines import HYPHEN, Line
from nutgraf.readers.pdf.passages import ITEM, NUMBERED, Passage, ends_sentence
from nutgraf.readers.pdf.style import Body

Role = Literal["prose", "heading"]

CONTENTS = re.compile(r"(?:\. ?){5}\s*\w+$")
_BOILERPLATE = re.compile(
    r"""©|Copyright\b|Creative\ Commons|[Oo]pen[ -][Aa]ccess\ article|All\ rights\ reserved|\w@\w|^\W{0,3}Correspond
    |^(?:Received|Accepted|Published|Revised|Submitted)\b.{0,25}\d{4}|^(?:Citation|Editor|Edited\ by|DOI|doi):
    |^(?:To\ cite|How\ to\ cite|Cite\ this|To\ link)|contributed\ equally|^https?://\S+$""",
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]{3,}")


def is_boilerplate(text: str) -> bool:
    """A publisher's notice, an address or the dates of review."""
    return (len(text) < 600 or (len(text) < 1_500 and "icen" in text)) and _BOILERPLATE.search(text) is not None


def is_wordy(text: str, share: float) -> bool:
    """Not a formula or a row of figures."""
    return sum(map(len, _WORD.findall(text[:300]))) > share * min(len(text), 300)


def is_solid(passage: Passage, body: Body) -> bool:
    """Whether it has the full lines of a paragraph."""
    is_wide = passage.right - passage.left > min(0.7 * body.width, 18 * passage.size)
    return len(passage.lines) > 1 and is_wide and not passage.is_loose(body)


def is_heading_like(passage: Passage, body: Body, font: str) -> bool:
    """Whether it is short, and stands out from text in `font`."""
    text = passage.text
    if len(text) > 220 or len(passage.lines) > 4 or text[-1] in ",;" or "=" in text or not is_wordy(text, 0.3):
        return False
    if font not in passage.fonts or passage.size > 1.07 * body.size:
        return not text[0].islower() or not text.split()[0].islower()
    is_line = len(passage.lines) == 1 and not ends_sentence(text)
    numbered = NUMBERED.match(text)
    return (is_line and (text.isupper() or numbered is not None)) or bool(numbered and "." in (numbered[1] or "") and not ends_sentence(text))


def runs_on(a: Passage, b: Passage, body: Body) -> bool:
    """Whether `b` continues the paragraph that `a` left open, in another column or past something else."""
    last, first = a.lines[-1], b.lines[0]
    if last.text[-1] == HYPHEN:
        return True
    if ITEM.match(first.text) and (ITEM.match(a.text) or last.text[-1] in ".:;"):
        return False
    is_closed = ends_sentence(last.text)
    if first.text[0].islower() and not is_closed and len(a.text) > 25:
        return True
    is_full = last.right - a.left > 0.85 * body.width and last.right > a.right - 4 * a.size
    if a.flow is b.flow or not is_full or (first.fonts[0] != a.font and is_closed):
        return False
    is_indented = len(b.lines) > 1 and first.left > b.left + 0.6 * b.size
    return not is_indented and (not is_closed or (len(a.lines) > 1 and last.right > a.right - 1))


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
