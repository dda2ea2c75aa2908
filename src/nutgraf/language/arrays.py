"""The few array idioms that every layer uses. A term is known by a 64-bit key, never by its letters."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Keys = NDArray[np.uint64]

_ODD = np.uint64(0x9E3779B97F4A7C15)


def factorize(values: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The distinct values, sorted, and each value's place among them. `np.unique` with less overhead."""
    order = values.argsort()
    ordered = values[order]
    new = np.empty(len(values), bool)
    new[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=new[1:])
    places = np.empty(len(values), np.intp)
    places[order] = new.cumsum() - 1
    return ordered[new], places


def first_places(ids: Ints, size: int) -> Ints:
    """Where each id first stands; `len(ids)` for one that never does."""
    first = np.full(size, len(ids))
    np.minimum.at(first, ids, np.arange(len(ids)))
    return first


def find(table: NDArray[np.unsignedinteger], keys: NDArray[np.unsignedinteger]) -> tuple[Ints, Mask]:
    """Each key's row in a sorted table that is not empty, and whether it is really there."""
    rows = np.minimum(table.searchsorted(keys), len(table) - 1)
    return rows, table[rows] == keys


def is_among(keys: Keys, table: Keys) -> Mask:
    """`np.isin` for a sorted table, at a fraction of its overhead."""
    return find(table, keys)[1] if len(table) else np.zeros(len(keys), bool)


def pair_keys(left: Keys, right: Keys) -> Keys:
    """The key of an ordered pair of keys."""
    return (left ^ (left >> np.uint64(29))) * _ODD + right


def buckets(keys: Keys, bits: int) -> Ints:
    """Spread keys over the 2 ** bits rows of a hashed table."""
    return ((keys * _ODD) >> np.uint64(64 - bits)).view(np.intp)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`arange(start, start + length)` for each pair, end to end."""
    ends = lengths.cumsum()
    places: Ints = np.arange(ends[-1] if len(ends) else 0) + (starts - ends + lengths).repeat(lengths)
    return places


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length one. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-12)[:, None]
    return scaled
