"""A user's `model=`, loaded once and not at every call."""

from collections.abc import Callable
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, cast

from nutgraf.errors import InputError, OptionError
from nutgraf.models.store import ModelPath

T = TypeVar("T")


def load_model(loader: Callable[..., T], path: ModelPath, *arguments: str) -> T:
    """`loader(path, *arguments)`, read again only when the file has changed."""
    file = Path(path if isinstance(path, PathLike) else str(path))
    if not file.is_file():
        raise InputError(f"{path}: no such model file. Make one with `nutgraf train`.")
    return cast(T, _load(loader, file.resolve(), file.stat().st_mtime_ns, arguments))


def refuse_model(method: str) -> OptionError:
    return OptionError(f"The method {method!r} uses no model. Leave the model out, or choose another method.")


@lru_cache(maxsize=4)
def _load(loader: Callable[..., Any], path: Path, modified: int, arguments: tuple[str, ...]) -> Any:
    """`modified` is there only as a part of the cache's key."""
    return loader(path, *arguments)
