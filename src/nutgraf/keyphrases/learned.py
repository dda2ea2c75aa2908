"""The learned default: a small network gives each candidate its chance of being chosen by an author."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.features import evidence, inputs
from nutgraf.keyphrases.precedents import Precedents
from nutgraf.keyphrases.selection import Ranking
from nutgraf.models import store
from nutgraf.models.network import Network

_VERSION = 2
_LOWEST_LOGIT = -30
_KEPT_BY_A_PIECE = 0.2


@dataclass(frozen=True)
class KeywordModel:
    precedents: Precedents
    network: Network

    def __call__(self, candidates: Candidates) -> Ranking:
        found = evidence(candidates)
        logits = np.maximum(self.network(inputs(found, self.precedents))[:, 0], _LOWEST_LOGIT)
        # What missed the shortlist follows it, by count.
        scores = np.exp(_LOWEST_LOGIT - 1 / candidates.counts)
        scores[found.phrases] = 1 / (1 + np.exp(-logits))
        return Ranking(scores, candidates.leaders)

    def save(self, path: store.ModelPath) -> None:
        store.save(path, "keywords", _VERSION, vars(self.precedents) | self.network.to_arrays("ranker"))

    @classmethod
    def load(cls, path: store.ModelPath) -> Self:
        arrays = store.load(path, "keywords", _VERSION)
        return cls(Precedents(arrays["keys"], arrays["counts"]), Network.from_arrays(arrays, "ranker"))


def learned(candidates: Candidates) -> Ranking:
    """The shipped model, leaning to whole terms.

    Authors do choose "vitamin D" where a text has only "vitamin D deficiency", but a reader is better served by
    the whole. So a phrase that never stands whole passes most of its score to the terms that it is part of.
    """
    scores, whole = shipped_model()(candidates).scores, candidates.stands_whole
    passed = (scores * ~whole * (1 - _KEPT_BY_A_PIECE) / candidates.counts)[candidates.phrases]
    held = candidates.held(np.bincount(candidates.firsts, passed, len(candidates.words.ids)).astype(float))
    return Ranking(np.where(whole, scores + held, scores * _KEPT_BY_A_PIECE), candidates.leaders)


@cache
def shipped_model() -> KeywordModel:
    return KeywordModel.load(store.shipped("keywords"))
