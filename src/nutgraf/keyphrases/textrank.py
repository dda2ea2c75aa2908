"""TextRank for keywords (Mihalcea and Tarau, 2004)."""

import numpy as np

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.graphs import cooccurrence, counted, graph_words
from nutgraf.keyphrases.selection import Ranking
from nutgraf.summarizers.pagerank import pagerank


def textrank(candidates: Candidates) -> Ranking:
    """PageRank over nouns and adjectives side by side. A whole phrase scores the sum of its words."""
    words = candidates.words
    nodes = graph_words(candidates)
    graph = cooccurrence(words.ids, nodes, candidates.source.analysis.sentence_of_token, window=2)
    ranks = pagerank(graph.with_values(np.ones(len(graph.rows))).__matmul__, counted(words.ids, nodes) > 0)
    return Ranking(candidates.summed(ranks[words.ids]) * candidates.stands_whole, candidates.leaders)
