"""Lines grouped as the page sets them: a heading, a caption, a table row, or part of a paragraph."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nutgraf.readers.inline import END_RAISED, RAISED
from nutgraf.readers.pdf.glyphs import HYPHEN
from nutgraf.readers.pdf.lines import Line
from nutgraf.readers.pdf.order import Flow
from nutgraf.readers.pdf.style import Body, is_bold, is_italic, part_of, same_size

ITEM = re.compile(r"[•●▪■◦○‣∙·➢✓\ue000-\uf8ff\ufffd]|[-*–]\s|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]\s")
NUMBERED = re.compile(r"(?:(\d{1,2}(?:\.\d{1,2}){0,3})\.?|[IVX]{1,4}\.|[A-H]\.)\s+(?:\|\s*)?(?=[^\W\d_a-z])")
_STOP = re.compile(rf"[.!?:。！？][\"'”’)\]]*(?: ?{RAISED}[^{END_RAISED}]*{END_RAISED}|\[[\d,–\- ]+\])*$")
_LABEL = re.compile(r"[A-Z][\w/&]*(?: [\w/&]+){0,3}:\s")


class Passage:
    __slots__ = (
        "flow",
        "font",
        "fonts",
        "is_closed",
        "left",
        "lines",
        "page",
        "part",
        "right",
        "size",
        "text",
    )

    def __init__(self, lines: list[Line], flow: Flow) -> None:
        self.lines, self.flow = lines, flow
        self.text = " ".join([line.text for line in lines])
        self.part, self.is_closed = part_of(self.text), _ends_sentence(self.text)
        self.page, self.size = lines[0].page, lines[len(lines) // 2].size
        self.left, self.right = min([line.left for line in lines]), max([line.right for line in lines])
        fonts = [font for line in lines[:8] for font in line.fonts]
        self.fonts = set(fonts)
        self.font = fonts[0] if len(self.fonts) == 1 else max(dict.fromkeys(fonts), key=fonts.count)

    def is_set_like(self, other: "Passage") -> bool:
        return same_size(self.size, other.size) and (other.font in self.fonts or self.font in other.fonts)

    def is_under(self, other: "Passage", lines: float) -> bool:
        drop = self.lines[0].y - other.lines[-1].y
        is_aligned = self.page == other.page and self.left < other.right and other.left < self.right
        return is_aligned and 0 < drop < lines * 1.2 * self.size

    def is_loose(self, body: Body, limit: float = 1.45) -> bool:
        """Whether its lines hold far more white space than prose does, as the rows of a table do."""
        width = sum([line.right - line.left for line in self.lines])
        return width > limit * body.pitch * self.size * len(self.text)


def _ends_sentence(text: str) -> bool:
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
    for end, (a, b) in enumerate(pairwise(block), 1):
        is_mid_sentence = b.text[0].islower() and b.text[1:2] not in ".)"
        if a.text[-1] == HYPHEN or (is_mid_sentence and a.right > b.right - b.size and len(a.text) > 40):
            continue
        if _is_break(block[start], a, b, _room(a, b, block[max(end - 4, 0) : end + 4], body), body):
            yield end
            start = end


def _room(a: Line, b: Line, near: list[Line], body: Body) -> float:
    """How many characters `a` could still have held, had it taken the first word of `b`."""
    edge = max([line.right for line in near])
    # Where nothing wraps, as in a list of short entries, the longest line is not a full one.
    if not any(len(x.text) > 25 and y.text[0].islower() and x.right > edge - 5 * x.size for x, y in pairwise(near)):
        edge = max(edge, min([line.left for line in near]) + 0.9 * body.width)
    return (edge - a.right) / (1.15 * body.pitch * b.size) - (b.text.find(" ") + 1 or len(b.text))


def _is_break(first: Line, a: Line, b: Line, room: float, body: Body) -> bool:
    """Whether a passage that opened with `first` ends between `a` and `b`."""
    font, is_short, opens_small = first.fonts[0], room > 3, b.text[0].islower()
    is_large = a.size > 1.1 * body.size
    if (font != body.font or is_large) and first.fonts[2] == font == a.fonts[2]:
        if font not in b.fonts and not opens_small and (is_short or not is_italic(font)):
            return True
        if b.fonts[0] == font == b.fonts[2] and (is_large or is_bold(font)):
            # The lines of a heading may be broken anywhere.
            is_entry = not is_large and (_LABEL.match(b.text) or (room > 15 and not opens_small))
            is_named = (is_short and part_of(a.text)) or (_ends_sentence(a.text) and part_of(b.text))
            return bool(is_entry or is_named or NUMBERED.match(b.text))
    is_closed = _ends_sentence(a.text)
    if ITEM.match(b.text) and (is_short or ITEM.match(first.text) or a.text[-1] in ".:;"):
        return True
    if is_short:
        return is_closed or not opens_small or room > 15
    opens_in_new_font = b.fonts[0] not in (a.fonts[2], body.font)
    if not is_closed:
        is_heading = opens_in_new_font and is_bold(b.fonts[0]) and not b.lead and b.text[0].isupper()
        return is_heading or bool(_LABEL.match(b.text) and _LABEL.match(a.text))
    is_indented = b.left - a.left > 0.6 * b.size and not (a is first and ITEM.match(a.text))
    is_outdented = a.left - b.left > 0.6 * b.size and a is not first
    is_labelled = is_bold(b.fonts[0]) or not b.lead or b.text[b.lead - 1 : b.lead] in ".:"
    return is_indented or is_outdented or (opens_in_new_font and is_labelled)
