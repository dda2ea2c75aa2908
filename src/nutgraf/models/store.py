"""Model files: named arrays in an `.npz`, with a kind and a format version. Never pickle."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, is_zipfile
from zlib import error as ZlibError

import numpy as np
from numpy.typing import NDArray

from nutgraf.errors import InputError

Arrays = dict[str, NDArray[Any]]
ModelPath = str | PathLike[str]


def shipped(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.npz")


def save(path: ModelPath, kind: str, version: int, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Write whole or not at all, so that an older model at `path` survives a failure."""
    partial = Path(f"{path}.partial")
    try:
        with partial.open("wb") as stream:
            np.savez(stream, allow_pickle=False, kind=np.array(kind), version=np.array(version), **arrays)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def load(path: ModelPath, kind: str, version: int) -> Arrays:
    arrays = _read(path)
    if (found := str(arrays.pop("kind"))) != kind:
        raise InputError(f"{path} is a model for {found}, and one for {kind} is needed here.")
    if (stored := int(arrays.pop("version"))) != version:
        remedy = "Upgrade Nutgraf." if stored > version else "Train it again with `nutgraf train`."
        raise InputError(f"{path} has format {stored}, and this Nutgraf reads {version}. {remedy}")
    return arrays


def kind_of(path: ModelPath) -> str:
    """What a model is for. A file that Nutgraf did not write can only be word2vec vectors."""
    return str(_read(path, "kind")["kind"]) if is_zipfile(path) else "vectors"


def _read(path: ModelPath, *names: str) -> Arrays:
    try:
        with np.load(path, allow_pickle=False) as file:
            return {name: file[name] for name in names or {"kind", "version", *file.files}}
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile, ZlibError):
        raise InputError(f"{path} is not a whole Nutgraf model. Make one with `nutgraf train`.") from None
