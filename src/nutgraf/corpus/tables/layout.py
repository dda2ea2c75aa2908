"""The names and order of a table's columns, where Nutgraf's meet those that the input had."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from nutgraf.corpus.work.rows import OK, Row

_PREFIX = "nutgraf_"
_SHARED = ("id", "title")


def last_named(name: str, columns: Iterable[str]) -> str | None:
    """The column that Nutgraf wrote as `name`, if it wrote any: the one with the most prefixes.

    Case is ignored, as Excel and SQL ignore it.
    """
    pattern = re.compile(name if name in _SHARED else f"(?:{_PREFIX})*{re.escape(name)}", re.IGNORECASE)
    return max(filter(pattern.fullmatch, columns), key=lambda found: (len(found), found == name), default=None)


class Layout:
    """Grows with each row that it is shown."""

    def __init__(self) -> None:
        self.own: dict[str, None] = {}
        self.made: dict[str, str] = {}  # from Nutgraf's name to the name in the table
        self.columns: list[str] = []

    def add(self, row: Row) -> None:
        if row.own.keys() <= self.own.keys() and row.made.keys() <= self.made.keys():
            return
        self.own |= dict.fromkeys(row.own)
        self.made = {name: self._name(name) for name in self.made | row.made}
        self.columns = list(dict.fromkeys([*self.made.values(), *self.own]))

    @property
    def renamed(self) -> tuple[str, ...]:
        return tuple(name for name in self.made.values() if name.startswith(_PREFIX))

    def flat(self, row: Row) -> dict[str, Any]:
        made = {self.made[name]: cell for name, cell in row.made.items()}
        return dict.fromkeys(self.columns) | made | row.own

    def _name(self, name: str) -> str:
        taken = last_named(name, self.own)
        return name if taken is None else taken if name in _SHARED else _PREFIX + taken.lower()


@dataclass(frozen=True)
class Sheet:
    """Rows under one layout. They can be gone through again, so a writer need not hold them."""

    rows: Iterable[Row]
    layout: Layout
    count: int
    failed: int  # rows with no summary

    @classmethod
    def of(cls, rows: Iterable[Row], first_pass: Iterable[Row] | None = None) -> Self:
        layout, count, failed = Layout(), 0, 0
        for row in rows if first_pass is None else first_pass:
            layout.add(row)
            count += 1
            failed += row.made.get("status", OK) != OK
        return cls(rows, layout, count, failed)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(self.layout.flat, self.rows)
