"""TextRank with BM25 as the similarity (Barrios and others, 2016), as gensim 3 had it."""

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats
from nutgraf.language.bag import Bag
from nutgraf.language.idf import inverse_frequency
from nutgraf.summarizers.pagerank import pagerank

K1, B = 1.5, 0.75


def bm25(analysis: Analysis) -> Floats:
    """PageRank where an edge is the mean of each sentence's BM25 score as a query to the other."""
    answers = bm25_weights(analysis)
    queries = answers.with_values(np.ones(len(answers.values)))
    self_loops = answers.row_sums(answers.values)

    def edges_times(v: Floats) -> Floats:
        return (queries @ answers.transposed_times(v) + answers @ queries.transposed_times(v)) / 2 - self_loops * v

    return pagerank(edges_times, analysis.sentences.prose)


def bm25_weights(analysis: Analysis) -> Bag:
    """What each term adds to a sentence's score when a query holds it. The sentences are the collection."""
    bag, count = analysis.bag, int(analysis.sentences.prose.sum())
    relative_lengths = bag.row_sums(bag.values) * count / max(bag.values.sum(), 1)
    saturated = bag.values * (K1 + 1) / (bag.values + K1 * (1 - B + B * relative_lengths[bag.rows]))
    return bag.with_values(saturated).weighted(inverse_frequency(bag.rows_per_column(), count))
