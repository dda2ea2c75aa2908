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
_TOKENS_AT_ONCE = 4096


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
    rows = features(tokens, sentence_lengths)
    tags = np.empty(len(tokens), np.uint8)
    for start in range(0, len(tokens), _TOKENS_AT_ONCE):
        block = slice(start, start + _TOKENS_AT_ONCE)
        tags[block] = _weights().take(rows[:, block], axis=0).sum(axis=0, dtype=np.int16).argmax(axis=1)
    return tags


def features(tokens: Tokens, sentence_lengths: Ints) -> NDArray[np.int32]:
    """A row of the weight table for each (feature, token)."""
    words = tokens.words
    # Two empty places between sentences stand for their edges.
    places = np.arange(len(tokens)) + 2 * np.arange(1, len(sentence_lengths) + 1).repeat(sentence_lengths)
    padded = np.zeros((4, len(tokens) + 2 * len(sentence_lengths) + 2), np.uint64)
    padded[:, places] = words["lower"], words["suffix"], words["flags"], tokens.marks
    padded[3, places[(sentence_lengths.cumsum() - sentence_lengths)[sentence_lengths > 0]]] = 1
    word, suffix, flags, mark = padded
    shape = flags << np.uint64(32) | mark
    ending = suffix & np.uint64(0xFFFFFF)
    # An open-class word is known to its neighbours by its ending, which generalizes.
    kind = pair_keys(np.where(flags & STOP, word, suffix & 0xFFFF), shape)

    def at(values: Keys, step: int = 0) -> Keys:
        return values[2 + step : len(values) - 2 + step]

    prefix = np.zeros_like(word)
    prefix[places] = words["prefix"]
    columns = (
        at(word),
        at(suffix) & 0xFFFF,
        at(ending),
        at(suffix) & 0xFFFFFFFF,
        at(suffix) & 0xFFFFFFFFFF,
        at(prefix),
        pair_keys(at(shape), at(shape, 1)),
        at(word, -1),
        at(word, 1),
        at(kind, -2),
        at(kind, 2),
        pair_keys(at(ending, -1), at(shape)),
        pair_keys(at(ending, 1), at(shape, 1)),
        pair_keys(at(kind, -1), at(word)),
        pair_keys(at(word), at(kind, 1)),
        pair_keys(at(kind, -1), at(kind)),
        pair_keys(at(kind), at(kind, 1)),
    )
    rows = np.empty((len(columns), len(tokens)), np.int32)
    for number, column in enumerate(columns):
        rows[number] = buckets(column + (number << 42), BITS)[places - 2]
    return rows


@cache
def _weights() -> NDArray[np.int8]:
    return store.load(store.shipped("tagger"), "tagger", VERSION)["weights"]
