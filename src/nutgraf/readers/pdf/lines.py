"""The lines of a page, each with its place and type.

Asking PDFium about every character would cost four times the extraction, so a line is sampled at three words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nutgraf.readers.inline import END_RAISED, RAISED
from nutgraf.readers.pdf.glyphs import HYPHEN, SLANTED, Glyphs

_LINE = re.compile(rf"\S(?:[^\r\n{HYPHEN}]*\S)?")
_WORD = re.compile(r"[^\W\d_]{2}")
_TOKEN = re.compile(r"\S+")
_NUMBER = re.compile(r"\d[\d,–-]*(?<=\d)")
_OPENING, _CLOSING = re.compile(r"\d{1,5} +"), re.compile(r" +\d{1,5}$")
_SHORTEST_COLUMN = 25  # characters


@dataclass(slots=True)
class Line:
    text: str  # with `inline`'s markers around raised numbers
    page: int
    left: float
    right: float
    y: float
    size: float
    fonts: tuple[str, str, str]  # of its first, middle and last word
    lead: int  # how many characters stand in the first font, or 0 if the line also ends in it
    inner: tuple[float, float]  # left and right, less a number at either end, which may be a line number


def read_lines(glyphs: Glyphs, text: str, page: int) -> list[Line]:
    """The lines in the order of the file. Stamps and labels that lie across the page's text are left out."""
    spans = [match.span() for match in _LINE.finditer(text)]
    by_turns: dict[int, list[Line]] = {}
    for start, end in _by_column(glyphs, text, spans):
        while start < end:
            line, start = _line(glyphs, text, page, start, end)
            lines = by_turns.setdefault(glyphs.turns, [])
            if not (lines and _absorb(lines[-1], line)):
                lines.append(line)
    by_turns.pop(SLANTED, None)
    main = max(by_turns.values(), key=lambda lines: sum([len(line.text) for line in lines]), default=[])
    return [line for lines in by_turns.values() if lines is main or len(lines) > 4 for line in lines]


def _line(glyphs: Glyphs, text: str, page: int, start: int, end: int) -> tuple[Line, int]:
    """The first line in this span, and where the next begins: PDFium misses some line ends."""
    if not glyphs.is_one_run(start, end):
        return _mixed_line(glyphs, text, page, start, end)
    size, font = glyphs.size(start), glyphs.font(start)
    (left, y), right = glyphs.place(start), glyphs.right(end - 1)
    inner = _inner(glyphs, text, start, end) or (left, right)
    return Line(text[start:end], page, left, right, y, size, (font, font, font), 0, inner), end


