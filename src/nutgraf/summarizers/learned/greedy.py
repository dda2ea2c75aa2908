"""Take sentences one by one, each for what it adds to those already taken."""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import inf, sqrt

import numpy as np

from nutgraf.language.arrays import Floats
from nutgraf.language.lexicon import STOP
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.learned.coverage import Coverage
from nutgraf.summarizers.learned.model import Reading
from nutgraf.summarizers.learned.vetting import Vetting
from nutgraf.summarizers.selection import Filler

# Worth is in expected matches with an abstract. The weights were set on texts held out from the training data.
_PART_WORTH = 14.0, 8.0, 11.0, 11.0  # for a sentence that gives the aim, design, result or conclusion
_AGAIN = 0.0, 0.0, 0.6, 0.0  # the share of that which is left once the part is given
_BLEMISH = 0.25
_REPETITION = 0.4  # for each word, times the overlap past `_ALIKE`
_ALIKE, _THE_SAME = 0.35, 0.7
# How far shared words mean the same claim, by the two roles. An aim and its answer share words, and so do two results
# with different numbers, but a study has only one aim.
_SAMENESS = (
    (1.2, 0.9, 0.8, 0.8, 1.0),  # background
    (0.9, 2.2, 0.9, 0.7, 0.7),  # aim
    (0.8, 0.9, 1.2, 0.8, 0.8),  # methods
    (0.8, 0.7, 0.8, 1.1, 1.15),  # results
    (1.0, 0.7, 0.8, 1.15, 1.6),  # conclusion
)
_OVERHEAD = 5  # words added to each sentence's cost, so that scraps do not win
_REMEMBERED = 40  # a long summary is checked for repeats against its latest sentences only


@dataclass(slots=True)
class _Candidate:
    first: int  # the first sentence of its chain: itself, unless it leans on others
    words: int
    merit: float
    parts: list[float]
    # These are filled in only when it comes to the top, which most never do.
    terms: set[int] | None = None
    repetition: float = 0.0
    compared: int = 0  # with so many of those taken


class Greedy:
    """Sentences are numbered as in the reading's prose."""

    def __init__(self, reading: Reading, filler: Filler, merit: Floats, parts: Floats, best: list[int]) -> None:
        prose = reading.prose
        self._filler, self._vetting = filler, Vetting(reading)
        self._places: list[int] = prose.sentences.tolist()
        self._bounds: list[int] = [*prose.firsts.tolist(), len(prose.owners)]
        self._roles: list[int] = reading.roles.tolist()
        self._stems = np.where(prose.words["flags"] & STOP, 0, prose.words["stem"])
        self._taken: list[tuple[set[int], int]] = []  # terms and role
        self._wanted: list[float] = list(_PART_WORTH)
        self._best_fits: list[float] = parts.max(axis=0).tolist()
        words, merits, fits = prose.analysis.sentences.words[prose.sentences].tolist(), merit.tolist(), parts.tolist()
        firsts = {each: chain.start for chain in map(self._vetting.chain, best) for each in chain}
        self.candidates = {s: _Candidate(firsts[s], words[s], merits[s] * words[s], fits[s]) for s in sorted(firsts)}

    def round(self, coverage: Coverage | None, wanted: int) -> bool:
        """Take the chain that is worth most for a word, or `wanted` of them. False if none is left."""
        gains = coverage.gains() if coverage else None
        room = self._filler.words_left
        fitting = (sentence for sentence, each in self.candidates.items() if each.words <= room)
        queue = [(-value, s) for s in fitting if (value := self._value(s, gains)) > -inf]
        heapify(queue)
        taken = 0
        while queue and taken < wanted:
            last = heappop(queue)[1]
            if last not in self.candidates:
                continue
            chain = self._chain(last)
            for sentence in chain:
                self._examine(sentence)
            if (value := self._value(last, gains)) == -inf:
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
        first = last
        while first > self.candidates[last].first and first - 1 in self.candidates:
            first -= 1
        return range(first, last + 1)

    def _value(self, last: int, gains: list[float] | None) -> float:
        aim, design, result, conclusion = self._wanted
        chain = (last,) if self.candidates[last].first == last else self._chain(last)
        worth, words = 0.0, 0
        for sentence in chain:
            each = self.candidates[sentence]
            a, d, r, c = each.parts
            worth += each.merit - each.repetition * each.words + aim * a + design * d + result * r + conclusion * c
            worth += gains[sentence] if gains else 0
            words += each.words
        fits = words <= self._filler.words_left and len(chain) <= self._filler.sentences_left
        return worth / (words + _OVERHEAD * len(chain)) if fits else -inf

    def _examine(self, sentence: int) -> None:
        """Charge a sentence for its faults, and for what it repeats."""
        each = self.candidates[sentence]
        if each.terms is None:
            each.merit -= _BLEMISH * self._vetting.fault(sentence)
            each.terms = set(self._stems[self._bounds[sentence] : self._bounds[sentence + 1]].tolist()) - {0}
        for said, role in self._taken[max(each.compared, len(self._taken) - _REMEMBERED) :]:
            if shared := len(each.terms & said):
                overlap = shared / sqrt(len(each.terms) * min(len(each.terms), len(said)))
                overlap *= _SAMENESS[role][self._roles[sentence]]
                cost = inf if overlap > _THE_SAME else _REPETITION * (overlap - _ALIKE)
                each.repetition = max(each.repetition, cost)
        each.compared = len(self._taken)

    def _take(self, sentence: int, coverage: Coverage | None) -> None:
        each = self.candidates.pop(sentence)
        self._filler.take(self._places[sentence])
        self._taken.append((each.terms or set(), self._roles[sentence]))
        for part, fit in enumerate(each.parts):
            self._wanted[part] *= max(1 - fit / (self._best_fits[part] + 0.05), _AGAIN[part])
        if coverage:
            coverage.add(sentence)

    def top_up(self, order: list[int], budget: Budget) -> None:
        """Rather a little short than padded: sentences that read badly come only when much is missing."""
        filler, vetting = self._filler, self._vetting
        for sentence in order:
            if filler.is_full or filler.words_left < 0.12 * budget.words:
                return
            is_new = sentence not in self.candidates and filler.fits(self._places[sentence])
            if is_new and not vetting.leans(sentence) and vetting.fault(sentence) < inf:
                filler.take(self._places[sentence])
        # With a count of sentences, both sides are infinite.
        if filler.words_left >= 0.5 * budget.words:
            filler.offer(self._places[sentence] for sentence in order)
