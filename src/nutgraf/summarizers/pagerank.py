"""PageRank over an undirected graph that is never built, only multiplied by."""

from collections.abc import Callable

import numpy as np

from nutgraf.language.arrays import Floats, Mask

DAMPING = 0.85
_TOLERANCE = 1e-7
_MOST_STEPS = 100


def pagerank(edges_times: Callable[[Floats], Floats], restart: Floats | Mask) -> Floats:
    """Ranks that sum to one. `edges_times(v)` is W @ v for symmetric weights W with no self-loops.

    With D the degrees, the ranks are D x where (D - damping W) x = restart. That system is symmetric, so
    conjugate gradients solve it in a third of the steps that the usual iteration takes.
    """
    residual = restart.astype(float)
    if not residual.any():
        return residual
    degrees = edges_times(np.ones(len(residual)))
    degrees[degrees < 1e-9] = 1
    solution = np.zeros(len(residual))
    direction = residual / degrees
    error = residual @ direction
    enough = error * _TOLERANCE**2
    for _ in range(_MOST_STEPS):
        change = degrees * direction - DAMPING * edges_times(direction)
        step = error / (direction @ change)
        solution += step * direction
        residual -= step * change
        scaled = residual / degrees
        previous, error = error, residual @ scaled
        if error <= enough:
            break
        direction = scaled + error / previous * direction
    ranks: Floats = solution * degrees / (solution @ degrees)
    return ranks
