"""The table as a workbook that can be read as it opens."""

import io
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time
from math import ceil, isfinite
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from nutgraf.corpus.tables.layout import Sheet
from nutgraf.corpus.tables.values import as_phrases, as_text
from nutgraf.corpus.work.rows import OK, Row
from nutgraf.errors import LimitError

_SHEET_ROWS = 1_048_575
_SHEET_COLUMNS = 16_384
_CELL_LENGTH = 32_767
_DIGITS = 10**15
_TALLEST = 409
_LINE = 14
_WIDTHS = {
    "id": 16,
    "source": 16,
    "title": 32,
    "summary": 90,
    "keywords": 34,
    "abbreviations": 34,
    "status": 22,
}
_PROSE_WIDTH = 48


def xlsx_bytes(rows: Iterable[Row]) -> bytes:
    """Made in memory alone: no text touches the disk."""
    stream = io.BytesIO()
    _write(Sheet.of(list(rows)), stream, {"in_memory": True})
    return stream.getvalue()


def write(sheet: Sheet, stream: IO[bytes]) -> None:
    with TemporaryDirectory() as scratch:
        _write(sheet, stream, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})


def _write(sheet: Sheet, stream: IO[bytes], options: dict[str, Any]) -> None:
    book = _Book(Workbook(stream, options), sheet)
    try:
        page = book.add_page(sheet.count)
        for number, row in enumerate(sheet):
            if number and not number % _SHEET_ROWS:
                page = book.add_page(sheet.count - number)
            book.add_row(page, number % _SHEET_ROWS + 1, row)
        book.file.close()
    except FileCreateError as error:
        raise error.args[0] from None
    finally:
        # On a full disk XlsxWriter leaves its scratch files open, to fail again when they are collected.
        for scratch in filter(None, (each.row_data_fh for each in book.file.worksheets())):
            with suppress(OSError):
                scratch.close()


class _Book:
    def __init__(self, file: Workbook, sheet: Sheet) -> None:
        self.file = file
        # With a fixed date, the same rows give the same bytes.
        file.set_properties({"created": datetime(2000, 1, 1)})
        self._made = {column: name for name, column in sheet.layout.made.items()}
        longest = dict.fromkeys(sheet.layout.columns, 0)
        for row in sheet:
            longest = {name: max(size, _length(as_text(row[name]))) for name, size in longest.items()}
        # A text too long for one cell runs on in further columns.
        self._spans = {name: _span(size) for name, size in longest.items()}
        if sum(self._spans.values()) > _SHEET_COLUMNS:
            raise LimitError(f"A workbook holds at most {_SHEET_COLUMNS:,} columns. Write Parquet instead.")
        self._widths = {
            name: _WIDTHS.get(self._made.get(name, ""), min(max(size + 2, len(name) + 4), _PROSE_WIDTH))
            for name, size in longest.items()
        }

        def style(**properties: Any) -> Any:
            return file.add_format({"valign": "top", "border": 1, "border_color": "#D9DEE4", **properties})

        self._header = style(bold=True, font_color="#FFFFFF", bg_color="#24415E", valign="vcenter")
        self._plain, self._prose = style(), style(text_wrap=True)
        self._warning = style(text_wrap=True, font_color="#9C2B1B", bg_color="#FDECEA")
        self._share = style(num_format="0.00")
        self._moments = {
            date: style(num_format="yyyy-mm-dd"),
            datetime: style(num_format="yyyy-mm-dd hh:mm:ss"),
            time: style(num_format="hh:mm:ss"),
        }

    def add_page(self, rows: int) -> Any:
        number = len(self.file.worksheets()) + 1
        page = self.file.add_worksheet("Documents" if number == 1 else f"Documents {number}")
        page.set_row(0, 22)
        column = 0
        for name, span in self._spans.items():
            for part in range(1, span + 1):
                page.set_column(column, column, self._widths[name])
                _write_text(page, 0, column, name if part == 1 else f"{name} ({part})", self._header)
                column += 1
        page.freeze_panes(1, 1)
        page.autofilter(0, 0, min(rows, _SHEET_ROWS), max(column - 1, 0))
        page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        page.set_landscape()
        page.fit_to_pages(1, 0)
        page.repeat_rows(0)
        return page

    def add_row(self, page: Any, number: int, row: dict[str, Any]) -> None:
        row |= {name: as_phrases(row[name]) for name in self._made}
        # The row is as tall as its results. A long cell of the input's own shows its beginning.
        lines = max(
            sum(ceil(len(line) / self._widths[name]) for line in as_text(row[name]).splitlines())
            for name, made in self._made.items()
            if made not in ("source", "abbreviations")
        )
        page.set_row(number, min(_LINE * max(lines, 1) + 6, _TALLEST))
        column = 0
        for name, span in self._spans.items():
            self._add_cell(page, number, column, row[name], self._made.get(name))
            column += span

    def _add_cell(self, page: Any, number: int, column: int, value: Any, made: str | None) -> None:
        if isinstance(value, bool):
            page.write_boolean(number, column, value, self._plain)
        elif isinstance(value, int | float) and abs(value) < _DIGITS and isfinite(value):
            page.write_number(number, column, value, self._share if made and isinstance(value, float) else self._plain)
        elif type(value) in self._moments and _is_excel_date(value):
            page.write_datetime(number, column, value, self._moments[type(value)])
        elif text := as_text(value):
            style = self._warning if made == "status" and value != OK else self._prose
            step = len(text) if _length(text) <= _CELL_LENGTH else _CELL_LENGTH // 2
            for part, start in enumerate(range(0, len(text), step)):
                _write_text(page, number, column + part, text[start : start + step], style)
        else:
            page.write_blank(number, column, None, self._plain)


def _write_text(page: Any, number: int, column: int, text: str, style: Any) -> None:
    """Never as a formula, link or number."""
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and copy it into the file unescaped.
        page.write_rich_string(number, column, text[0], text[1], text[2:], style)
    else:
        page.write_string(number, column, text, style)


def _length(text: str) -> int:
    """As Excel counts, for which an emoji is two characters."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def _span(length: int) -> int:
    return 1 if length <= _CELL_LENGTH else ceil(length / (_CELL_LENGTH // 2))


def _is_excel_date(value: date | time) -> bool:
    return getattr(value, "tzinfo", None) is None and getattr(value, "year", 2000) > 1900
