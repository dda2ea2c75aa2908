"""The inputs of the term networks, which predict how often a stem or a pair of stems would stand in an abstract."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.arrays import Floats, Ints, Keys, Mask, factorize, find, is_among, pair_keys
from nutgraf.language.lexicon import ALL_CAPS, INNER_CAPS
from nutgraf.summarizers.learned.cues import ARTICLE, CITES, SECTION
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.learned.sentences import WORD_FLAGS

_IS_STOP_WORD = 17  # the row of `term_inputs` that follows the sums, peaks and company


@dataclass(frozen=True)
class Priors:
    """For common stems and pairs: in how many bodies each stood, and in how many of their abstracts too."""

    keys: NDArray[np.uint32]  # sorted
    counts: NDArray[np.uint16]  # (bodies, abstracts) for each

    def __call__(self, keys: Keys) -> NDArray[np.uint16]:
        # A large table is searched much faster in order.
        distinct, places = factorize(short_keys(keys))
        rows, found = find(self.keys, distinct)
        counts: NDArray[np.uint16] = self.counts.take(rows[places], axis=0).T * found[places]
        return counts


def short_keys(keys: Keys) -> NDArray[np.uint32]:
    return (keys >> np.uint64(32)).astype(np.uint32)


@dataclass(frozen=True)
class Terms:
    """The stems, and after them the pairs, of some candidate sentences, with every occurrence in the prose."""

    keys: Keys
    stems: int  # how many of the keys are single stems
    halves: Ints  # for each pair, its two stems
    tokens: Ints  # for each stem, a token that has it
    ids: Ints  # for each occurrence
    sentences: Ints  # for each occurrence

    @classmethod
    def of(cls, prose: Prose, candidates: Mask) -> Self:
        analysis = prose.analysis
        stems, size = analysis.terms[prose.tokens], len(analysis.term_keys)
        lefts = (prose.owners[1:] == prose.owners[:-1]).nonzero()[0]
        pairs, pair_ids = factorize(stems[lefts] * size + stems[lefts + 1])
        ids = np.concatenate([stems, pair_ids + size])
        sentences = np.concatenate([prose.owners, prose.owners[lefts]])

        wanted = np.zeros(size + len(pairs), bool)
        wanted[ids[candidates[sentences]]] = True
        renumbered, kept = wanted.cumsum() - 1, wanted[ids].nonzero()[0]
        halves = np.array(np.divmod(pairs[wanted[size:]], size))
        keys = analysis.term_keys[wanted[:size]]
        tokens = np.empty(size, np.intp)
        tokens[stems] = np.arange(len(stems))
        return cls(
            np.concatenate([keys, pair_keys(*analysis.term_keys[halves])]),
            len(keys),
            renumbered[halves],
            tokens[wanted[:size]],
            renumbered[ids[kept]],
            sentences[kept],
        )


def term_inputs(
    prose: Prose, terms: Terms, cues: Floats, predicted: Floats, priors: NDArray[np.integer]
) -> NDArray[np.float32]:
    """One column a term. `predicted` has a row a sentence: its salience, then its fit to each part of a brief."""
    size, count = len(terms.keys), len(prose)
    fits = np.maximum(predicted.T, 0, dtype=float)
    places = np.arange(count) / count
    # Counts in a book are scaled down to those of a long article.
    scale = min(600 / count, 1.0)
    by_sentence = np.concatenate(
        [np.maximum(cues.T[SECTION], 0), np.maximum(cues.T[[CITES]], 0), fits**2 * 10, fits[:1] ** 4 * 100]
    )
    sums = [np.bincount(terms.ids, weights, size) for weights in (None, *by_sentence.take(terms.sentences, axis=1))]
    # A sentence that is salient for its commonplaces says little for its rarer terms.
    typicality = (prose.typicality - prose.typicality.mean())[terms.sentences]
    weights = (fits[0] ** 4 + 1e-6)[terms.sentences]
    company = [
        np.bincount(terms.ids, typicality, size) / sums[0],
        np.bincount(terms.ids, typicality * weights, size) / np.bincount(terms.ids, weights, size),
    ]
    peaks = np.zeros((3, size))
    for peak, values in zip(peaks, (fits[0], places, 1 - places), strict=True):
        np.maximum.at(peak, terms.ids, values[terms.sentences])

    words = prose.words.take(terms.tokens)
    named = np.array([is_among(terms.keys, grams) for grams in (prose.title_grams, prose.heading_grams)])
    traits = np.concatenate(
        [words["flags"] & WORD_FLAGS > 0, [named[0, : terms.stems], words["pieces"] > 1], _defining(prose, terms)],
        dtype=np.float32,
    )
    bodies, abstracts = priors.astype(np.float32)
    constant = [
        np.log(len(prose.owners) * scale),
        cues[:, ARTICLE].mean(),
        len(prose.title_grams) > 0,
        len(prose.heading_grams) > 0,
        *fits.max(axis=1),
    ]
    return np.concatenate(
        [
            np.log(np.array(sums, np.float32) * scale + 0.1),
            peaks,
            company,
            np.concatenate([traits, traits[:, terms.halves[0]] + traits[:, terms.halves[1]]], axis=1),
            named,
            np.log([bodies + 1, (abstracts + 0.15) / (bodies + 3)]),
            np.array(constant)[:, None].repeat(size, axis=1),
        ],
        dtype=np.float32,
    )


def _defining(prose: Prose, terms: Terms) -> Mask:
    """Which stems are ever an abbreviation in brackets, and which stand just before one."""
    stems = prose.analysis.terms[prose.tokens]
    opens = prose.analysis.tokens.marks[prose.tokens] == ord("(")
    short = (opens & (prose.words["flags"] & (ALL_CAPS | INNER_CAPS) > 0)).nonzero()[0]
    found = np.zeros((3, len(prose.analysis.term_keys)), bool)
    for back, row in enumerate(found):
        row[stems[np.maximum(short - back, 0)]] = True
    return found[:, stems[terms.tokens]]


def pair_inputs(inputs: Floats, terms: Terms, stem_rates: Floats) -> NDArray[np.float32]:
    """A pair's own inputs, and for each of its stems the count, being a stop word and the predicted log rate."""
    of_stems = np.array([inputs[0, : terms.stems], inputs[_IS_STOP_WORD, : terms.stems], stem_rates])
    halves = of_stems.take(terms.halves, axis=1).reshape(6, -1)
    return np.concatenate([inputs[:, terms.stems :], halves], dtype=np.float32)
