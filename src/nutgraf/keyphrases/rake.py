"""RAKE (Rose, Engel, Cramer and Cowley, 2010)."""

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.selection import Ranking
from nutgraf.language.degrees import degree_over_frequency


def rake(candidates: Candidates) -> Ranking:
    """A whole noun phrase scores the summed degree / frequency of its words, in runs between stop words."""
    words = candidates.words
    scores = candidates.summed(degree_over_frequency(words.ids, words.content, words.joined[:-1])[words.ids])
    return Ranking(scores * candidates.stands_whole, candidates.leaders)
