"""Parts of speech, from a linear model over hashed features of each word and its neighbours."""

from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.arrays import Ints, Keys, Mask, buckets, pair_keys
from nutgraf.language.lexicon import NUMBER, STOP
from nutgraf.language.tokens import Tokens
from nutgraf.models import store

VERSION = 1
BITS = 17
_TOKENS_AT_ONCE = 2048
_ALL = slice(None)
_REACH = 2  # of the neighbours that a tag depends on
_ENDINGS = np.array([[(1 << 8 * size) - 1] for size in (2, 3, 4, 5)], np.uint64)
_SALTS = np.arange(17, dtype=np.uint64)[:, None] << np.uint64(42)  # one for each feature
_AROUND = np.arange(-_REACH, _REACH + 1)[:, None]


class Tag(IntEnum):
    NOUN = 0
    PROPER_NOUN = 1
    VERB = 2
    PARTICIPLE = 3  # "-ed" and "-ing" forms that are not the main verb alone
    ADJECTIVE = 4
    ADVERB = 5
    NUMBER = 6
    OTHER = 7


def is_tagged(tags: NDArray[np.uint8], *wanted: Tag) -> Mask:
    table = np.zeros(len(Tag), bool)
    table[list(wanted)] = True
    return table.take(tags)


def tag(tokens: Tokens, sentence_lengths: Ints, language: str, wanted: Ints | slice = _ALL) -> NDArray[np.uint8]:
    """The tags of the `wanted` tokens. Outside English, every content word counts as a noun."""
    if language != "en":
        guess = np.where(tokens.flagged(STOP), Tag.OTHER, Tag.NOUN)
        return np.where(tokens.flagged(NUMBER), Tag.NUMBER, guess).astype(np.uint8)[wanted]
    facts, places = _facts(tokens, sentence_lengths)
    places = places[wanted]
    tags = np.empty(len(places), np.uint8)
    for start in range(0, len(tags), _TOKENS_AT_ONCE):
        weights = _weights().take(_rows(facts, places[start : start + _TOKENS_AT_ONCE]))
        scores = weights.view(np.int8).sum(axis=0, dtype=np.int16).reshape(-1, len(Tag))
        tags[start : start + len(scores)] = scores.argmax(axis=1)
    return tags


def features(tokens: Tokens, sentence_lengths: Ints) -> NDArray[np.int32]:
    """A row of the weight table for each (feature, token)."""
    return _rows(*_facts(tokens, sentence_lengths)).astype(np.int32)


def _facts(tokens: Tokens, sentence_lengths: Ints) -> tuple[Keys, Ints]:
    """A column for each token, with empty ones between sentences to stand for their edges, and each token's place."""
    gaps = np.arange(_REACH, _REACH * (len(sentence_lengths) + 1), _REACH)
    places = np.arange(len(tokens)) + gaps.repeat(sentence_lengths)
    facts = np.zeros((5, len(tokens) + _REACH * (len(sentence_lengths) + 1)), np.uint64)
    word, suffix, prefix, shape, kind = facts
    words, flags, marks = tokens.words, tokens.words["flags"].astype(np.uint64), tokens.marks.copy()
    marks[(sentence_lengths.cumsum() - sentence_lengths)[sentence_lengths > 0]] = 1
    word[places], suffix[places], prefix[places] = words["lower"], words["suffix"], words["prefix"]
    shape[places] = flags << 32 | marks
    # An open-class word is known to its neighbours by its ending, which generalizes.
    kind[:] = pair_keys(np.where(shape & (STOP << 32), word, suffix & _ENDINGS[0]), shape)
    return facts, places


def _rows(facts: Keys, places: Ints) -> Ints:
    around = places + _AROUND
    words, suffixes, shapes = (facts[row].take(around[1:-1]) for row in (0, 1, 3))
    (word_before, word, word_after), (_, shape, shape_after) = words, shapes
    far_before, before, kind, after, far_after = facts[4].take(around)
    ending_before, _, ending_after = suffixes & _ENDINGS[1]
    keys = np.array(
        [
            word,
            *suffixes[1] & _ENDINGS,
            facts[2].take(places),
            pair_keys(shape, shape_after),
            word_before,
            word_after,
            far_before,
            far_after,
            *pair_keys(
                np.array([ending_before, ending_after, before, word, before, kind]),
                np.array([shape, shape_after, word, after, kind, after]),
            ),
        ]
    )
    keys += _SALTS
    return buckets(keys, BITS)


@cache
def _weights() -> NDArray[np.uint64]:
    """A row's eight bytes, one for each tag, as a single number, which is quicker to fetch."""
    return store.load(store.shipped("tagger"), "tagger", VERSION)["weights"].ravel().view(np.uint64)
