"""A table that `batch` has written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from nutgraf.corpus.tables.layout import last_named
from nutgraf.corpus.tables.lines import unguarded
from nutgraf.corpus.tables.storage import Place
from nutgraf.corpus.tables.values import LIST_SEPARATOR, as_text
from nutgraf.errors import InputError
from nutgraf.readers import tables
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.sources import PathName, path_name
from nutgraf.result import Record

_ASSERTION = re.compile(r" \([a-z]+\)$")


@dataclass(frozen=True)
class Table(Record):
    """Going through it streams the rows of the file."""

    path: str
    rows: int
    failed: int  # rows with no summary, whose status says why
    resumed: int  # rows that an earlier, interrupted run had made
    renamed: tuple[str, ...] = ()  # Nutgraf's columns that took a prefix, since the input had their names

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return tables.rows(_file(self.path), ReadOptions())

    def __len__(self) -> int:
        return self.rows


class Entry(NamedTuple):
    """What search and clustering know of a row."""

    id: str
    source: str
    title: str
    summary: str
    keywords: list[str]
    abbreviations: list[str]

    @property
    def terms(self) -> list[str]:
        """The keywords without their notes, such as "(negated)"."""
        return [_ASSERTION.sub("", keyword) for keyword in self.keywords]


def locate(table: PathName | Table) -> tuple[str, Place]:
    name = table.path if isinstance(table, Table) else path_name(table)
    place = Place.of(name)
    if not place.system.isfile(place.path):
        raise InputError(f"{name}: no such table. Make one with `nutgraf batch`.")
    return name, place


def entries(name: str) -> Iterator[Entry]:
    file = _file(name)
    if file.suffix == ".parquet":
        from nutgraf.corpus.tables.parquet import check_format

        check_format(file)
    columns: list[str | None] = []
    for row in tables.rows(file, ReadOptions()):
        if not columns:
            columns = [last_named(field, row) for field in Entry._fields]
            for needed in ("id", "summary", "keywords"):
                if not last_named(needed, row):
                    raise InputError(f"{name} has no column {needed!r}. Make the table with `nutgraf batch`.")
        cells = [row.get(column) if column else None for column in columns]
        if file.suffix == ".csv":
            cells = [unguarded(cell or "") for cell in cells]
        id, source, title, summary = map(as_text, cells[:4])
        yield Entry(id or source, source, title, summary, _phrases(cells[4]), _phrases(cells[5]))


def _file(name: str) -> File:
    return File(name, name if "://" in name else Path(name))


def _phrases(cell: Any) -> list[str]:
    found = map(as_text, cell) if isinstance(cell, list) else as_text(cell).split(LIST_SEPARATOR)
    return [phrase for phrase in found if phrase]
