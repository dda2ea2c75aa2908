"""Keywords over WordNet concepts (Patel, Parikh and Joshi)."""

import numpy as np

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.selection import Ranking
from nutgraf.language.arrays import Ints, factorize, first_places, pair_keys
from nutgraf.language.concepts import find_concepts
from nutgraf.language.degrees import degree_over_frequency
from nutgraf.language.lemmas import PhraseKeys

_LONGEST = 3


def wordnet(candidates: Candidates) -> Ranking:
    """Its concepts' summed degree / frequency, times 1 + log count, times P(word | previous word)."""
    words, analysis = candidates.words, candidates.source.analysis
    concepts = find_concepts(analysis, words.content)[analysis.terms]
    ratios = degree_over_frequency(concepts, words.content, words.joined[:-1])
    keys = analysis.term_keys[concepts]
    leaders = _leaders(candidates, PhraseKeys(keys))
    counts = np.bincount(leaders, candidates.counts, len(candidates))[leaders]

    follows = (words.joined[:-1] & words.used).nonzero()[0]
    bigrams = factorize(pair_keys(keys[follows - 1], keys[follows]))[1]
    chances = np.ones(len(keys))
    chances[follows] = np.bincount(bigrams)[bigrams] / np.bincount(concepts, words.used)[concepts[follows - 1]]
    by_word = chances[candidates.tokens]
    by_word[candidates.word_bounds] = 1
    weights = np.multiply.reduceat(by_word, candidates.word_bounds)

    scores = candidates.summed(ratios[concepts] * words.content) * (1 + np.log(counts)) * weights
    is_offered = candidates.stands_whole & (candidates.lengths <= _LONGEST)
    # A variant is shown only where its leader is not on offer.
    is_offered &= (leaders == np.arange(len(leaders))) | ~is_offered[leaders]
    return Ranking(scores * is_offered, leaders)


def _leaders(candidates: Candidates, keys_of: PhraseKeys) -> Ints:
    """Phrases of the same concepts are merged under the commonest of them."""
    seen = candidates.first_seen[candidates.leaders]
    keys = keys_of(candidates.firsts[seen], candidates.ends[seen]) + candidates.is_verb
    distinct, groups = factorize(keys)
    order = (-candidates.merged(candidates.counts)).argsort(kind="stable")
    return candidates.leaders[order[first_places(groups[order], len(distinct))]][groups]
