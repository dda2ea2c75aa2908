"""A row is a document."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from itertools import chain, islice
from typing import Any

from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.readers import columns, plain
from nutgraf.readers.bibliographic import without_placeholder
from nutgraf.readers.blocks import fold
from nutgraf.readers.columns import Columns, Row, cell_text
from nutgraf.readers.detection import format_of
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.tables.grid import SAMPLE_ROWS, is_filled

# Each module has `rows(file, options)`, which yields each row with its place in the file, or a Failure.
_ROW_READERS = {
    "csv": "tables.delimited",
    "excel": "tables.excel",
    "parquet": "tables.parquet",
    "json": "json_values",
    "jsonl": "json_values",
}
_MOST_BAD_ROWS = 10_000


def rows(file: File, options: ReadOptions) -> Iterator[Row]:
    """The rows as they are, for callers with columns of their own. An error here already names the file."""
    for item in _placed_rows(file, options):
        if isinstance(item, Failure):
            raise InputError(f"{file.name} {item.message}")
        yield item[1]


def read(file: File, options: ReadOptions) -> Iterator[Document | Failure]:
    items = _placed_rows(file, options)
    opening: list[tuple[str, Row] | Failure] = []
    sample: list[Row] = []
    for item in islice(items, _MOST_BAD_ROWS):
        opening.append(item)
        sample += () if isinstance(item, Failure) else [item[1]]
        if len(sample) == SAMPLE_ROWS:
            break
    if not sample:
        # Nothing here is a row, and one message says so as well as thousands.
        yield from (item for item in opening[:1] if isinstance(item, Failure))
        return
    found = columns.find(sample, options.text_column)
    for item in chain(opening, items):
        if isinstance(item, Failure):
            yield item
            continue
        place, row = item
        try:
            # Where the full text was not to be had, the abstract stands in, as in any record without a body.
            lacks_body = not options.text_column and not is_filled(row.get(found.text))
            used = found._replace(text=found.abstract) if lacks_body and found.abstract else found
            yield replace(_from_row(row, used), source=place)
        except InputError as error:
            yield Failure(place, f"has {error} in place of text in record {place}. Choose with --text-column.")


def _from_row(row: Row, found: Columns) -> Document:
    text, abstract, title, name = (cell_text(row.get(column)) if column else "" for column in found)
    document = plain.from_string(without_placeholder(text))
    metadata: dict[str, Any] = {"id": name.strip()} if name.strip() else {}
    return replace(
        document,
        title=fold(title) or document.title,
        abstract=without_placeholder(abstract) or document.abstract,
        metadata=metadata | {"columns": row},
    )


def _placed_rows(file: File, options: ReadOptions) -> Iterator[tuple[str, Row] | Failure]:
    try:
        name = format_of(file, options.encoding)
        if name not in _ROW_READERS:
            raise InputError("is not a table. Use CSV, TSV, Excel, Parquet or JSON Lines.")
        for item in import_module(f"nutgraf.readers.{_ROW_READERS[name]}").rows(file, options):
            if isinstance(item, Failure) or any(map(is_filled, item[1].values())):
                yield item
    except InputError as error:
        # As a Failure, it lets the rows before it through.
        yield Failure("", str(error))
