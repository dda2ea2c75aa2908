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
_REACH = 2  # of the neighbours that a tag depends on
_ENDINGS = np.array([[(1 << 8 * size) - 1] for size in (2, 3, 4, 5)], np.uint64)
_SALTS = np.arange(17, dtype=np.uint64)[:, None] << np.uint64(42)  # one for each feature
_NOTHING = np.zeros(1, np.uint64)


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


def tag(tokens: Tokens, sentence_lengths: Ints, language: str) -> NDArray[np.uint8]:
    """Outside English, every content word counts as a noun."""
    if language != "en":
        guess = np.where(tokens.flagged(STOP), Tag.OTHER, Tag.NOUN)
        return np.where(tokens.flagged(NUMBER), Tag.NUMBER, guess).astype(np.uint8)
    facts, places = _facts(tokens, sentence_lengths)
    tags = np.empty(facts.shape[1], np.uint8)
    for start in range(0, len(tags), _TOKENS_AT_ONCE):
        rows = _rows(facts[:, start : start + _TOKENS_AT_ONCE + 2 * _REACH])
        scores = _weights().take(rows, mode="wrap").view(np.int8).sum(axis=0, dtype=np.int16).reshape(-1, len(Tag))
        tags[start : start + len(scores)] = scores.argmax(axis=1)
    return tags[places - _REACH]


def features(tokens: Tokens, sentence_lengths: Ints) -> NDArray[np.int32]:
    """A row of the weight table for each (feature, token)."""
    facts, places = _facts(tokens, sentence_lengths)
    return _rows(facts)[:, places - _REACH].astype(np.int32)


def _facts(tokens: Tokens, sentence_lengths: Ints) -> tuple[Keys, Ints]:
    """A column for each token, with empty ones between sentences to stand for their edges, and each token's place."""
    places = np.arange(len(tokens)) + _REACH * np.arange(1, len(sentence_lengths) + 1).repeat(sentence_lengths)
    facts = np.zeros((5, len(tokens) + _REACH * (len(sentence_lengths) + 1)), np.uint64)
    for row, name in zip(facts, ("lower", "suffix", "prefix", "flags"), strict=False):
        row[places] = tokens.words[name]
    facts[-1][places] = tokens.marks
    facts[-1][places[(sentence_lengths.cumsum() - sentence_lengths)[sentence_lengths > 0]]] = 1
    return facts, places


def _rows(facts: Keys) -> Ints:
    """The features of all columns but the outermost, which are only neighbours."""
    word, suffix, prefix, flags, mark = facts
    shape = flags << 32 | mark
    endings = suffix & _ENDINGS
    # An open-class word is known to its neighbours by its ending, which generalizes.
    kind = pair_keys(np.where(flags & STOP, word, endings[0]), shape)
    # A pair's key is a sum, so each left half is worked out once.
    shape_and, ending_and, kind_and, word_and = pair_keys(np.array([shape, endings[1], kind, word]), _NOTHING)
    here, before, after = slice(2, -2), slice(1, -3), slice(3, -1)
    keys = np.array(
        [
            word[here],
            *endings[:, here],
            prefix[here],
            shape_and[here] + shape[after],
            word[before],
            word[after],
            kind[:-4],
            kind[4:],
            ending_and[before] + shape[here],
            ending_and[after] + shape[after],
            kind_and[before] + word[here],
            word_and[here] + kind[after],
            kind_and[before] + kind[here],
            kind_and[here] + kind[after],
        ]
    )
    keys += _SALTS
    return buckets(keys, BITS)


@cache
def _weights() -> NDArray[np.uint64]:
    """A row's eight bytes, one for each tag, as a single number, which is quicker to fetch."""
    return store.load(store.shipped("tagger"), "tagger", VERSION)["weights"].ravel().view(np.uint64)
