"""Opens a PDF with PDFium, and refuses one that has no text to give."""

import re
from contextlib import closing
from threading import Lock
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from nutgraf.errors import InputError, LimitError
from nutgraf.readers.file import File
from nutgraf.readers.pdf.glyphs import Glyphs
from nutgraf.readers.pdf.hidden import is_picture, remove_hidden
from nutgraf.readers.pdf.lines import Line, read_lines
from nutgraf.readers.pdf.symbols import UNKNOWN, with_true_symbols

MOST_PAGES = 5_000
MOST_CHARACTERS = 20_000_000

_PDFIUM = Lock()  # PDFium must not run in two threads at once, even on different files
_UNMAPPED = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffd]")
_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
_ADD_TEXT = "Run it through OCR first, for example with ocrmypdf."
# A page that is a picture may still bear a stamp or a page number.
_STAMP = 200


def pages_and_scans(file: File) -> tuple[list[list[Line]], list[int]]:
    """The lines of each page, and the numbers of the pages that are pictures with no text."""
    data = file.read()
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                return _pages(pdf)
        except pypdfium2.PdfiumError as error:
            if error.err_code in _LOCKED:
                raise InputError("is locked with a password. Open it and save a copy without one.") from None
            raise InputError("is damaged, cut short or not a PDF. Download or export it again.") from None


def no_text() -> InputError:
    return InputError(f"has no text to read: it is a scan, or its pages are empty. {_ADD_TEXT}")


def scan_warning(source: str, pages: list[int]) -> str:
    return (
        f"{source} has pictures with no text to read, on page{'s' * (len(pages) > 1)} "
        f"{', '.join(map(str, pages))}. If they are scans, run the file through OCR."
    )


def _pages(pdf: Any) -> tuple[list[list[Line]], list[int]]:
    if len(pdf) > MOST_PAGES:
        raise LimitError(f"has {len(pdf):,} pages, and the limit is {MOST_PAGES:,}. Split it into parts.")
    pages, scanned = [], []
    characters = unmapped = 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page:
            text_page = page.get_textpage()
            characters += text_page.count_chars()
            if characters > MOST_CHARACTERS:
                raise LimitError(f"has over {MOST_CHARACTERS:,} characters, the limit. Split it into parts.")
            if remove_hidden(page, text_page, is_first=not index):
                text_page = page.get_textpage()
            glyphs = Glyphs(text_page)
            text, count = _UNMAPPED.subn(UNKNOWN, glyphs.text(0, text_page.count_chars()))
            unmapped += count
            if len(text) < _STAMP and is_picture(page):
                scanned.append(index + 1)
            pages.append(read_lines(glyphs, with_true_symbols(glyphs, text), index + 1))
    if not characters or (len(scanned) > len(pdf) / 2 and characters < 2 * _STAMP * len(pdf)):
        raise no_text()
    if unmapped > characters / 5:
        raise InputError(f"has fonts that do not say which letters they draw. {_ADD_TEXT}")
    return pages, scanned
