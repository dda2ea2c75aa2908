"""Tables: CSV, TSV, Excel, Parquet, JSON Lines and JSON arrays."""

from nutgraf.readers.tables.reader import read, rows

__all__ = ["read", "rows"]