def _mixed_line(glyphs: Glyphs, text: str, page: int, start: int, end: int) -> tuple[Line, int]:
    word = _WORD.search(text, start, end)
    first = word.start() if word else start
    word = _WORD.search(text, (start + end) // 2, end)
    middle = word.start() if word else first
    word = _WORD.search(text, max(end - 7, middle), end)
    last = word.start() if word else middle
    size = glyphs.size(middle)
    (left, top), y = glyphs.place(start), glyphs.place(middle)[1]
    if abs(top - y) > 0.1 * size and (other := glyphs.size(last)) > size:
        size, y = other, glyphs.place(last)[1]  # the middle word was a subscript
    if glyphs.place(end - 1)[1] - top > 0.9 * size and glyphs.turns != SLANTED:
        for token in _TOKEN.finditer(text, start, end):
            if glyphs.place(token.start())[1] - top > 0.9 * size:
                stop = start + len(text[start : token.start()].rstrip())
                return _line(glyphs, text, page, start, stop)[0], token.start()
    fonts = glyphs.font(first), glyphs.font(middle), glyphs.font(last)
    lead = _lead(glyphs, text, fonts[0], first, end) - start if fonts[0] != fonts[2] else 0
    right = glyphs.right(end - 1)
    inner = _inner(glyphs, text, start, end) or (left, right)
    return Line(_marked(glyphs, text, start, end, y, size), page, left, right, y, size, fonts, lead, inner), end


def _inner(glyphs: Glyphs, text: str, start: int, end: int) -> tuple[float, float] | None:
    if not (text[start].isdecimal() or text[end - 1].isdecimal()):
        return None
    opening, closing = _OPENING.match(text, start, end), _CLOSING.search(text, max(end - 8, start), end)
    return glyphs.place(opening.end() if opening else start)[0], glyphs.right((closing.start() if closing else end) - 1)


def _lead(glyphs: Glyphs, text: str, font: str, start: int, end: int) -> int:
    """Where the words in `font` end."""
    for token in _TOKEN.finditer(text, start, end):
        if word := _WORD.search(text, *token.span()):
            if glyphs.font(word.start()) != font:
                break
            start = token.end()
    return start


def _marked(glyphs: Glyphs, text: str, start: int, end: int, y: float, size: float) -> str:
    marked = ""
    for number in _NUMBER.finditer(text, start, end):
        begin = stop = number.end()
        while begin > start and text[begin - 1] != " " and 0.15 < (y - glyphs.place(begin - 1)[1]) / size < 0.8:
            begin -= 1
        if begin < stop:
            stop += text[begin] in "[(" and text[stop : stop + 1] in ("]", ")")
            marked += text[start:begin] + RAISED + text[begin:stop] + END_RAISED
            start = stop
    return marked + text[start:end]


def _absorb(line: Line, piece: Line) -> bool:
    """PDFium breaks a line at a superscript or subscript. Put the piece back, if it is one."""
    size = line.size if line.size > piece.size else piece.size
    rise, gap = line.y - piece.y, piece.left - line.right
    if not (-size < gap < size and -0.6 * size < rise < 0.6 * size):
        return False
    text = piece.text
    if rise > 0.15 * size and piece.size < 0.9 * size and RAISED not in text:
        text = RAISED + text + END_RAISED
    elif len(text) > len(line.text) and (piece.size > line.size or len(line.text) < 4):
        line.y, line.size, line.fonts = piece.y, piece.size, piece.fonts
    elif len(text) > 8:
        line.fonts = line.fonts[0], piece.fonts[1], piece.fonts[2]
    line.text += " " + text if gap > 0.15 * size else text
    line.right, line.inner = piece.right, (line.inner[0], piece.inner[1])
    return True


def _by_column(glyphs: Glyphs, text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Some files draw two columns row by row, and PDFium then makes one line of each row."""
    least = max(2 * _SHORTEST_COLUMN, 0.7 * max([end - start for start, end in spans], default=0))
    gutter = _gutter(glyphs, text, [(start, end) for start, end in spans if end - start > least])
    if gutter is None:
        yield from spans
        return
    right_column = []
    for start, end in spans:
        cut = next((gap for gap in _gaps(glyphs, text, start, end) if gap[2] > gutter), None)
        if cut:
            right_column.append((cut[1], end))
        elif glyphs.place(start)[0] > gutter:
            right_column.append((start, end))
            continue
        yield start, cut[0] if cut else end
    yield from right_column


def _gutter(glyphs: Glyphs, text: str, rows: list[tuple[int, int]]) -> float | None:
    """A place just left of the second column, if most of five rows have one wide gap, there."""
    if len(rows) < 5:
        return None
    places, runs_on = [], 0
    for tried, (start, end) in enumerate(rows[len(rows) // 8 :: len(rows) // 6 or 1][:5]):
        gaps = list(_gaps(glyphs, text, start, end))
        if len(gaps) == 1 and start + _SHORTEST_COLUMN < gaps[0][0] < end - _SHORTEST_COLUMN:
            places.append(gaps[0][2])
            runs_on += text[start].islower() + text[gaps[0][1]].islower()
        if tried - len(places) >= 2:
            return None
    # The rows of a table open with capitals.
    return min(places) - 5 if max(places) - min(places) < 25 and runs_on > len(places) else None


def _gaps(glyphs: Glyphs, text: str, start: int, end: int) -> Iterator[tuple[int, int, float]]:
    """Each space wider than the type is high: its start and end in the text, and the place where it ends."""
    size = glyphs.size(start)
    while (space := text.find(" ", start + 1, end)) > 0:
        start = space + 1
        while text[start] == " ":
            start += 1
        x = glyphs.place(start)[0]
        if x - glyphs.right(space - 1) > size:
            yield space, start, x
