"""The table as Parquet. Each column takes the narrowest type that holds all its values."""

import os
import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import reduce
from itertools import islice
from typing import IO, Any

import polars as pl
from polars.io.plugins import register_io_source

from nutgraf.corpus.tables.layout import Sheet
from nutgraf.corpus.tables.values import as_text
from nutgraf.errors import InputError
from nutgraf.readers.file import File
from nutgraf.readers.tables.parquet import metadata

_FORMAT_KEY, _FORMAT = "nutgraf_format", "1"
_GROUP = 2_000
_TEXT = pl.String()
_EXACT_AS_FLOAT = pl.Int32()  # marks whole numbers that may share a column with fractions
_TYPES: dict[type, pl.DataType] = {
    bool: pl.Boolean(),
    float: pl.Float64(),
    bytes: pl.Binary(),
    date: pl.Date(),
    time: pl.Time(),
    timedelta: pl.Duration("us"),
}
_WIDER: dict[frozenset[pl.DataType], pl.DataType] = {
    frozenset({_EXACT_AS_FLOAT, pl.Int64()}): pl.Int64(),
    frozenset({_EXACT_AS_FLOAT, pl.Float64()}): pl.Float64(),
    frozenset({pl.Date(), pl.Datetime("us")}): pl.Datetime("us"),
}

# A list of one kind, a dictionary of kinds, a Polars type, or None before any value is seen.
Kind = Any


def write(sheet: Sheet, stream: IO[bytes]) -> None:
    kinds: dict[str, Kind] = reduce(_widen, sheet, {})
    schema = {name: _type(kind) for name, kind in kinds.items()}

    def frames(*_: Any) -> Iterator[pl.DataFrame]:
        rows = iter(sheet)
        while group := list(islice(rows, _GROUP)):
            columns = {name: [_fit(row[name], kind) for row in group] for name, kind in kinds.items()}
            yield pl.DataFrame(columns, schema)

    table = register_io_source(frames, schema=schema)
    try:
        table.sink_parquet(stream, row_group_size=_GROUP, metadata={_FORMAT_KEY: _FORMAT})
    except (pl.exceptions.ComputeError, OSError) as error:
        # Polars gives a full disk as a message alone.
        if found := re.search(r"(?:os error|Errno) (\d+)", str(error)):
            raise OSError(int(found[1]), os.strerror(int(found[1]))) from None
        raise


def check_format(file: File) -> None:
    """A table that another program has filtered and saved has no version, and is read as it is."""
    try:
        version = metadata(file).get(_FORMAT_KEY, _FORMAT)
    except InputError as error:
        raise InputError(f"{file.name} {error}") from None
    if version != _FORMAT:
        raise InputError(f"{file.name} has format {version}, and this Nutgraf reads {_FORMAT}. Upgrade Nutgraf.")


def _widen(kind: Kind, value: Any) -> Kind:
    if value is None or kind is _TEXT:
        return kind
    if isinstance(value, list) and isinstance(kind, list | None):
        return [reduce(_widen, value, kind and kind[0])]
    if isinstance(value, dict) and isinstance(kind, dict | None):
        kind = kind or {}
        return kind | {name: _widen(kind.get(name), each) for name, each in value.items()}
    if isinstance(kind, list | dict):
        return _TEXT
    found = _kind_of(value)
    return found if kind is None or kind == found else _WIDER.get(frozenset({kind, found}), _TEXT)


def _kind_of(value: Any) -> pl.DataType:
    if type(value) is int:
        return _EXACT_AS_FLOAT if abs(value) <= 2**53 else pl.Int64() if abs(value) < 2**63 else _TEXT
    if isinstance(value, datetime):
        return pl.Datetime("us", "UTC" if value.tzinfo else None)
    if isinstance(value, Decimal) and value.is_finite():
        return pl.Decimal(38, max(-int(value.as_tuple().exponent), 0))
    return _TYPES.get(type(value), _TEXT)


def _type(kind: Kind) -> pl.DataType:
    if isinstance(kind, list):
        return pl.List(_type(kind[0]))
    if isinstance(kind, dict) and kind:
        return pl.Struct({name: _type(each) for name, each in kind.items()})
    return pl.Int64() if kind is _EXACT_AS_FLOAT else kind or _TEXT


def _fit(value: Any, kind: Kind) -> Any:
    if value is None:
        return None
    if kind is _TEXT or not kind:
        return as_text(value)
    if isinstance(kind, list):
        return [_fit(each, kind[0]) for each in value]
    if isinstance(kind, dict):
        return {name: _fit(value.get(name), each) for name, each in kind.items()}
    if type(value) is date and kind != pl.Date:
        return datetime.combine(value, time())
    return float(value) if kind == pl.Float64 else value
