"""The type in which a document's body is set."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from nutgraf.readers import headings
from nutgraf.readers.headings import Part, part_named
from nutgraf.readers.pdf.lines import Line

_MONOSPACED = re.compile(r"Mono(?!type)|Courier|Consol|TT\d\d?$|Typewriter|MonL")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|semi|medi)|[-.,]B[dI]?(?:It|Cn)?$|BX|-Sb|-Md")
_ITALIC = re.compile(r"(?i:ital|oblique)|It\b|[-.,]B?I$|TI\d")


class Body(NamedTuple):
    size: float
    font: str
    leading: float  # the distance between baselines, as a multiple of the size
    width: float  # of a full line
    pitch: float  # the width of a mean character, as a multiple of the size
    indents: bool  # whether paragraphs open with an indent

    def has_size(self, size: float) -> bool:
        return same_size(size, self.size)


def body_style(pages: list[list[Line]]) -> Body:
    """That of most running text before the references."""
    lines = [line for page in pages for line in page]
    ends = (i for i, x in enumerate(lines) if len(x.text) < 30 and i > len(lines) / 5 and names_references(x.text))
    lines = lines[: next(ends, None)]
    # Lines that open in lower case are prose, where a table or a list of references has few.
    prose = [line for line in lines if len(line.text) > 25 and not line.text[0].isupper() and line.text[0].isalpha()]
    wraps = len(prose) > 5
    prose = prose if wraps else lines
    sizes: Counter[float] = Counter()
    for line in prose:
        sizes[line.size] += len(line.text)
    size = max(sizes, key=sizes.__getitem__)
    prose = [line for line in prose if line.size == size]
    font = Counter([line.fonts[1] for line in prose]).most_common(1)[0][0]
    drops = [b.y - a.y for a, b in pairwise(lines) if a.size == size == b.size and 0.8 < (b.y - a.y) / size < 3.2]
    leading = sorted(drops)[len(drops) // 3] / size if drops else 1.2
    width = sorted([line.right - line.left for line in prose])[len(prose) * 3 // 5]
    # Entries of a list do not show how long a line may be.
    width = width if wraps else max(width, 36 * size)
    pitch = median([(line.right - line.left) / len(line.text) for line in prose]) / size
    indents = sum(
        b.size == size and 0.6 * size < b.left - a.left < 4 * size and b.left > c.left + 1
        for a, b, c in zip(lines, lines[1:], lines[2:], strict=False)
    )
    return Body(size, font, leading, width, pitch, indents > len(prose) / 30)


def unify_fonts(pages: list[list[Line]], body: Body) -> None:
    """Files that were merged, or that number their fonts, call the body's font otherwise on some pages."""
    for page in pages:
        fonts = Counter([line.fonts[1] for line in page if line.size == body.size and line.text[0].islower()])
        if body.font not in fonts and fonts.total() > 8:
            alias = fonts.most_common(1)[0][0]
            for line in page:
                a, b, c = (body.font if font == alias else font for font in line.fonts)
                line.fonts = a, b, c


def part_of(text: str) -> Part | None:
    """The part of an article that a line would open, if it were a heading."""
    return part_named(text) if len(text) < 70 and not text[0].islower() else None


def names_references(text: str) -> bool:
    return len(text) < 40 and not text[0].islower() and headings.names_references(text)


def same_size(a: float, b: float) -> bool:
    return abs(a - b) < 0.035 * b


@lru_cache(maxsize=1024)
def is_bold(font: str) -> bool:
    return bool(_BOLD.search(font))


@lru_cache(maxsize=1024)
def is_italic(font: str) -> bool:
    return bool(_ITALIC.search(font))


def is_monospaced(font: str) -> bool:
    return bool(_MONOSPACED.search(font))
