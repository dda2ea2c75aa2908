"""Some sentences of an Analysis, with their tokens, numbered from zero."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nutgraf.document import SECTION_KINDS
from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Ints, Keys, pair_keys, ranges
from nutgraf.language.lexicon import NUMBER, STOP
from nutgraf.language.pipeline import tokenize

_SHORT = 450  # tokens: an abstract or a news brief
_KIND_CODES = {kind: code for code, kind in enumerate(SECTION_KINDS)}


@dataclass(frozen=True)
class Prose:
    analysis: Analysis
    sentences: Ints  # their places in the analysis
    lengths: Ints
    firsts: Ints  # where each begins among these tokens
    tokens: Ints | slice  # their places in the analysis
    owners: Ints  # the sentence of each token
    words: NDArray[Any]

    @classmethod
    def of(cls, analysis: Analysis, sentences: Ints | None = None) -> Self:
        """By default, every sentence of the prose."""
        sentences = analysis.sentences.prose.nonzero()[0] if sentences is None else sentences
        lengths = analysis.sentences.lengths[sentences]
        owners = np.arange(len(sentences)).repeat(lengths)
        words = analysis.tokens.words
        if len(owners) == len(words):
            return cls(analysis, sentences, lengths, lengths.cumsum() - lengths, slice(None), owners, words)
        tokens = ranges(analysis.first_tokens[sentences], lengths)
        return cls(analysis, sentences, lengths, lengths.cumsum() - lengths, tokens, owners, words.take(tokens))

    def __len__(self) -> int:
        return len(self.sentences)

    @property
    def is_short(self) -> bool:
        return len(self.owners) <= _SHORT and not self.analysis.parts

    @cached_property
    def typicality(self) -> Floats:
        """For each sentence, the mean log frequency in this prose of its content words."""
        terms, is_content = self.analysis.terms[self.tokens], self.words["flags"] & (STOP | NUMBER) == 0
        counts = np.bincount(terms, is_content)
        frequencies = np.log1p(counts * (1000 / max(counts.sum(), 1)))[terms] * is_content
        means: Floats = np.add.reduceat(frequencies, self.firsts) / (np.add.reduceat(is_content, self.firsts) + 0.1)
        return means

    @cached_property
    def title_grams(self) -> Keys:
        return self._grams(part.document.title for part in self.analysis.parts or [self.analysis])

    @cached_property
    def heading_grams(self) -> Keys:
        parts = self.analysis.parts or [self.analysis]
        return self._grams(section.title for part in parts for section in part.document.sections)

    def _grams(self, lines: Iterable[str]) -> Keys:
        """The sorted keys of the stems and pairs in these lines."""
        text = " ".join(lines).strip()
        stems = tokenize(text, self.analysis.language).stems if text else np.empty(0, np.uint64)
        return np.sort(np.concatenate([stems, pair_keys(stems[:-1], stems[1:])]))

    def by_part(self) -> Iterator["Prose"]:
        """The prose of each document of a set."""
        start = 0
        for part in self.analysis.parts:
            end = start + len(part.sentences)
            yield Prose.of(part.keeping(self.analysis.sentences.prose[start:end]))
            start = end

    def kinds(self) -> Ints:
        """Each sentence's section kind, as a place in `SECTION_KINDS`."""
        if not (self.analysis.parts or self.analysis.document.sections):
            return np.zeros(len(self), np.intp)
        by_part = [
            np.array([*(_KIND_CODES[each.kind] for each in part.document.sections), 0])[part.sentences.sections]
            for part in self.analysis.parts or [self.analysis]
        ]
        return np.concatenate(by_part)[self.sentences]
