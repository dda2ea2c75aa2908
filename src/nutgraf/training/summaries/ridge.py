"""Ridge regression of all cue outputs at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nutgraf.language.arrays import Floats
from nutgraf.summarizers.learned.cues import BITS, cue_rows
from nutgraf.summarizers.learned.prose import Prose

_STEPS = 25


def cue_matrix(texts: Sequence[Prose]) -> Any:
    """A row for each sentence, such that its product with the weights is what `Cues` gives."""
    from scipy.sparse import csr_array, hstack

    columns = np.concatenate([cue_rows(prose).T.astype(np.int32).ravel() for prose in texts])
    lengths = np.concatenate([prose.lengths for prose in texts])
    values = (lengths**-0.5).astype(np.float32).repeat(2 * lengths)
    bounds = np.append(0, 2 * lengths.cumsum()).astype(np.int32)
    words = csr_array((values, columns, bounds), shape=(len(lengths), 1 << BITS))
    return hstack([words, csr_array(np.ones((len(lengths), 1), np.float32))], format="csr")


def fit_ridge(matrix: Any, targets: Floats, weights: Floats, penalties: Floats, start: Floats) -> Floats:
    """Least squares, drawn towards `start`, by conjugate gradients.

    scikit-learn would take a pass over the matrix for each output, as each has row weights of its own.
    """
    used = np.bincount(matrix.indices, minlength=len(start)).nonzero()[0]
    if len(used) < len(start) / 2:  # little data, which leaves most weights as they are
        whole = start.copy()
        whole[used] = fit_ridge(matrix[:, used], targets, weights, penalties, start[used])
        return whole
    scale = 1 / (matrix.power(2).T @ weights + penalties)
    solution = start.copy()
    residual = matrix.T @ (weights * (targets - matrix @ start))
    direction = residual * scale
    error = np.einsum("ij,ij->j", residual, direction)
    for _ in range(_STEPS):
        change = matrix.T @ (weights * (matrix @ direction)) + penalties * direction
        step = error / np.maximum(np.einsum("ij,ij->j", direction, change), 1e-20)
        solution += step * direction
        residual -= step * change
        previous, error = error, np.einsum("ij,ij,ij->j", residual, residual, scale)
        direction = residual * scale + error / np.maximum(previous, 1e-20) * direction
    return solution
