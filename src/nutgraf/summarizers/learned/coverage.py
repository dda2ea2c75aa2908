"""How many of an abstract's words and word pairs each candidate sentence would add to a summary."""

import numpy as np

from nutgraf.language.arrays import Floats, Ints
from nutgraf.language.bag import Bag
from nutgraf.summarizers.learned.model import Reading, SummaryModel
from nutgraf.summarizers.learned.terms import Terms

_PAIR = 1.5  # what a matched pair is worth, beside a matched word
_PIECE = 2.0  # and each further piece of a word such as "double-blind"


class Coverage:
    """A term with the rate r stands in the abstract with the chance p = 1 - exp(-r).

    Each further time is less likely by the factor 1 - p / r, which keeps the expected count at r.
    """

    def __init__(self, model: SummaryModel, reading: Reading, candidates: Ints) -> None:
        prose = reading.prose
        is_candidate = np.zeros(len(prose), bool)
        is_candidate[candidates] = True
        terms = Terms.of(prose, is_candidate)
        own = is_candidate[terms.sentences]
        counts = Bag.count(terms.sentences[own], terms.ids[own], (len(is_candidate), len(terms.keys)))
        self._bounds = counts.row_bounds()

        rates = model.rates(reading, terms)
        chances = -np.expm1(-rates)
        again = (1 - chances / rates)[counts.columns]
        self._decay = again**counts.values
        self._matches = counts.with_values((1 - self._decay) / (1 - again))
        self._worth = chances * _PAIR
        pieces = prose.words["pieces"] - 1.0
        self._worth[: terms.stems] *= (1 + _PIECE * pieces[terms.tokens]) / _PAIR

    def gains(self) -> Floats:
        """By sentence, given those added so far."""
        return self._matches @ self._worth

    def add(self, sentence: int) -> None:
        entries = slice(self._bounds[sentence], self._bounds[sentence + 1])
        self._worth[self._matches.columns[entries]] *= self._decay[entries]
