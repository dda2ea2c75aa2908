"""WordNet 3.0 as a table: what a word can be, its commonest senses, and their hypernyms."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple
from zlib import decompress

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.arrays import Keys, find
from nutgraf.language.lemmas import PhraseKeys, lemma_keys
from nutgraf.language.pipeline import tokenize
from nutgraf.models import store

VERSION = 1
SENSES = 2  # of each word, and hypernyms of each sense
# The bits of `usages`. A part of speech that WordNet's tagged texts almost never show is left out.
NOUN, VERB, ADJECTIVE, ADVERB, SINGULAR_IN_S = (1 << bit for bit in range(5))
_AS_VERB = np.uint64(0x5BD1E995)


class Synset(NamedTuple):
    name: str  # as NLTK writes it: "dog.n.01"
    is_instance: bool  # one thing, such as Paris, and not a kind of thing


@dataclass(frozen=True)
class WordNet:
    """Synset 0 stands for none."""

    keys: Keys  # sorted: the key of each lemma and phrase, and `verb_keys` of each verb
    usages: NDArray[np.uint8]
    senses: NDArray[np.int32]
    hypernyms: NDArray[np.int32]  # by synset
    instances: NDArray[np.bool_]
    packed_names: NDArray[np.uint8]

    def usage(self, keys: Keys) -> NDArray[np.uint8]:
        rows, found = find(self.keys, keys)
        usages: NDArray[np.uint8] = self.usages[rows] * found
        return usages

    def senses_of(self, keys: Keys) -> NDArray[np.int32]:
        rows, found = find(self.keys, keys)
        senses: NDArray[np.int32] = self.senses[rows] * found[:, None]
        return senses

    def lineage(self, phrase: str, is_verb: bool = False) -> tuple[bool, list[Synset]]:
        """Whether all of it is known, and the synsets from its longest known head up to the root."""
        for text in (phrase, phrase.partition(" of ")[0]):
            tokens = tokenize(text, "en")
            keys = verb_keys(tokens.stems) if is_verb else lemma_keys(tokens, text, "en")
            firsts = np.arange(1 if " of " in text else len(keys))
            senses = self.senses_of(PhraseKeys(keys)(firsts, np.full_like(firsts, len(keys))))[:, 0]
            if senses.any():
                chain = [int(senses[senses > 0][0])]
                # A few verbs are their own ancestors.
                while (above := int(self.hypernyms[chain[-1], 0])) and above not in chain:
                    chain.append(above)
                synsets = [Synset(self._names[each], bool(self.instances[each])) for each in chain]
                return text == phrase and bool(senses[0]), synsets
        return False, []

    @cached_property
    def _names(self) -> list[str]:
        return decompress(self.packed_names.tobytes()).decode().split("\n")


def verb_keys(stems: Keys) -> Keys:
    """A verb is known by its stem, apart from any noun."""
    return stems ^ _AS_VERB


@cache
def wordnet() -> WordNet:
    return WordNet(**store.load(store.shipped("wordnet"), "wordnet", VERSION))
