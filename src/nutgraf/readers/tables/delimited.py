"""CSV and TSV, with whichever separator the file has."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice

from nutgraf.readers.columns import Row
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.limits import DOCUMENT_BYTES
from nutgraf.readers.tables import grid

_SEPARATORS = ",\t;|"
_SAMPLE_LINES = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*$')
_FENCE = re.compile(r"```\w*")

Record = tuple[str, list[str]] | Failure


def rows(file: File, options: ReadOptions) -> Iterator[tuple[str, Row] | Failure]:
    """Each row with its number as a spreadsheet shows it. Every cell is a string, as written."""
    # A cell can be a whole article.
    csv.field_size_limit(max(csv.field_size_limit(), DOCUMENT_BYTES))
    lines = file.lines(options.encoding)
    opening = list(islice(lines, _SAMPLE_LINES))
    if not opening:
        return
    hint = _EXCEL_HINT.match(opening[0])
    opening = opening[bool(hint) :]
    separator = hint[1] if hint else max(_SEPARATORS, key=lambda each: _fit(opening, each, options))
    sample = _sample(opening, separator)
    index = grid.header_index(sample, options.text_column)
    header = sample[index]
    # Typed by hand: id, title, "text"
    spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])
    records = _records(chain(opening, lines), separator, spaced)
    if grid.is_header(header, options.text_column):
        found = next(islice(records, index, None), None)
        header = header if found is None or isinstance(found, Failure) else found[1]
    else:
        header = [""] * len(header)
    yield from grid.named_rows(header, records, "")


def _sample(lines: list[str], separator: str) -> list[list[str]]:
    records = islice(_records(lines, separator, False), grid.SAMPLE_ROWS)
    return [[] if isinstance(record, Failure) else record[1] for record in records] or [[]]


def _fit(lines: list[str], separator: str, options: ReadOptions) -> tuple[bool, bool, float, int]:
    """The right separator gives a header of known names, and rows that are as wide as it."""
    sample = _sample(lines, separator)
    header, *body = sample[grid.header_index(sample, options.text_column) :]
    widths = [len(cells) for cells in body if cells]
    even = widths.count(len(header)) / len(widths) if widths else 1.0
    is_table = len(header) > 1 and even >= 0.5 and grid.is_header(header, options.text_column)
    return grid.has_customary_name(header, options.text_column), is_table, even, len(header)


def _records(lines: Iterable[str], separator: str, spaced: bool) -> Iterator[Record]:
    taken: list[str] = []

    def noted() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(noted(), delimiter=separator, skipinitialspace=spaced, strict=True)
    for number in count(1):
        taken.clear()
        try:
            cells = next(reader)
            # A table pasted from Markdown comes with its fence.
            yield str(number), [] if len(cells) == 1 and _FENCE.fullmatch(cells[0]) else cells
        except StopIteration:
            return
        except csv.Error:
            if separator == "\t" and len(taken) == 1 and taken[0].count('"') % 2 == 0:
                # Most programs write TSV with no quoting, so a cell may open with a quotation.
                yield str(number), taken[0].rstrip("\r\n").split("\t")
                continue
            first, last = reader.line_num - len(taken) + 1, reader.line_num
            where = f"line {last}" if first == last else f"lines {first} to {last}"
            problem = f"is cut short or has a stray double quote in {where}"
            yield Failure(str(number), f"{problem}. Close the quoted cell, and double each quote inside it.")
