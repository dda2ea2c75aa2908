"""Excel and OpenDocument workbooks."""

import logging
import re
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial
from typing import Any

import fastexcel

from nutgraf.errors import LimitError
from nutgraf.readers.archives import check_package, entries
from nutgraf.readers.columns import Row
from nutgraf.readers.file import Failure, File, ReadOptions, damaged
from nutgraf.readers.tables import grid

_DECIMAL = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^<>/]*>')
_MOST_CELLS = 20_000_000

# It remarks on every empty column.
logging.getLogger("fastexcel").addHandler(logging.NullHandler())


def rows(file: File, options: ReadOptions) -> Iterator[tuple[str, Row] | Failure]:
    """Each row with its number, and its sheet where several are read. Numbers and dates keep their types."""
    if file.head(2) == b"PK":
        check_package(file)
        _check_extent(file)
    try:
        book = fastexcel.read_excel(file.read())
        sheets = [sheet for name in book.sheet_names if (sheet := _Sheet(book, name, options)).is_shown]
        # A cover or a key to the codes may stand beside the table, and the table may run over several sheets.
        main = max(sheets, key=lambda sheet: (sheet.is_customary, sheet.size), default=None)
        chosen = [sheet for sheet in sheets if main and sheet.continues(main)]
        for sheet in chosen:
            yield from sheet.rows(f"{sheet.name}!" if len(chosen) > 1 else "")
    except fastexcel.FastExcelError as error:
        raise damaged(error) from None


def _check_extent(file: File) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away would take all memory."""
    for entry in entries(file, "zip"):
        if entry.name.startswith("xl/worksheets/") and (cells := _FILLED_CELL.findall(entry.read())):
            letters = max({column for column, _ in cells}, key=lambda column: (len(column), column))
            width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
            if width * (height := int(cells[-1][1])) > _MOST_CELLS:
                raise LimitError(
                    f"has a sheet that reaches {letters.decode()}{height}, past the limit of "
                    f"{_MOST_CELLS:,} cells. Delete stray cells, or save it as CSV."
                )


class _Sheet:
    def __init__(self, book: fastexcel.ExcelReader, name: str, options: ReadOptions) -> None:
        self.name, self._book = name, book
        sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        self._written = sheet.to_polars().rows()
        self.size = sum(len(cell) for cells in self._written for cell in cells if cell)
        self.is_shown = sheet.visible == "visible" and self.size > 0
        filled = [i for i, cells in enumerate(self._written) if any(cells)][: grid.SAMPLE_ROWS]
        sample = [self._written[i] for i in filled] or [()]
        index = grid.header_index(sample, options.text_column)
        has_header = bool(filled) and grid.is_header(sample[index], options.text_column)
        self._header = sample[index] if has_header else (None,) * sheet.width
        self._first = filled[index] + 1 if has_header else 0
        self._customary = {c for c in self._header if grid.has_customary_name([c], options.text_column)}
        self.is_customary = bool(self._customary)

    def continues(self, main: "_Sheet") -> bool:
        return self._header == main._header or (self.is_customary and self._customary == main._customary)

    def rows(self, prefix: str) -> Iterator[tuple[str, Row] | Failure]:
        if self._first == len(self._written):
            return
        load = partial(self._book.load_sheet, self.name, header_row=None, skip_rows=self._first)
        typed, numbers = load(schema_sample_rows=None).to_polars(), load(dtypes="float").to_polars()
        views = zip(self._written[self._first :], typed.iter_rows(), numbers.iter_rows(), strict=True)
        numbered = enumerate(views, self._first + 1)
        cells = ((f"{prefix}{place}", tuple(map(_as_shown, *row))) for place, row in numbered)
        yield from grid.named_rows(self._header, cells, None)


def _as_shown(written: str | None, value: Any, number: float | None) -> Any:
    """A workbook stores whole numbers as floats, and dates as midnight."""
    if value is None:
        return written  # fastexcel takes "NA" among numbers for an empty cell.
    if isinstance(value, str):
        # In a column that also holds text, fastexcel writes a number to nine places: 1e-12 would be 0.
        is_rounded = number is not None and _DECIMAL.fullmatch(value) and float(value) != number
        return repr(number) if is_rounded else value
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value.date() if isinstance(value, datetime) and value.time() == time() else value
