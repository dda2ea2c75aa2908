"""The table as CSV or JSON Lines."""

import codecs
import csv
import json
import re
from math import isfinite
from typing import IO, Any

from nutgraf.corpus.tables.layout import Sheet
from nutgraf.corpus.tables.values import as_phrases, as_text

# What a spreadsheet would run. A signed number is only a number, and stays as it is.
_FORMULA = re.compile(r"(?![+-]?\d*[.,]?\d+(?:[eE][+-]?\d+)?\Z)\s*[=+\-@]")


def write_csv(sheet: Sheet, stream: IO[bytes]) -> None:
    # Without the byte-order mark, Excel shows "50 µg" as "50 Âµg".
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
    writer.writerow(map(inert, sheet.layout.columns))
    for row in sheet:
        row |= {name: as_phrases(row[name]) for name in sheet.layout.made.values()}
        writer.writerow(map(inert, map(as_text, row.values())))


def write_jsonl(sheet: Sheet, stream: IO[bytes]) -> None:
    for row in sheet:
        stream.write(json.dumps(_finite(row), ensure_ascii=False, default=as_text).encode() + b"\n")


def unguarded(cell: str) -> str:
    """A CSV cell as it was before it was written."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def inert(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def _finite(value: Any) -> Any:
    """JSON has no NaN, which stands for a missing value, and no infinity."""
    if isinstance(value, dict):
        return {name: _finite(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    if isinstance(value, float) and not isfinite(value):
        return str(value) if value == value else None
    return value
