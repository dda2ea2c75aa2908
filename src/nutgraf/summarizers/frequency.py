"""The sentence score algorithm (Saeed and others, after Luhn)."""

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats


def frequency(analysis: Analysis) -> Floats:
    """A sentence scores the summed frequency of its content words, relative to the commonest."""
    counts = analysis.bag.column_sums(analysis.bag.values)
    return analysis.bag @ (counts / float(counts.max(initial=1)))
