"""A small feed-forward network, applied with NumPy."""

from dataclasses import dataclass
from itertools import count, takewhile
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nutgraf.models.store import Arrays

_ROWS_AT_ONCE = 8192  # keeps the hidden layers in the processor's cache


@dataclass(frozen=True)
class Network:
    """Linear layers with ReLU between them. The first has the inputs' standardization folded in."""

    layers: tuple[tuple[NDArray[np.float32], NDArray[np.float32]], ...]

    def __call__(self, inputs: NDArray[np.float32]) -> NDArray[np.float32]:
        """One row of outputs, before any link function, for each row of inputs."""
        if len(inputs) > _ROWS_AT_ONCE:
            starts = range(0, len(inputs), _ROWS_AT_ONCE)
            return np.concatenate([self(inputs[start : start + _ROWS_AT_ONCE]) for start in starts])
        values = inputs
        for depth, (weights, bias) in enumerate(self.layers):
            if depth:
                np.maximum(values, 0, out=values)
            values = values @ weights
            values += bias
        return values

    def to_arrays(self, name: str) -> Arrays:
        arrays = {f"{name}.weights.{depth}": layer[0] for depth, layer in enumerate(self.layers)}
        return arrays | {f"{name}.bias.{depth}": layer[1] for depth, layer in enumerate(self.layers)}

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> Self:
        depths = takewhile(lambda depth: f"{name}.weights.{depth}" in arrays, count())
        return cls(tuple((arrays[f"{name}.weights.{d}"], arrays[f"{name}.bias.{d}"]) for d in depths))
