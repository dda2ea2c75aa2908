"""Take sentences one by one, each for what it adds to those already taken."""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import islice
from math import inf, sqrt

import numpy as np

from nutgraf.language.arrays import Floats, Ints
from nutgraf.language.lexicon import STOP
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.learned.coverage import Coverage
from nutgraf.summarizers.learned.model import Reading
from nutgraf.summarizers.learned.vetting import Vetting
from nutgraf.summarizers.selection import Filler

# Worth is in expected matches with an abstract. The weights were set on texts held out from the training data.
_AGAIN = np.array([0.0, 0.0, 0.6, 0.0])  # the share of each part's worth that is left once it is given
_BLEMISH = 0.25
_REPETITION = 0.4  # for each word, times the overlap past `_ALIKE`
_ALIKE, _THE_SAME = 0.35, 0.7
# How far shared words mean the same claim, by the two roles. An aim and its answer share words, and so do two results
# with different numbers, but a study has only one aim.
_SAMENESS = (
    (1.2, 0.9, 0.8, 0.8, 1.0),  # background
    (0.9, 2.5, 1.15, 0.7, 0.7),  # aim
    (0.8, 1.15, 1.5, 0.8, 0.8),  # methods
    (0.8, 0.7, 0.8, 1.15, 1.25),  # results
    (1.0, 0.7, 0.8, 1.25, 1.9),  # conclusion
)
_OVERHEAD = 5  # words added to each sentence's cost, so that scraps do not win
_REMEMBERED = 40  # a long summary is checked for repeats against its latest sentences only


@dataclass(slots=True)
class _Examined:
    """What is worked out only for a sentence that comes to the top, which most never do."""

    chain: range  # itself, and before it those that it leans on
    terms: set[int]
    repetition: float = 0.0
    compared: int = 0  # with so many of those taken


class Greedy:
    """Sentences are numbered as in the reading's prose."""

    def __init__(
        self, reading: Reading, filler: Filler, merit: Floats, parts: Floats, worth: Floats, shortlist: Ints
    ) -> None:
        """`merit` is for each word of a sentence, and `worth` for its fit to each of the `parts`."""
        prose = reading.prose
        self._filler, self._vetting, self._shortlist = filler, Vetting(reading), shortlist
        self._places: list[int] = prose.sentences.tolist()
        self._bounds: list[int] = [*prose.firsts.tolist(), len(prose.owners)]
        self._roles: list[int] = reading.roles.tolist()
        self._stems = np.where(prose.words["flags"] & STOP, 0, prose.words["stem"])
        self._words: Ints = prose.analysis.sentences.words[prose.sentences]
        # Less the charges known so far, so that a sentence can only be worth less than it seems.
        self._merit: Floats = merit * self._words
        self._parts, self._best_fits = parts, parts.max(axis=0) + 0.05
        self._wanted = worth
        self._examined: dict[int, _Examined] = {}
        self._taken: dict[int, None] = {}  # in order

    def round(self, coverage: Coverage | None, wanted: int) -> bool:
        """Take the chain that is worth most for a word, or `wanted` of them. False if none is left."""
        fitting = self._shortlist[self._words[self._shortlist] <= self._filler.words_left]
        if not len(fitting):
            return False
        adds = self._parts @ self._wanted
        if coverage:
            adds += coverage.gains()
        costs = -(self._merit + adds) / (self._words + _OVERHEAD)
        queue = list(zip(costs[fitting].tolist(), fitting.tolist(), strict=True))
        heapify(queue)
        taken = 0
        while queue and queue[0][0] < inf and taken < wanted:
            last = heappop(queue)[1]
            chain = self._chain(last)
            if (value := self._value(chain, adds)) == -inf:
                continue
            if queue and (-value, last) > queue[0]:
                heappush(queue, (-value, last))
                continue
            taken += 1
            for sentence in chain:
                self._take(sentence, coverage)
        return taken > 0

    def _chain(self, last: int) -> range:
        """The sentence, with those before it that it needs and that are not yet taken."""
        chain = self._examine(last).chain
        return range(max((each + 1 for each in chain if each in self._taken), default=chain.start), chain.stop)

    def _value(self, chain: range, adds: Floats) -> float:
        worth, words = 0.0, 0
        for sentence in chain:
            self._charge_repetition(sentence)
            worth += self._merit.item(sentence) + adds.item(sentence)
            words += self._words.item(sentence)
        fits = 0 < words <= self._filler.words_left and len(chain) <= self._filler.sentences_left
        return worth / (words + _OVERHEAD * len(chain)) if fits else -inf

    def _examine(self, sentence: int) -> _Examined:
        if sentence not in self._examined:
            chain = self._vetting.chain(sentence)
            self._merit[sentence] -= _BLEMISH * self._vetting.fault(sentence) if chain else inf
            terms = set(self._stems[self._bounds[sentence] : self._bounds[sentence + 1]].tolist()) - {0}
            self._examined[sentence] = _Examined(chain, terms)
        return self._examined[sentence]

    def _charge_repetition(self, sentence: int) -> None:
        each = self._examine(sentence)
        for other in islice(reversed(self._taken), min(len(self._taken) - each.compared, _REMEMBERED)):
            said = self._examined[other].terms
            if shared := len(each.terms & said):
                overlap = shared / sqrt(len(each.terms) * min(len(each.terms), len(said)))
                overlap *= _SAMENESS[self._roles[other]][self._roles[sentence]]
                cost = inf if overlap > _THE_SAME else _REPETITION * (overlap - _ALIKE)
                if cost > each.repetition:
                    self._merit[sentence] -= (cost - each.repetition) * self._words.item(sentence)
                    each.repetition = cost
        each.compared = len(self._taken)

    def _take(self, sentence: int, coverage: Coverage | None) -> None:
        self._filler.take(self._places[sentence])
        self._taken[sentence], self._merit[sentence] = None, -inf
        self._wanted = self._wanted * np.maximum(1 - self._parts[sentence] / self._best_fits, _AGAIN)
        if coverage:
            coverage.add(sentence)

    def top_up(self, order: list[int], budget: Budget) -> None:
        """Rather a little short than padded: sentences that read badly come only when much is missing."""
        filler, vetting = self._filler, self._vetting
        for sentence in order:
            if filler.is_full or filler.words_left < 0.12 * budget.words:
                return
            is_new = sentence not in self._examined and filler.fits(self._places[sentence])
            if is_new and not vetting.leans(sentence) and vetting.fault(sentence) < inf:
                filler.take(self._places[sentence])
        # With a count of sentences, both sides are infinite.
        if filler.words_left >= 0.5 * budget.words:
            filler.offer(self._places[sentence] for sentence in order)
