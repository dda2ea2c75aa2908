"""Which runs of tokens can be a term. A run is given by its first token and its end, which is exclusive."""

import numpy as np

from nutgraf.keyphrases.english import COMPARATIVE, OF
from nutgraf.keyphrases.words import CAPITAL, FINITE, MODIFIER, PARTICIPLE, PROPER, Words
from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Ints, Mask, factorize, find, ranges
from nutgraf.language.lemmas import PhraseKeys

LONGEST = 5  # tokens, unless an abbreviation stands for more


def runs(words: Words) -> tuple[Ints, Ints]:
    """Each run of content words, which may have "of" inside."""
    breaks = ~words.joined
    breaks[:-1] |= ~(words.content | (words.classes & OF > 0)) | (words.classes & COMPARATIVE > 0)
    starts = (words.content & ~words.bound[:-1]).nonzero()[0]
    room = np.minimum(breaks.nonzero()[0][breaks.cumsum()[starts]] - starts, LONGEST)
    firsts, lasts = starts.repeat(room), ranges(starts, room)
    closed = (words.content & ~words.bound[1:])[lasts].nonzero()[0]
    return firsts[closed], lasts[closed] + 1


def with_long_forms(words: Words, keys_of: PhraseKeys, firsts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Add the occurrences of long forms that are no such run, as "Food and Drug Administration" is not."""
    _, long_firsts, long_ends = words.definitions
    size = len(words.joined)
    known, wanted = np.append(firsts * size + ends, size * size), long_firsts * size + long_ends
    is_missing = known[known.searchsorted(wanted)] != wanted
    if not is_missing.any():
        return firsts, ends
    long_firsts, long_ends = long_firsts[is_missing], long_ends[is_missing]
    opens, defines = np.zeros(len(words.lemmas), bool), np.zeros(size, bool)
    opens[words.ids[long_firsts]] = defines[long_firsts] = True
    starts, lengths = (opens[words.ids] & words.used).nonzero()[0], factorize(long_ends - long_firsts)[0]
    starts, stops = starts.repeat(len(lengths)), np.minimum(starts[:, None] + lengths, size - 1).ravel()
    is_same = find(np.sort(keys_of(long_firsts, long_ends)), keys_of(starts, stops))[1]
    is_same &= (count_in(~words.joined, starts + 1, stops) == 0) | defines[starts]
    found = np.sort(np.concatenate([known, (starts * size + stops)[is_same]]), kind="stable")
    found = found[:-1][found[:-1] != found[1:]]
    return found // size, found % size


def is_nominal(words: Words, firsts: Ints, ends: Ints) -> Mask:
    is_foreign = words.content & ((words.tags == FINITE) | (words.tags > MODIFIER))
    nominal: Mask = words.nouns[ends - 1] & (count_in(is_foreign, firsts, ends) == 0)
    return nominal


def is_verb(words: Words) -> Mask:
    """By token. A participle right before a noun is that noun's modifier."""
    modifies = words.joined[1:] & np.append(words.nouns[1:], False)
    found: Mask = (words.tags == FINITE) | ((words.tags == PARTICIPLE) & ~modifies)
    return found & ~words.weak


def is_term(analysis: Analysis, words: Words, firsts: Ints, ends: Ints, counts: Ints) -> Mask:
    lengths, lasts, repeats = ends - firsts, ends - 1, counts > 1
    is_name = (words.capitals[firsts] > 0) & (words.capitals[lasts] > 0)
    is_weak = words.weak[firsts]
    if analysis.language != "en":
        # With no tags to go by, words belong together if they come again.
        is_unspaced = analysis.tokens.ends[firsts] == analysis.tokens.starts[lasts]
        return np.where(lengths == 1, ~is_weak, repeats | ((lengths == 2) & (is_name | is_unspaced)))
    # "Quality of life", "Bank of America", and "cause of death" if it comes again. Never "history of gout".
    links = count_in(words.classes & OF > 0, firsts, ends)
    is_linked = count_in(words.idioms, firsts + 1, ends) > 0
    is_linked |= ~is_weak & (repeats | (is_name & (words.tags[firsts] == PROPER)))
    is_bare = is_weak & words.weak[lasts] & (lengths - words.bound[lasts] == 1)
    is_fit: Mask = (links <= is_linked) & ~is_bare
    return is_fit


def may_be_clause(words: Words, firsts: Ints, ends: Ints) -> Mask:
    """As "biopsy confirmed fibrosis" and "avoiding salt" are, and "cluster randomised trial" is not."""
    after_noun = (words.seams & words.joined)[:-1]
    is_verbal = (words.tags == PARTICIPLE) & ((words.last_letters == ord("g")) | after_noun)
    found: Mask = is_verbal[firsts] | (count_in(words.seams, firsts + 1, ends) > 0)
    return found


def whole_edges(words: Words) -> tuple[Mask, Mask]:
    """By the gap before each token: whether a noun phrase may begin there, and whether one may end."""
    modifies = words.nouns | (words.content & (words.tags == MODIFIER) & (words.classes & COMPARATIVE == 0))
    left = words.joined & ~words.seams
    right = left.copy()
    left[1:] &= modifies
    right[:-1] &= words.nouns
    # A name begins at its capital: "singer David Crosby".
    is_proper = words.tags == PROPER
    in_name = is_proper | ((words.capitals > 0) & words.joined[:-1])
    left[1:-1] &= ~(is_proper & (words.capitals == CAPITAL))[1:] | in_name[:-1]
    idioms = words.idioms
    right |= idioms
    left[1:] |= idioms[:-1]
    # "Lower" stays out of "quality of life".
    left[:-2] |= idioms[2:] & (words.classes[:-1] & COMPARATIVE > 0)
    return ~left, ~right


def count_in(marked: Mask, firsts: Ints, ends: Ints) -> Ints:
    """How many marked places each range holds."""
    before = np.zeros(len(marked) + 1, np.intp)
    marked.cumsum(out=before[1:])
    return before[ends] - before[firsts]
