"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from nutgraf.readers.columns import Row
from nutgraf.readers.file import File, ReadOptions, damaged

_BATCH = 256


def rows(file: File, options: ReadOptions) -> Iterator[tuple[str, Row]]:
    """Each row with its number. Values keep their types."""
    on_disk = isinstance(file.content, Path) and file.name.lower().endswith(".parquet")
    with file.open() as stream:
        try:
            table = pl.scan_parquet(file.content if on_disk else stream.read(), glob=False)  # type: ignore[arg-type]
            batches = table.collect_batches(chunk_size=_BATCH)
            for number, row in enumerate((row for batch in batches for row in batch.iter_rows(named=True)), 1):
                yield str(number), row
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            raise damaged(error) from None
