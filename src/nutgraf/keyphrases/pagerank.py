"""PageRank keywords with TF-IDF restarts (Saeed and others)."""

import numpy as np

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.graphs import cooccurrence, counted, graph_words
from nutgraf.keyphrases.selection import Ranking
from nutgraf.language.arrays import Mask, first_places
from nutgraf.summarizers import pagerank as graphs

FIXED_COUNT = 10
_WINDOW = 4


def pagerank(candidates: Candidates, sentences: Mask | None = None) -> Ranking:
    """Rank lemmas, in these sentences or in all, and share each one's rank evenly among its occurrences.

    A phrase scores what its occurrences hold, so a name whose words always go together is kept whole.
    """
    words, analysis = candidates.words, candidates.source.analysis
    inside = words.used if sentences is None else sentences[analysis.sentence_of_token]
    nodes = graph_words(candidates) & inside
    counts, examples = counted(words.ids, nodes), first_places(words.ids, len(words.lemmas))
    graph = cooccurrence(words.ids, nodes, analysis.sentence_of_token, _WINDOW)
    ranks = graphs.pagerank(graph.__matmul__, counts * candidates.idf(examples))
    shares = np.where(nodes, (ranks / np.maximum(counts, 1))[words.ids], 0)
    # The long form is the one to show, and so the abbreviation has no score of its own.
    scores = np.bincount(candidates.leaders, candidates.held(shares), len(candidates)).astype(float)
    return Ranking(scores * candidates.stands_whole, candidates.leaders)
