"""The one filler: it keeps to the budget, restores order, and never takes the same sentence twice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Ints
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.summary import Role

# Less than this share of the words is not worth filling with whatever happens to be short enough.
_SLACK = 0.02


@dataclass(frozen=True)
class Selection:
    chosen: list[int]  # sentences, in document order
    scores: Floats  # for every sentence
    cut_at: int | None = None  # where the one chosen sentence ends, when none fitted whole
    roles: Sequence[Role] = ()  # of the chosen, where the method has worked them out anyway


Summarizer = Callable[[Analysis, Budget], Selection]
Scorer = Callable[[Analysis], Floats]


class Filler:
    def __init__(self, analysis: Analysis, budget: Budget) -> None:
        self._analysis, self._budget = analysis, budget
        self._taken: dict[str, int] = {}
        self._words: list[int] = analysis.sentences.words.tolist()
        self._slack = min(_SLACK * budget.words, 5) if budget.words < sum(self._words) / 2 else 0
        self.words_left, self.sentences_left = budget.words, budget.sentences

    @property
    def is_full(self) -> bool:
        return self.words_left <= self._slack or not self.sentences_left

    def fits(self, sentence: int) -> bool:
        return self._words[sentence] <= self.words_left and self.sentences_left > 0

    def take(self, sentence: int) -> bool:
        """Add a sentence that fits, unless its words are there already."""
        spans = self._analysis.sentences
        text = self._analysis.display(spans.starts.item(sentence), spans.ends.item(sentence)).lower()
        if text in self._taken:
            return False
        self._taken[text] = sentence
        self.words_left -= self._words[sentence]
        self.sentences_left -= 1
        return True

    def offer(self, sentences: Iterable[int]) -> None:
        """Take, in this order, each sentence that still fits."""
        for sentence in sentences:
            if self.is_full:
                return
            if self.fits(sentence):
                self.take(sentence)

    def finish(self, scores: Floats) -> Selection:
        """The selection so far or, if that is empty, the best sentence, cut at a word."""
        if self._taken or not self._analysis.sentences.prose.any():
            return Selection(sorted(self._taken.values()), scores)
        best = int(ranked(self._analysis, scores)[0])
        if self._words[best] <= max(self._budget.uncut, self._budget.words):
            return Selection([best], scores)
        start, word_starts = self._analysis.sentences.starts[best], self._analysis.word_starts
        first_left_out = word_starts[word_starts.searchsorted(start, "right") + int(self._budget.words) - 1]
        return Selection([best], scores, int(start) + len(self._analysis.document.text[start:first_left_out].rstrip()))


def ranked(analysis: Analysis, scores: Floats) -> Ints:
    """The prose sentences, best first. Ties, to single precision, go to the earlier position."""
    order = (-scores).astype(np.float32).argsort(kind="stable")
    return order[analysis.sentences.prose[order]]


def fill(analysis: Analysis, budget: Budget, scores: Floats) -> Selection:
    filler = Filler(analysis, budget)
    filler.offer(ranked(analysis, scores).tolist())
    return filler.finish(scores)


def by_score(scorer: Scorer) -> Summarizer:
    return lambda analysis, budget: fill(analysis, budget, scorer(analysis))
