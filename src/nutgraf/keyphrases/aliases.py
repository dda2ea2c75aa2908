"""Phrases that are short for others, as "ER stress" and "E. coli" are."""

import numpy as np

from nutgraf.keyphrases.words import CAPITAL, Words
from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Ints
from nutgraf.language.lemmas import PhraseKeys


def spelled_out(analysis: Analysis, words: Words, keys_of: PhraseKeys) -> PhraseKeys:
    """The keys that phrases would have with each abbreviation and genus written in full."""
    short, firsts, ends = words.definitions
    meaning = np.zeros(len(words.lemmas), np.intp)
    meaning[words.ids[short]] = np.arange(len(short))
    tokens = words.short.nonzero()[0]
    meant = meaning[words.ids[tokens]]
    keys, widths = words.keys.copy(), np.ones(len(words.keys), np.intp)
    keys[tokens], widths[tokens] = keys_of(firsts, ends)[meant], (ends - firsts)[meant]
    if words.species.size:
        for initial, genus in _genera(analysis, words):
            keys[initial] = keys[genus]
    return PhraseKeys(keys, widths)


def _genera(analysis: Analysis, words: Words) -> list[tuple[int, int]]:
    """Each initial with a token of its genus, if the text has just one that it could mean."""
    is_epithet = np.zeros(len(words.lemmas), bool)
    is_epithet[words.ids[words.species + 1]] = True
    is_capitalized = (words.capitals == CAPITAL) & words.content & words.joined[1:]
    tokens = (is_capitalized[:-1] & is_epithet[words.ids[1:]] & ~words.bound[1:-1]).nonzero()[0]

    def names(firsts: Ints) -> list[tuple[int, int]]:
        initials = analysis.tokens.words["prefix"][firsts] & 0xFF
        return list(zip(initials.tolist(), words.ids[firsts + 1].tolist(), strict=True))

    genera: dict[tuple[int, int], dict[int, int]] = {}
    for token, name in zip(tokens.tolist(), names(tokens), strict=True):
        genera.setdefault(name, {})[words.ids.item(token)] = token
    only = {name: token for name, found in genera.items() if len(found) == 1 for token in found.values()}
    initials = zip(words.species.tolist(), names(words.species), strict=True)
    return [(initial, only[name]) for initial, name in initials if name in only]
