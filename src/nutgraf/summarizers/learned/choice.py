"""The learned method: read the text, shortlist sentences, and choose among them."""

from math import ceil

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.learned.coverage import Coverage
from nutgraf.summarizers.learned.greedy import Greedy
from nutgraf.summarizers.learned.model import SummaryModel, shipped_model
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.selection import Filler, Selection, fill
from nutgraf.summarizers.summary import ROLES

# What each word of a sentence is worth, in expected matches with an abstract.
_SALIENCE, _SALIENCE_ALONE, _RELEVANCE = 0.7, 2.5, 4.0
_CANDIDATES, _TYPICAL_WORDS, _MOST_ROUNDS = 60, 25, 48


def learned(
    analysis: Analysis, budget: Budget, model: SummaryModel | None = None, relevance: Floats | None = None
) -> Selection:
    scores, words = np.zeros(len(analysis.sentences)), analysis.prose_words
    if not words:
        return Selection([], scores)
    model, prose = model or shipped_model(), Prose.of(analysis)
    # A short text has too few repeats for term rates to tell much, and its time goes to fixed costs.
    reading = model.glance(prose) if prose.is_short else model.read(prose)
    merit = reading.salience * (_SALIENCE_ALONE if prose.is_short else _SALIENCE)
    parts = np.maximum(reading.parts, 0)
    scores[prose.sentences] = reading.salience
    if relevance is not None:
        merit, parts = merit + _RELEVANCE * relevance[prose.sentences], 0 * parts
        scores += relevance
    if budget.words >= words and budget.sentences >= len(prose):
        return fill(analysis, budget, scores)

    picks = ceil(min(budget.words / _TYPICAL_WORDS, budget.sentences, len(prose)))
    promise = scores[prose.sentences]
    if len(prose) > _CANDIDATES:
        # The best for each part of a study must be on the shortlist too.
        promise += 0.15 * (parts / (parts.max(axis=0) + 0.1)).max(axis=1)
    order = (-promise).argsort(kind="stable").tolist()
    filler = Filler(analysis, budget)
    greedy = Greedy(reading, filler, merit, parts, order[: max(_CANDIDATES, 3 * picks)])
    coverage = None if prose.is_short else Coverage(model, reading, list(greedy.candidates))
    # A long summary takes several sentences a round, so that its cost stays linear.
    while not filler.is_full and greedy.round(coverage, ceil(picks / _MOST_ROUNDS)):
        pass
    greedy.top_up(order, budget)
    found = filler.finish(scores)
    roles = reading.roles[prose.sentences.searchsorted(found.chosen)].tolist()
    return Selection(found.chosen, scores, found.cut_at, [ROLES[role] for role in roles])
