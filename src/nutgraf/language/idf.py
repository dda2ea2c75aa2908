"""Inverse document frequencies of stems: the shipped table, or one from a user's corpus."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.arrays import Floats, Keys, find
from nutgraf.models import store

_VERSION = 1


@dataclass(frozen=True)
class IdfTable:
    keys: Keys  # sorted
    frequencies: NDArray[np.uint32]
    documents: int

    def __call__(self, keys: Keys) -> Floats:
        if not len(self.keys):
            return np.ones(len(keys))
        rows, found = find(self.keys, keys)
        return inverse_frequency(self.frequencies[rows] * found, self.documents)

    @classmethod
    def count(cls, documents: Iterable[Keys], least: int = 1) -> Self:
        """From each document's distinct stems, keeping those in at least `least` documents."""
        counts: Counter[int] = Counter()
        total = 0
        for keys in documents:
            counts.update(keys.tolist())
            total += 1
        kept = sorted(key for key, count in counts.items() if count >= least)
        return cls(np.array(kept, np.uint64), np.array([counts[key] for key in kept], np.uint32), total)

    def save(self, path: store.ModelPath) -> None:
        arrays: store.Arrays = {
            "keys": self.keys,
            "frequencies": self.frequencies,
            "documents": np.array(self.documents),
        }
        store.save(path, "idf", _VERSION, arrays)

    @classmethod
    def load(cls, path: store.ModelPath) -> Self:
        arrays = store.load(path, "idf", _VERSION)
        return cls(arrays["keys"], arrays["frequencies"], int(arrays["documents"]))


def inverse_frequency(frequencies: NDArray[np.integer], documents: int) -> Floats:
    """Always above zero, so that a term found everywhere still counts for a little."""
    idf: Floats = np.log((documents + 1) / (frequencies + 0.5))
    return idf


@cache
def shipped_idf() -> IdfTable:
    return IdfTable.load(store.shipped("idf"))
