"""Asks PDFium about single characters of a page."""

import re
from ctypes import (
    CFUNCTYPE,
    addressof,
    c_double,
    c_float,
    c_int,
    c_uint,
    c_void_p,
    cast,
    create_string_buffer,
)
from functools import lru_cache
from math import hypot
from typing import Any

import pypdfium2.raw as pdfium

# PDFium's sign for a hyphen that ends a line.
HYPHEN = "\ufffe"
SLANTED = 4
_SUBSET = re.compile(r"^[A-Z]{6}\+|\+\w\w$")


def _untyped(function: Any, result: Any, *arguments: Any) -> Any:
    """The same C function with plain addresses for pointers, which makes a call cheaper."""
    return cast(function, CFUNCTYPE(result, c_void_p, c_int, *arguments))


_text = _untyped(pdfium.FPDFText_GetText, c_int, c_int, c_void_p)
_code = _untyped(pdfium.FPDFText_GetUnicode, c_uint)
_is_hyphen = _untyped(pdfium.FPDFText_IsHyphen, c_int)
_count_runs = _untyped(pdfium.FPDFText_CountRects, c_int, c_int)
_origin = _untyped(pdfium.FPDFText_GetCharOrigin, c_int, c_void_p, c_void_p)
_box = _untyped(pdfium.FPDFText_GetLooseCharBox, c_int, c_void_p)
_matrix = _untyped(pdfium.FPDFText_GetMatrix, c_int, c_void_p)
_font_size = _untyped(pdfium.FPDFText_GetFontSize, c_double)
_font_name = _untyped(pdfium.FPDFText_GetFontInfo, c_int, c_void_p, c_int, c_void_p)


@lru_cache(maxsize=1024)
def _without_subset(name: bytes) -> str:
    return _SUBSET.sub("", name.decode("latin-1"))


class Glyphs:
    """Lengths are in points, as the text is read: x grows along a line, and y down the page."""

    def __init__(self, text_page: Any) -> None:
        self._page = cast(text_page.raw, c_void_p).value
        self._point, self._floats, self._name = (c_double * 2)(), (c_float * 6)(), create_string_buffer(256)
        self._x_at, self._y_at = addressof(self._point), addressof(self._point) + 8
        self._floats_at, self._name_at = addressof(self._floats), addressof(self._name)
        self.turns = 0  # quarter turns of the character last sized, by which places are given; or SLANTED

    def text(self, start: int, end: int) -> str:
        """One character for each index. PDFium's own text skips some, which halving the range finds."""
        if end - start < 32:
            codes = ((index, min(_code(self._page, index), 0x10FFFF)) for index in range(start, end))
            return "".join([HYPHEN if code == 2 and _is_hyphen(self._page, i) else chr(code) for i, code in codes])
        buffer = create_string_buffer(4 * (end - start) + 2)
        length = _text(self._page, start, end - start, buffer) - 1
        text = buffer.raw[: 2 * max(length, 0)].decode("utf-16-le", "ignore")
        middle = (start + end) // 2
        return text if len(text) == end - start else self.text(start, middle) + self.text(middle, end)

    def is_one_run(self, start: int, end: int) -> bool:
        """Whether the file draws these characters in one go, and so in one font on one baseline."""
        return bool(_count_runs(self._page, start, end - start) == 1)

    def size(self, index: int) -> float:
        _matrix(self._page, index, self._floats_at)
        a, b, c, d, _, _ = self._floats[:]
        if b == 0 and a > 0:
            self.turns = 0
        else:
            along, across = (a, b) if abs(a) > abs(b) else (b, a)
            turns = (0 if abs(a) > abs(b) else 1) + (0 if along > 0 else 2)
            self.turns = turns if abs(across) < 0.2 * abs(along) else SLANTED
            d = (a * d - b * c) / (hypot(a, b) or 1)
        size: float = abs(_font_size(self._page, index) * d)
        return (size * 10 + 0.5) // 1 / 10 if 0.1 < size < 1000 else 1.0

    def font(self, index: int) -> str:
        found = _font_name(self._page, index, self._name_at, len(self._name), None)
        return _without_subset(self._name.value) if found else ""

    def place(self, index: int) -> tuple[float, float]:
        """Where the character begins, on its baseline."""
        _origin(self._page, index, self._x_at, self._y_at)
        x, y = self._point[0], self._point[1]
        return ((x, -y), (y, x), (-x, y), (-y, -x))[self.turns % 4] if self.turns else (x, -y)

    def right(self, index: int) -> float:
        _box(self._page, index, self._floats_at)
        box = self._floats
        edge: float = (box[2], box[1], -box[0], -box[3])[self.turns % 4] if self.turns else box[2]
        return edge
