"""PageRank over sentence vectors (Saeed and others)."""

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, unit_rows
from nutgraf.summarizers.pagerank import pagerank


def embedding(analysis: Analysis) -> Floats:
    """An edge weighs (1 + cosine) / 2, which keeps the cosines' order and is never negative."""
    vectors = sentence_vectors(analysis)
    factors = np.column_stack([vectors, vectors.any(axis=1)]).astype(float)
    self_loops = np.einsum("ij,ij->i", factors, factors)
    return pagerank(lambda v: (factors @ (v @ factors) - self_loops * v) / 2, analysis.sentences.prose)


def sentence_vectors(analysis: Analysis) -> Floats:
    """The direction of each sentence's IDF-weighted mean word vector."""
    return unit_rows(analysis.bag.weighted(analysis.idf).to_scipy().astype(np.float32) @ analysis.vectors)
