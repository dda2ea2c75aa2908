"""TextRank (Mihalcea and Tarau, 2004)."""

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, factorize
from nutgraf.summarizers.pagerank import pagerank


def textrank(analysis: Analysis) -> Floats:
    """PageRank where an edge weighs shared content stems / (log length i + log length j)."""
    bag, count = analysis.bag, len(analysis.sentences)
    # The divisor depends on the two lengths alone, so sentences of one length can be added up first.
    lengths, group = factorize(bag.row_sums(bag.values))
    logs = np.log(np.maximum(lengths, 1))
    divisors = logs[:, None] + logs
    weights = 1 / np.where(divisors > 0, divisors, 1)

    is_shared = bag.rows_per_column() > 1
    entries = is_shared[bag.columns]
    rows = bag.rows[entries]
    cells = (is_shared.cumsum() - 1)[bag.columns[entries]] * len(lengths) + group[rows]
    shape = int(is_shared.sum()), len(lengths)
    self_loops = np.bincount(rows, minlength=count) * weights[group, group]

    def edges_times(values: Floats) -> Floats:
        by_term_and_length = np.bincount(cells, values[rows], shape[0] * shape[1]).reshape(shape)
        return np.bincount(rows, (by_term_and_length @ weights).take(cells), count) - self_loops * values

    return pagerank(edges_times, analysis.sentences.prose)
