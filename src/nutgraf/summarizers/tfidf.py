"""Summed TF-IDF."""

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats


def tfidf(analysis: Analysis) -> Floats:
    """A sentence scores, for each of its distinct terms, the term's count in the document times its IDF."""
    bag = analysis.bag
    return bag.row_sums((bag.column_sums(bag.values) * analysis.idf)[bag.columns])
