"""Lines grouped as the page sets them: a heading, a caption, a table row, or a paragraph's share of a column."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nutgraf.readers.headings import part_named
from nutgraf.readers.inline import END_RAISED, RAISED
from nutgraf.readers.pdf.lines import HYPHEN, Line
from nutgraf.readers.pdf.order import Flow
from nutgraf.readers.pdf.style import Body, is_bold, is_italic, same_size

ITEM = re.compile(r"[•●▪■◦○‣∙·➢✓\ue000-\uf8ff\ufffd]|[-*–]\s|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]\s")
NUMBERED = re.compile(r"(?:(\d{1,2}(?:\.\d{1,2}){0,3})\.?|[IVX]{1,4}\.|[A-H]\.)\s+(?:\|\s*)?(?=[^\W\d_a-z])")
_STOP = re.compile(rf"[.!?:。！？][\"'”’)\]]*(?: ?{RAISED}[^{END_RAISED}]*{END_RAISED}|\[[\d,–\- ]+\])*$")
_LABEL = re.compile(r"[A-Z][\w/&]*(?: [\w/&]+){0,3}:\s")


class Passage:
    __slots__ = ("flow", "font", "fonts", "left", "lines", "page", "right", "size", "text")

    def __init__(self, lines: list[Line], flow: Flow) -> None:
        self.lines, self.flow = lines, flow
        self.text = " ".join([line.text for line in lines])
        self.page, self.size = lines[0].page, lines[len(lines) // 2].size
        self.left, self.right = min([line.left for line in lines]), max([line.right for line in lines])
        fonts = [font for line in lines[:8] for font in line.fonts]
        self.fonts = set(fonts)
        self.font = fonts[0] if len(self.fonts) == 1 else max(dict.fromkeys(fonts), key=fonts.count)

    def is_set_like(self, other: "Passage") -> bool:
        return same_size(self.size, other.size) and (other.font in self.fonts or self.font in other.fonts)

    def is_loose(self, body: Body) -> bool:
        """Whether its lines hold far more white space than prose does, as the rows of a table do."""
        width = sum([line.right - line.left for line in self.lines])
        return width > 1.45 * body.pitch * self.size * len(self.text)


def ends_sentence(text: str) -> bool:
    return _STOP.search(text, max(len(text) - 30, 0)) is not None


def passages(flow: Flow, body: Body) -> Iterator[Passage]:
    for block in _blocks(flow.lines, body):
        start = 0
        for end in _breaks(block, body):
            yield Passage(block[start:end], flow)
            start = end
        yield Passage(block[start:], flow)


def _blocks(lines: list[Line], body: Body) -> Iterator[list[Line]]:
    """Runs of lines of one size with no extra space between them."""
    start, reach = 0, max(body.leading, 1.2) * 1.2
    for end, (a, b) in enumerate(pairwise(lines), 1):
        drop = (b.y - a.y) / b.size
        # An abstract or a title may be set more openly than the body.
        limit = reach + 0.4 if b.text[0].islower() or b.size > 1.25 * body.size else reach
        if not (0.5 < drop < limit and (a.size == b.size or same_size(a.size, b.size))):
            yield lines[start:end]
            start = end
    yield lines[start:]


def _breaks(block: list[Line], body: Body) -> Iterator[int]:
    """The lines that open a passage."""
    start = 0
    # In a list of short entries the longest line is not a full one.
    wraps = len(block) < 3 or any(len(a.text) > 25 and b.text[0].islower() for a, b in pairwise(block))
    for end, (a, b) in enumerate(pairwise(block), 1):
        opening = b.text[0]
        if a.text[-1] == HYPHEN or (opening.islower() and a.right > b.right - b.size and b.text[1:2] not in ".)"):
            continue
        edge = max([line.right for line in block[max(end - 3, 0) : end + 3]])
        word = b.text.find(" ") + 1 or len(b.text)
        is_short = edge - a.right > (word + 3) * body.pitch * b.size * 1.15
        if _is_break(block[start], a, b, is_short, wraps, body):
            yield end
            start = end


def _is_break(first: Line, a: Line, b: Line, is_short: bool, wraps: bool, body: Body) -> bool:
    """Whether a passage that opened with `first` ends between `a` and `b`."""
    font = first.fonts[0]
    is_emphatic = (font != body.font or a.size > 1.1 * body.size) and first.fonts[2] == font == a.fonts[2]
    if is_emphatic and font not in b.fonts and not b.text[0].islower() and (is_short or not is_italic(font)):
        return True
    if is_emphatic and b.fonts[0] == font == b.fonts[2] and (a.size > 1.1 * body.size or is_bold(font)):
        # The lines of a heading may be broken anywhere.
        is_entry = _LABEL.match(b.text) and a.size < 1.1 * body.size
        return bool(NUMBERED.match(b.text) or is_entry or (is_short and part_named(a.text)))
    if is_short:
        return not b.text[0].islower() or len(a.text) < 25 or ends_sentence(a.text) or bool(ITEM.match(b.text))
    if ITEM.match(b.text) and (ITEM.match(first.text) or a.text[-1] in ".:;"):
        return True
    if not wraps and a.right - a.left < 0.85 * body.width:
        return not b.text[0].islower() and a.text[-1] != ","
    if not ends_sentence(a.text):
        return bool(_LABEL.match(b.text) and _LABEL.match(a.text)) or (
            is_bold(b.fonts[0]) and b.fonts[0] == b.fonts[2] and b.fonts[0] not in a.fonts and b.text[0].isupper()
        )
    is_indented = b.left - a.left > 0.6 * b.size and not (a is first and ITEM.match(a.text))
    is_outdented = a.left - b.left > 0.6 * b.size and a is not first
    opens_in_other_font = b.fonts[0] not in a.fonts and b.fonts[0] != body.font
    return is_indented or is_outdented or (opens_in_other_font and (is_bold(b.fonts[0]) or not b.lead or b.text[b.lead - 1 : b.lead] in ".:"))
