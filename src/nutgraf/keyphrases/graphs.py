"""The graph of words that stand near one another, which `textrank` and `pagerank` both rank."""

import numpy as np

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.language.arrays import Floats, Ints, Mask
from nutgraf.language.bag import Bag
from nutgraf.language.tagger import Tag, is_tagged


def graph_words(candidates: Candidates) -> Mask:
    verbs = (Tag.VERB, Tag.PARTICIPLE) if candidates.is_verb.any() else ()
    words = candidates.words
    return words.content & is_tagged(words.tags, Tag.NOUN, Tag.PROPER_NOUN, Tag.ADJECTIVE, *verbs)


def counted(ids: Ints, tokens: Mask) -> Floats:
    return np.bincount(ids, tokens).astype(float, copy=False)


def cooccurrence(ids: Ints, nodes: Mask, sentences: Ints, window: int) -> Bag:
    """How often two different words stand within `window` tokens of one sentence."""
    left, right = [], []
    for step in range(1, window):
        is_pair = nodes[:-step] & nodes[step:] & (sentences[:-step] == sentences[step:])
        places = (is_pair & (ids[:-step] != ids[step:])).nonzero()[0]
        left.append(ids[places])
        right.append(ids[places + step])
    size = int(ids.max()) + 1
    return Bag.count(np.concatenate(left + right), np.concatenate(right + left), (size, size))
