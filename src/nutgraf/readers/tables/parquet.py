"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from nutgraf.readers.columns import Row
from nutgraf.readers.file import File, ReadOptions, damaged

_BATCH = 256


def rows(file: File, options: ReadOptions) -> Iterator[tuple[str, Row]]:
    """Each row with its number. Values keep their types."""
    with _opened(file) as source:
        batches = pl.scan_parquet(source, glob=False).collect_batches(chunk_size=_BATCH)
        for number, row in enumerate((row for batch in batches for row in batch.iter_rows(named=True)), 1):
            yield str(number), row


def metadata(file: File) -> dict[str, str]:
    with _opened(file) as source:
        return pl.read_parquet_metadata(source)


@contextmanager
def _opened(file: File) -> Iterator[Path | bytes]:
    """Polars streams only a plain file on disk, and on some damage it panics."""
    on_disk = file.content if isinstance(file.content, Path) and file.name.lower().endswith(".parquet") else None
    with file.open() as stream:
        try:
            yield on_disk or stream.read()
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            raise damaged(error) from None
