"""Continuous LexRank (Erkan and Radev, 2004)."""

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats
from nutgraf.summarizers.pagerank import pagerank


def lexrank(analysis: Analysis) -> Floats:
    """PageRank over the cosine of sentences' TF-IDF vectors."""
    unit = analysis.bag.weighted(analysis.idf).unit_rows()
    self_loops = unit.row_sums(unit.values**2)
    return pagerank(lambda v: unit @ unit.transposed_times(v) - self_loops * v, analysis.sentences.prose)
