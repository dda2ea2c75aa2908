"""Errors that a user can mend. Each message says what is wrong, in which file, and what to do."""

from collections.abc import Mapping
from importlib.util import find_spec
from numbers import Integral
from typing import TypeVar

T = TypeVar("T")


class NutgrafError(Exception):
    """The base of every error that Nutgraf raises on purpose."""


class InputError(NutgrafError):
    """A file or text cannot be used."""


class LimitError(InputError):
    """An input is past a stated limit."""


class OptionError(NutgrafError, ValueError):
    """An argument has a value that cannot be used."""


def choose(table: Mapping[str, T], name: str, what: str) -> T:
    """Look up a name that a user typed, listing the choices if it is not one of them."""
    if not isinstance(name, str) or name not in table:
        raise OptionError(f"Unknown {what} {name!r}. Choose one of: {', '.join(table)}.")
    return table[name]


def check_count(name: str, value: object) -> None:
    """None stands for an option that was not given."""
    if value is not None and (isinstance(value, bool) or not (isinstance(value, Integral) and int(value) > 0)):
        raise OptionError(f"{name} must be a whole number of 1 or more, not {value!r}.")


def require_extra(extra: str, module: str) -> None:
    """Name the install command when the optional `module` is absent."""
    if find_spec(module) is None:
        raise NutgrafError(f"This needs the '{extra}' extra. In the Nutgraf folder, run: pip install \".[{extra}]\"")
