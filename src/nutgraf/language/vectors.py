"""Word vectors, one for each stem: the shipped ones, or a user's word2vec file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO, Self
from zipfile import is_zipfile

import numpy as np
from numpy.typing import NDArray

from nutgraf.errors import InputError
from nutgraf.language.arrays import Floats, Keys, find, unit_rows
from nutgraf.language.lexicon import key_of, lexicon
from nutgraf.models import store

_VERSION = 1


@dataclass(frozen=True)
class Vectors:
    keys: Keys  # sorted
    values: NDArray[np.int8]  # only directions are kept, so each row has a scale of its own

    def __call__(self, keys: Keys) -> Floats:
        """A unit vector for each key, or zeros where there is none."""
        rows, found = find(self.keys, keys)
        return unit_rows(np.multiply(self.values[rows], found[:, None], dtype=np.float32))

    @classmethod
    def quantize(cls, keys: Keys, values: Floats) -> Self:
        """Of several rows with one key the first is kept: vector files list the commonest form first."""
        keys, first = np.unique(keys, return_index=True)
        largest = np.maximum(np.abs(values[first]).max(axis=1, keepdims=True), 1e-12)
        return cls(keys, np.rint(values[first] / largest * 127).astype(np.int8))

    def save(self, path: store.ModelPath) -> None:
        store.save(path, "vectors", _VERSION, {"keys": self.keys, "values": self.values})

    @classmethod
    def load(cls, path: store.ModelPath, language: str = "en") -> Self:
        """Read what `nutgraf train vectors` wrote, or word2vec's format: binary if it is named `.bin`."""
        if is_zipfile(path):
            arrays = store.load(path, "vectors", _VERSION)
            return cls(arrays["keys"], arrays["values"])
        try:
            with Path(path).open("rb") as stream:
                words, rows = zip(*_word2vec(stream, Path(path).suffix.lower() == ".bin"), strict=True)
            stem = lexicon(language).stem
            return cls.quantize(np.array([key_of(stem(word)) for word in words], np.uint64), np.stack(rows))
        except (ValueError, OSError):
            raise InputError(
                f"{path} is neither a Nutgraf model nor a word2vec file (text, or binary and named .bin)."
            ) from None


def _word2vec(stream: BinaryIO, is_binary: bool) -> Iterator[tuple[str, Floats]]:
    count, size = map(int, stream.readline(100).decode("utf-8-sig").split())
    for _ in range(count):
        if is_binary:
            word = b"".join(iter(lambda: stream.read(1) or b" ", b" ")).strip()
            row = np.frombuffer(stream.read(4 * size), "<f4")
        else:
            word, *numbers = stream.readline().split()
            row = np.array(numbers, np.float32)
        if len(row) != size or not np.isfinite(row).all():
            raise ValueError(word)
        yield word.decode(errors="replace"), row


@cache
def shipped_vectors() -> Vectors:
    return Vectors.load(store.shipped("vectors"))
