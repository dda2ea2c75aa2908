"""The greedy oracle: how far quoting sentences could go, if the reference were known."""

from collections.abc import Sequence

import numpy as np

from nutgraf.evaluation.rouge import grams, words
from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Ints
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.selection import Filler, Selection


def oracle(analysis: Analysis, reference: str, budget: Budget) -> Selection:
    """Keep taking the sentence that adds most ROUGE-1 and ROUGE-2 F1, until none that fits adds any.

    A sentence's score is the mean of the two F1 that it has alone.
    """
    spans = zip(analysis.sentences.starts.tolist(), analysis.sentences.ends.tolist(), strict=True)
    sentences = [words(analysis.display(start, end)) for start, end in spans]
    orders = [_Overlap(sentences, words(reference), n) for n in (1, 2)]
    filler, free = Filler(analysis, budget), analysis.sentences.prose.copy()
    alone = scores = np.mean([order.f1_with_each() for order in orders], axis=0)
    # Where words are scarce, a long sentence must earn its length.
    cost = np.sqrt(analysis.sentences.words) if budget.words < np.inf else 1
    reached = 0.0
    while filler.sentences_left:
        free &= analysis.sentences.words <= filler.words_left
        gains = (scores - reached) * free
        if not (gains > 0).any():
            break
        best = int((gains / cost).argmax())
        free[best] = False
        if filler.take(best):
            reached = scores[best]
            for order in orders:
                order.add(best)
            scores = np.mean([order.f1_with_each() for order in orders], axis=0)
    return filler.finish(alone)


class _Overlap:
    """The reference's n-grams that the sentences taken so far have matched."""

    def __init__(self, sentences: Sequence[list[str]], reference: list[str], n: int) -> None:
        wanted = grams(reference, n)
        columns = {gram: column for column, gram in enumerate(wanted)}
        counts = [grams(sentence, n) for sentence in sentences]
        cells = [(row, columns[g], each[g]) for row, each in enumerate(counts) for g in each.keys() & columns]
        self._rows, self._columns, self._counts = np.array(cells, np.intp).reshape(-1, 3).T
        self._sizes = np.array([each.total() for each in counts])
        self._unmatched = np.array(list(wanted.values()), np.intp)
        self._matched, self._both_sizes = 0, wanted.total()

    def f1_with_each(self) -> Floats:
        new = np.bincount(self._rows, self._new_matches(), len(self._sizes))
        f1: Floats = 2.0 * (self._matched + new) / np.maximum(self._both_sizes + self._sizes, 1)
        return f1

    def add(self, sentence: int) -> None:
        own = self._rows == sentence
        new = self._new_matches()[own]
        self._unmatched[self._columns[own]] -= new
        self._matched += new.sum()
        self._both_sizes += self._sizes[sentence]

    def _new_matches(self) -> Ints:
        return np.minimum(self._counts, self._unmatched[self._columns])
