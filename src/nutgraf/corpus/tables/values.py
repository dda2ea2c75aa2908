"""A cell's value as text, for the formats that have no type for it."""

import json
from base64 import b64encode
from datetime import date, time
from typing import Any

LIST_SEPARATOR = "; "
DEFINES = " = "  # between an abbreviation and its long form


def as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False, default=as_text)
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def as_phrases(value: Any) -> Any:
    """Nutgraf's own lists, as people read them."""
    return LIST_SEPARATOR.join(value) if isinstance(value, list) else value
