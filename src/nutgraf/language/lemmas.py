"""Keys that merge a noun's inflections and nothing else. A stem also merges "prostate" with "prostatitis"."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from nutgraf.language.arrays import Ints, Keys
from nutgraf.language.lexicon import ALL_CAPS, INNER_CAPS, key_of, lexicon
from nutgraf.language.pipeline import tokenize
from nutgraf.language.tokens import Tokens

_IRREGULAR = dict(
    pair.split(":")
    for pair in """children:child women:woman men:man mice:mouse lice:louse feet:foot teeth:tooth geese:goose
    calves:calf leaves:leaf wives:wife wolves:wolf knives:knife bacteria:bacterium mycobacteria:mycobacterium
    fungi:fungus nuclei:nucleus stimuli:stimulus loci:locus foci:focus emboli:embolus thrombi:thrombus
    larvae:larva vertebrae:vertebra algae:alga criteria:criterion phenomena:phenomenon taxa:taxon
    mitochondria:mitochondrion ganglia:ganglion spectra:spectrum genera:genus indices:index matrices:matrix
    vertices:vertex cortices:cortex analyses:analysis meta-analyses:meta-analysis diagnoses:diagnosis
    metastases:metastasis hypotheses:hypothesis prostheses:prosthesis crises:crisis stenoses:stenosis
    thromboses:thrombosis psychoses:psychosis anastomoses:anastomosis testes:testis gases:gas buses:bus
    """.split()
)
_IN_ENDINGS = b"seiy'"
_LOW_BITS = np.uint64(0xFFFF)
_MAY_BE_IRREGULAR = np.zeros(1 << 16, bool)
_MAY_BE_IRREGULAR[[key_of(plural) & 0xFFFF for plural in _IRREGULAR]] = True
# By a word's last two bytes: how many of them can be part of an inflection.
_INFLECTS = np.zeros(256, np.uint8)
_INFLECTS[list(_IN_ENDINGS)] = 1
_ENDING = (_INFLECTS * (1 + _INFLECTS[:, None])).ravel()
_POWER = np.uint64(0x9E3779B97F4A7C15)
_INVERSE = np.uint64(pow(int(_POWER), -1, 1 << 64))


def lemma_keys(tokens: Tokens, text: str, language: str) -> Keys:
    """One key for each token: its stem's, told apart in English by its length before any plural ending."""
    if language != "en":
        return tokens.stems.copy()
    words = tokens.words
    stems, suffixes, lengths = words["stem"].copy(), words["suffix"].copy(), words["length"].copy()
    flags = words["flags"].copy()
    is_acronym_plural = (suffixes.astype(np.uint8) == ord("s")) & (flags & INNER_CAPS > 0)
    odd = (is_acronym_plural | _MAY_BE_IRREGULAR[(tokens.lowers & _LOW_BITS).view(np.intp)]).nonzero()[0]
    if len(odd):
        ends = tokens.ends[odd] - is_acronym_plural[odd]
        forms = (text[start:end] for start, end in zip(tokens.starts[odd].tolist(), ends.tolist(), strict=True))
        singular = lexicon("en").describe(_IRREGULAR.get(form.lower(), form.rstrip("'’")) for form in forms)
        stems[odd], suffixes[odd], lengths[odd] = singular["stem"], singular["suffix"], singular["length"]
        flags[odd] = singular["flags"]
    last, before = _ENDING.take(suffixes.view("<u2").reshape(-1, 4).T[:2])
    ending = last + (last >> 1) * before
    # "AIDS" is no plural of "aid".
    ending[(suffixes.astype(np.uint8) == ord("s")) & (lengths < 5) & (flags & ALL_CAPS > 0)] = 0
    keys: Keys = stems + (lengths - ending)
    return keys


def lemma_key(word: str, language: str) -> int:
    """The same key for one word, where arrays would cost a hundred times as much."""
    if language != "en":
        return int.from_bytes(lexicon(language)[word][:8], "little")
    if word[-1] in "sS" and word[1:] != word[1:].lower() and not word.isupper():
        word = word[:-1].rstrip("'’")
    word = _IRREGULAR.get(word.lower(), word)
    last = word[-4:].lower().replace("’", "'").encode()
    is_acronym = 1 < len(word) < 5 and word[-1] == "S" and word.isupper()
    ending = 0 if is_acronym else len(last) - len(last.rstrip(_IN_ENDINGS))
    return int.from_bytes(lexicon(language)[word][:8], "little") + len(word) - ending


def split_lemmas(phrases: Sequence[str], language: str) -> tuple[Keys, Ints]:
    """The lemma keys of many phrases. Those of phrase i run from `bounds[i]` to `bounds[i + 1]`."""
    text = "\n".join(phrases)
    tokens = tokenize(text, language)
    bounds = tokens.starts.searchsorted([0, *accumulate(len(phrase) + 1 for phrase in phrases)])
    return lemma_keys(tokens, text, language), bounds


def phrase_keys(lemmas: Keys, bounds: Ints) -> Keys:
    """The key of each phrase from `split_lemmas` that has a word."""
    bounds = np.unique(bounds)
    return PhraseKeys(lemmas)(bounds[:-1], bounds[1:])


@lru_cache(4)
def _powers(bits: int) -> Keys:
    powers = np.empty((2, 1 << bits), np.uint64)
    powers[0], powers[1] = _POWER, _INVERSE
    return powers.cumprod(axis=1)


class PhraseKeys:
    """The key of any run of words, in constant time. A one-word phrase has its word's key."""

    def __init__(self, keys: Keys, widths: Ints | None = None) -> None:
        """With `widths`, each key is itself that of a phrase of so many words."""
        places = slice(len(keys)) if widths is None else widths.cumsum() - widths
        powers, inverses = _powers((len(keys) if widths is None else int(widths.sum())).bit_length())
        forward, self._backward = powers[places], inverses[places]
        self._sums = np.zeros(len(keys) + 1, np.uint64)
        (keys * forward).cumsum(out=self._sums[1:])

    def __call__(self, firsts: Ints, ends: Ints) -> Keys:
        keys: Keys = (self._sums[ends] - self._sums[firsts]) * self._backward[firsts]
        return keys
