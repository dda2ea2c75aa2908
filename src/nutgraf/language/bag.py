"""A sparse matrix of term weights, one row a sentence or paragraph."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from nutgraf.language.arrays import Floats, Ints


@dataclass(frozen=True)
class Bag:
    """Entries are in row order. SciPy's matrices cost more to import and to build than these do to use."""

    rows: Ints
    columns: Ints
    values: Floats
    shape: tuple[int, int]

    @classmethod
    def count(cls, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Self:
        """How often each (row, column) occurs."""
        bits = shape[1].bit_length()
        cells = np.sort((rows << bits) | columns)
        new = np.ones(len(cells) + 1, bool)
        np.not_equal(cells[1:], cells[:-1], out=new[1:-1])
        edges = new.nonzero()[0]
        cells = cells[edges[:-1]]
        return cls(cells >> bits, cells & ((1 << bits) - 1), (edges[1:] - edges[:-1]).astype(float), shape)

    def with_values(self, values: Floats) -> "Bag":
        return Bag(self.rows, self.columns, values, self.shape)

    def row_sums(self, values: Floats) -> Floats:
        """Add up one number for each entry by its row."""
        return np.bincount(self.rows, values, self.shape[0]).astype(float, copy=False)

    def column_sums(self, values: Floats) -> Floats:
        return np.bincount(self.columns, values, self.shape[1]).astype(float, copy=False)

    def rows_per_column(self) -> Ints:
        return np.bincount(self.columns, minlength=self.shape[1])

    def __matmul__(self, by_column: Floats) -> Floats:
        return self.row_sums(self.values * by_column[self.columns])

    def transposed_times(self, by_row: Floats) -> Floats:
        return self.column_sums(self.values * by_row[self.rows])

    def weighted(self, by_column: Floats) -> "Bag":
        return self.with_values(self.values * by_column[self.columns])

    def unit_rows(self) -> "Bag":
        lengths = np.sqrt(self.row_sums(self.values**2))
        return self.with_values(self.values / np.maximum(lengths, 1e-12)[self.rows])

    def row_bounds(self) -> Ints:
        """Row i has the entries from `bounds[i]` to `bounds[i + 1]`."""
        return self.rows.searchsorted(np.arange(self.shape[0] + 1))

    def to_scipy(self) -> Any:
        from scipy.sparse import csr_array

        return csr_array((self.values, self.columns, self.row_bounds()), shape=self.shape)
