"""What all results share: plain data for JSON, and a notebook view."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date
from enum import Enum
from typing import Any, ClassVar

# Field metadata for what a result keeps only in order to draw itself.
VIEW_ONLY = {"view_only": True}


class Record:
    """A frozen dataclass that can be written as JSON."""

    __slots__ = ()
    LAZY: ClassVar[tuple[str, ...]] = ()  # cached properties that are written as if they were fields

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = _plain(self)
        return data


class Result(Record):
    """A record that a public call returns, and that draws itself in a notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from nutgraf.render import notebook_view

        return notebook_view(self)


def written_fields(kind: Any) -> list[str]:
    """The keys of a dataclass's `to_dict`."""
    return [*(f.name for f in fields(kind) if f.metadata != VIEW_ONLY), *getattr(kind, "LAZY", ())]


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if is_dataclass(value):
        return {name: _plain(getattr(value, name)) for name in written_fields(type(value))}
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.isoformat() if isinstance(value, date) else str(value)
