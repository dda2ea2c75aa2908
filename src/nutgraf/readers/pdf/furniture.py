"""Running headers and footers, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from nutgraf.readers.inline import END_RAISED, RAISED
from nutgraf.readers.pdf.lines import Line

_DEEPEST_MARGIN = 6  # lines
_ANY_TEXT = "\1"
_DIGITS = re.compile(r"(?<!\d)\d{1,6}(?!\d)")
_PAGE_NUMBER = re.compile(r"page \d+(?: ?(?:of|/) ?\d+)?|[-–] ?\d+ ?[-–]|(?-i:[ivx]{1,5})", re.IGNORECASE)
_OPENING_NUMBER = re.compile(rf"{RAISED}?(\d{{1,5}}){END_RAISED}?(?:\s+|$)")
_CLOSING_NUMBER = re.compile(rf"(?:^|\s+){RAISED}?(\d{{1,5}}){END_RAISED}?$")
_RUNS_ON = re.compile(r"\d* ?[a-z]")


class _Margin(NamedTuple):
    """The outermost lines at the top or bottom of a page, from the edge inwards."""

    lines: list[Line]
    parted: int  # how many of them white space parts from the rest


def without_furniture(pages: list[list[Line]]) -> tuple[list[list[Line]], list[Line]]:
    """The pages with their own text alone, and the first instance of each running header or footer."""
    pages = _without_line_numbers(pages)
    margins = [margin for page in pages if page for margin in _margins(page)]
    running = _running(margins, len(pages))
    furniture = {id(line): line for margin in margins for line in _outer(margin, running)}
    firsts: dict[str, Line] = {}
    for line in furniture.values():
        if not (line.text.isdecimal() or _PAGE_NUMBER.fullmatch(line.text)):
            firsts.setdefault(_DIGITS.sub("", line.text).strip(), line)
    return [[line for line in page if id(line) not in furniture] for page in pages], list(firsts.values())


def _margins(page: list[Line]) -> Iterator[_Margin]:
    ordered = sorted(page, key=attrgetter("y"))
    for outer in (ordered[: _DEEPEST_MARGIN + 1], ordered[: -_DEEPEST_MARGIN - 2 : -1]):
        lines = [line for line in outer[:_DEEPEST_MARGIN] if abs(line.y - outer[0].y) < 60]
        pairs = enumerate(pairwise(outer[: len(lines) + 1]), 1)
        gaps = [end for end, (a, b) in pairs if abs(a.y - b.y) > 1.6 * min(a.size, b.size)]
        yield _Margin(lines, len(lines) if len(lines) == len(page) else max(gaps, default=0))


def _running(margins: list[_Margin], pages: int) -> set[int]:
    """The ids of the lines that come again at the same height."""
    repeats: dict[tuple[str, int], list[tuple[Line, bool]]] = defaultdict(list)
    for margin in margins:
        for place, line in enumerate(margin.lines):
            for key in _keys(line, is_outermost=place == 0):
                repeats[key].append((line, place < margin.parted))
    # The first page often bears its number in a place of its own.
    outermost = (margin.lines[0] for margin in margins if margin.parted and pages > 1)
    running = {id(line) for line in outermost if line.text == str(line.page)}
    for (text, _), found in repeats.items():
        if len(found) < (4 if text.startswith(_ANY_TEXT) else 2):
            continue
        is_constant = len(found) > max(3, 0.6 * pages)
        lines = sorted((line for line, is_parted in found if is_parted or is_constant), key=attrgetter("y"))
        numbers = sorted(line.page for line in lines)
        if sum(0 < b - a < 3 for a, b in pairwise(numbers)) < (1 if pages < 8 else 2):
            continue
        # Left and right pages may each have their own height.
        for a, b in pairwise(lines):
            if b.y - a.y < 3 and a.page != b.page:
                running |= {id(a), id(b)}
    return running


def _outer(margin: _Margin, running: set[int]) -> Iterator[Line]:
    """Furniture has no text between it and the edge of the page."""
    numbered = [line.y for line in margin.lines[: margin.parted] if id(line) in running and line.text.isdecimal()]
    edge = None
    for place, line in enumerate(margin.lines):
        if edge is not None and abs(line.y - edge) > line.size / 2:
            return
        # A page number makes a header of its row, whatever section that names.
        is_beside_number = any(abs(line.y - y) < 1 for y in numbered)
        if id(line) in running or is_beside_number or (place < margin.parted and _PAGE_NUMBER.fullmatch(line.text)):
            yield line
        elif len(line.text) > 30:
            edge = line.y


def _keys(line: Line, is_outermost: bool) -> Iterator[tuple[str, int]]:
    """What stays the same from page to page: the whole text, or all but a number that counts the pages."""
    text = line.text
    yield text, 0
    for number in _DIGITS.finditer(text[:300]):
        yield f"{text[: number.start()]}\0{text[number.end() :]}", int(number[0]) - line.page
        if is_outermost and line.page > 1 and (number.start() == 0 or number.end() == len(text)):
            # The header of a book changes with the chapter.
            yield f"{_ANY_TEXT}{line.size} {line.fonts[0]}", int(number[0]) - line.page


def _without_line_numbers(pages: list[list[Line]]) -> list[list[Line]]:
    """A manuscript's line numbers count up by one or five, in the left or right margin."""
    sample = [line for page in pages[:6] for line in page]
    for side, pattern in enumerate((_OPENING_NUMBER, _CLOSING_NUMBER)):
        found = [(line, match) for line in sample if (match := _number(line, pattern))]
        steps = Counter(int(b[1][1]) - int(a[1][1]) for a, b in pairwise(found))
        counted = steps[1] + 5 * steps[5]
        # The rows of a numbered list do not run on.
        if counted > max(20, len(sample) / 4) and sum(bool(_RUNS_ON.match(x.text)) for x in sample) > counted / 5:
            edge = median((line.right if side else line.left) for line, _ in found)
            pages = [list(_unnumbered(page, pattern, side, edge)) for page in pages]
    return pages


def _number(line: Line, pattern: re.Pattern[str]) -> re.Match[str] | None:
    if pattern is _OPENING_NUMBER:
        return pattern.match(line.text)
    return pattern.search(line.text, max(len(line.text) - 9, 0))


def _unnumbered(page: list[Line], pattern: re.Pattern[str], side: int, edge: float) -> Iterator[Line]:
    for line in page:
        match = _number(line, pattern)
        if match and abs((line.right if side else line.left) - edge) < 14:
            line.text = line.text[: match.start()] + line.text[match.end() :]
            if side:
                line.right = line.inner[1]
            else:
                line.left, line.lead = line.inner[0], max(line.lead - match.end(), 0)
        if line.text:
            yield line
