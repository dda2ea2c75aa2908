"""The learned summarizer's weights, and what they predict of a text."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Ints
from nutgraf.models import store
from nutgraf.models.network import Network
from nutgraf.summarizers.learned.cues import Cues, role_scores
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.learned.sentences import glance_inputs, sentence_inputs
from nutgraf.summarizers.learned.terms import Priors, Terms, pair_inputs, term_inputs
from nutgraf.summarizers.summary import ROLES, Role

_VERSION = 1
_NETWORKS = "short", "salience", "parts", "stems", "pairs"


@dataclass(frozen=True)
class Reading:
    """What the model makes of each sentence of some prose."""

    prose: Prose
    kinds: Ints
    cues: Floats
    predicted: Floats  # its salience, then its fit to each part of a brief

    @property
    def salience(self) -> Floats:
        return self.predicted[:, 0]

    @property
    def parts(self) -> Floats:
        return self.predicted[:, 1:]

    @cached_property
    def roles(self) -> Ints:
        """By wording and section, and by what the sentence's place in the text has added."""
        scores = role_scores(self.cues, self.kinds)
        scores[:, 1:] += self.parts
        roles: Ints = scores.argmax(axis=1)
        return roles


@dataclass(frozen=True)
class SummaryModel:
    cues: Cues
    priors: Priors
    short: Network
    salience: Network
    parts: Network
    stems: Network
    pairs: Network

    def read(self, prose: Prose) -> Reading:
        kinds = prose.kinds()
        if prose.analysis.parts:
            # A sentence's place and centrality are those within its own document.
            each = [self.read(own) for own in prose.by_part() if len(own)]
            cues, predicted = np.concatenate([r.cues for r in each]), np.concatenate([r.predicted for r in each])
        else:
            cues = self.cues(prose)
            predicted = self.predict(sentence_inputs(prose, cues, kinds))
        return Reading(prose, kinds, cues, predicted)

    def glance(self, prose: Prose) -> Reading:
        """A quicker reading, for short texts."""
        cues = self.cues(prose)
        return Reading(prose, prose.kinds(), cues, self.short(glance_inputs(prose, cues)))

    def roles(self, analysis: Analysis, sentences: list[int]) -> list[Role]:
        prose = Prose.of(analysis, np.array(sentences, np.intp))
        return [ROLES[best] for best in role_scores(self.cues(prose), prose.kinds()).argmax(axis=1).tolist()]

    def predict(self, inputs: NDArray[np.float32]) -> Floats:
        return np.concatenate([self.salience(inputs), self.parts(inputs)], axis=1)

    def rates(self, reading: Reading, terms: Terms) -> Floats:
        """How often each term is expected in an abstract."""
        inputs = term_inputs(reading.prose, terms, reading.cues, reading.predicted, self.priors(terms.keys))
        stems = self.stems(inputs[:, : terms.stems].T)[:, 0]
        pairs = self.pairs(pair_inputs(inputs, terms, stems).T)[:, 0]
        rates: Floats = np.exp(np.concatenate([stems, pairs]).clip(-12, 4), dtype=float)
        return rates

    def save(self, path: store.ModelPath) -> None:
        arrays = vars(self.cues) | vars(self.priors)
        for name in _NETWORKS:
            arrays |= getattr(self, name).to_arrays(name)
        store.save(path, "summaries", _VERSION, arrays)

    @classmethod
    def load(cls, path: store.ModelPath) -> Self:
        arrays = store.load(path, "summaries", _VERSION)
        networks = (Network.from_arrays(arrays, name) for name in _NETWORKS)
        cues = Cues(arrays["table"], arrays["steps"], arrays["intercepts"])
        return cls(cues, Priors(arrays["keys"], arrays["counts"]), *networks)


@cache
def shipped_model() -> SummaryModel:
    return SummaryModel.load(store.shipped("summaries"))
