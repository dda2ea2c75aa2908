"""Text that a page holds but does not show, such as a publisher's tags under the title."""

from ctypes import c_float, c_uint
from math import hypot
from typing import Any

import pypdfium2.raw as pdfium

# Characters between those that are sampled. Tags lie on the first page, and a close look at every page is slow.
_FIRST_STEP, _STEP = 30, 300
_TINY, _TALLEST_LINE = 2, 50  # points
_MOST_PAIRS = 250_000


def remove_hidden(page: Any, text_page: Any, is_first: bool) -> bool:
    """Take out white, invisible or tiny text that lies under print, and say whether there was any.

    Where nothing is printed over it, it is such text as a title on a dark band, and stays.
    """
    sampled = range(0, text_page.count_chars(), _FIRST_STEP if is_first else _STEP)
    pieces = (pdfium.FPDFText_GetTextObject(text_page.raw, index) for index in sampled)
    if not any(piece and _is_faint(piece) for piece in pieces):
        return False
    if is_picture(page):
        return False  # a scan, whose words may lie under a stamp
    faint, printed = [], []
    for piece in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT], max_depth=1):
        box = _, bottom, _, top = piece.get_bounds()
        if _is_faint(piece.raw):
            faint.append((piece, box))
        elif top - bottom < _TALLEST_LINE:  # not a watermark
            printed.append(box)
    if len(faint) * len(printed) > _MOST_PAIRS:
        return False  # a map or a plot, with thousands of labels
    hidden = [piece for piece, box in faint if any(_covers(line, box) for line in printed)]
    for piece in hidden:
        pdfium.FPDFPageObj_SetIsActive(piece.raw, False)
    return bool(hidden)


def is_picture(page: Any) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    width, height = page.get_size()
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > width * height / 2)


def _is_inkless(piece: Any) -> bool:
    mode = pdfium.FPDFTextObj_GetTextRenderMode(piece)
    if mode != pdfium.FPDF_TEXTRENDERMODE_FILL:
        return bool(mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
    pdfium.FPDFPageObj_GetFillColor(piece, red, green, blue, alpha)
    return not alpha.value or red.value == green.value == blue.value == 255


def _is_faint(piece: Any) -> bool:
    matrix, size = pdfium.FS_MATRIX(), c_float()
    pdfium.FPDFPageObj_GetMatrix(piece, matrix)
    pdfium.FPDFTextObj_GetFontSize(piece, size)
    return abs(size.value) * hypot(matrix.c, matrix.d) < _TINY or _is_inkless(piece)


def _covers(line: tuple[float, ...], box: tuple[float, ...]) -> bool:
    left, bottom, right, top = line
    return left < (box[0] + box[2]) / 2 < right and bottom < (box[1] + box[3]) / 2 < top
