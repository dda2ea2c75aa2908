"""Concepts: the words of a text, with synonyms and hyponyms merged (Patel, Parikh and Joshi)."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Ints, Mask, factorize, first_places, ranges
from nutgraf.language.lemmas import lemma_keys
from nutgraf.language.tagger import Tag
from nutgraf.language.wordnet import ADJECTIVE, SENSES, verb_keys, wordnet

SYNONYM, HYPERNYM = 1.0, 0.5
ALIKE = 0.5
BLOCK = 400  # sentences that are compared with one another: a whole paper


def find_concepts(analysis: Analysis, content: Mask) -> Ints:
    """For each term, the term that heads its concept: the commonest that it was found to merge with."""
    heads = np.arange(len(analysis.term_keys))
    if analysis.language != "en" or not content.any():
        return heads
    senses = term_senses(analysis)
    terms, sentences = analysis.terms[content], analysis.sentence_of_token[content]
    bounds = sentences.searchsorted(np.arange(0, len(analysis.sentences) + BLOCK, BLOCK)).tolist()
    blocks = (slice(start, end) for start, end in pairwise(bounds) if start < end)
    pairs = {pair for block in blocks for pair in _mergeable(terms[block], sentences[block], senses)}

    # Every word is related to its head directly: chains of hyponyms would end in one concept for everything.
    counts = np.bincount(terms, minlength=len(heads))
    ranks = np.lexsort((first_places(terms, len(heads)), -counts)).argsort().tolist()
    for head, word in sorted(pairs, key=lambda pair: (ranks[pair[0]], ranks[pair[1]])):
        if ranks[head] < ranks[word] and heads[head] == head and heads[word] == word:
            heads[word] = head
    return heads


def term_senses(analysis: Analysis) -> NDArray[np.int32]:
    """The commonest senses of each term: as a verb or as a noun, by how it is mostly tagged."""
    terms, tags = analysis.terms, analysis.tags
    nouns = np.flatnonzero(tags <= Tag.PROPER_NOUN)
    noun_counts = np.bincount(terms[nouns], minlength=len(analysis.term_keys))
    verb_counts = np.bincount(terms, (tags == Tag.VERB) | (tags == Tag.PARTICIPLE))
    lemmas = lemma_keys(analysis.tokens, analysis.document.text, "en")
    nouns_first = np.append(nouns, np.arange(len(terms)))
    examples = nouns_first[first_places(terms[nouns_first], len(noun_counts))]
    keys = np.where(verb_counts > noun_counts, verb_keys(analysis.term_keys), lemmas[examples])
    # A word tagged as neither is taken for a noun only if it can be no adjective.
    counts_as_one = (noun_counts + verb_counts > 0) | (wordnet().usage(keys) & ADJECTIVE == 0)
    senses: NDArray[np.int32] = wordnet().senses_of(keys) * counts_as_one[:, None]
    return senses


def _mergeable(terms: Ints, sentences: Ints, senses: NDArray[np.int32]) -> Iterator[tuple[int, int]]:
    """The related terms, both ways round, that face each other in two sentences alike by soft cosine."""
    present, columns = factorize(terms)
    left, right, likeness = _related(senses[present])
    rows = sentences - sentences[0]
    size = int(rows[-1]) + 1
    # A word that stands once and has no relative adds to its own sentence's length and to nothing else.
    matters = np.bincount(columns) > 1
    matters[left] = True
    place, kept = matters.cumsum() - 1, matters[columns]
    counts = np.zeros((int(matters.sum()), size), np.float32)
    np.add.at(counts.ravel(), place[columns[kept]] * size + rows[kept], np.float32(1))
    spread = counts.copy()
    left_rows, right_rows = place[left], place[right]
    pair, sentence = counts[right_rows].nonzero()
    shares = likeness[pair] * counts[right_rows[pair], sentence]
    np.add.at(spread.ravel(), left_rows[pair] * size + sentence, shares.astype(np.float32))

    products = counts.T @ spread
    squares = (products.diagonal() + np.bincount(rows, ~kept, size)).astype(np.float32)
    alike = products * products > ALIKE**2 * squares[:, None] * squares
    np.fill_diagonal(alike, False)
    paired = np.flatnonzero(alike.any(axis=1))
    inside = counts[:, paired]
    facing = inside[left_rows] @ alike[np.ix_(paired, paired)].astype(np.float32) * inside[right_rows]
    merges = facing.any(axis=1)
    return zip(present[left[merges]].tolist(), present[right[merges]].tolist(), strict=True)


def _related(senses: NDArray[np.int32]) -> tuple[Ints, Ints, Floats]:
    """Each ordered pair of different words that WordNet relates, and how alike they are."""
    size, flat = len(senses), senses.ravel()
    known = flat.nonzero()[0]
    known = known[flat[known].argsort()]
    synsets, words = flat[known], known // SENSES
    # Look up each sense, and then each of its hypernyms, among the senses.
    wanted = np.append(synsets, wordnet().hypernyms[synsets].T)
    starts = synsets.searchsorted(wanted)
    matches = synsets.searchsorted(wanted, "right") - starts
    asking = np.arange(len(wanted)).repeat(matches)
    left, right = np.tile(words, 1 + SENSES)[asking], words[ranges(starts, matches)]
    differ = left != right
    left, right, is_synonym = left[differ], right[differ], asking[differ] < len(synsets)
    pairs, places = factorize(np.append(left * size + right, right * size + left))
    likeness = np.full(len(pairs), HYPERNYM)
    likeness[places[: len(left)][is_synonym]] = SYNONYM
    return pairs // size, pairs % size, likeness
