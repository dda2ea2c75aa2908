"""The learned method: read the text, shortlist sentences, and choose among them."""

from math import ceil, inf

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Mask
from nutgraf.language.lexicon import key_of
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.learned.coverage import Coverage
from nutgraf.summarizers.learned.cues import ARTICLE, PARTS
from nutgraf.summarizers.learned.greedy import Greedy
from nutgraf.summarizers.learned.model import SummaryModel, shipped_model
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.selection import Filler, Selection, fill
from nutgraf.summarizers.summary import ROLES

# What each word of a sentence is worth, in expected matches with an abstract.
_SALIENCE, _SALIENCE_ALONE, _RELEVANCE = 0.4, 2.5, 4.0
# And a sentence that gives the aim, design, result or conclusion. With room for all, the aim is worth the sentences
# that it leans on. Without, the conclusion comes first.
_PARTS_IN_FULL, _PARTS_IN_SHORT = np.array([60.0, 14, 16, 35]), np.array([14.0, 8, 11, 25])
_ROOM_FOR_ALL = 6
_LEAD = 0.15  # a news story opens with its news, which the rest takes as told
_TESTED = 3.0  # readers want a result with its test, null or not, more than abstracts show
_TEST_WORDS = np.array([key_of(word) for word in ("p", "ci", "significant", "significantly")], np.uint64)
_SLIGHT = 10  # tokens
_MOST_SCRAPS, _SCRAP_WORDS = 4, 12
_CANDIDATES, _TYPICAL_WORDS, _MOST_ROUNDS = 60, 25, 20


def learned(
    analysis: Analysis, budget: Budget, model: SummaryModel | None = None, relevance: Floats | None = None
) -> Selection:
    scores, words = np.zeros(len(analysis.sentences)), analysis.prose_words
    if not words:
        return Selection([], scores)
    scraps = _opening_scraps(analysis)
    body = analysis.keeping(analysis.sentences.prose.nonzero()[0][len(scraps) :].tolist()) if scraps else analysis
    model, prose = model or shipped_model(), Prose.of(body)
    # A short text has too few repeats for term rates to tell much, and its time goes to fixed costs.
    reading = model.glance(prose) if prose.is_short else model.read(prose)
    merit = reading.salience * (_SALIENCE_ALONE if prose.is_short else _SALIENCE)
    parts = np.maximum(reading.parts, 0)
    scores[prose.sentences] = reading.salience
    if reading.cues[:, ARTICLE].sum() < 0.5 * len(prose):
        merit[0] += _LEAD
    elif not prose.is_short:
        if relevance is None:
            # Such a sentence would only fill the last gap: "Daily intake was checked."
            merit[(prose.lengths <= _SLIGHT) & (parts <= 0.5 * parts.max(axis=0)).all(axis=1)] = -inf
        parts[:, PARTS.index("result")] *= np.where(_reports_a_test(prose), _TESTED, 1)
    if relevance is not None:
        merit, parts = merit + _RELEVANCE * relevance[prose.sentences], 0 * parts
        scores += relevance
    if budget.words >= words and budget.sentences >= len(prose) + len(scraps):
        return fill(analysis, budget, scores)

    picks = ceil(min(budget.words / _TYPICAL_WORDS, budget.sentences, len(prose)))
    promise = scores[prose.sentences]
    if len(prose) > _CANDIDATES:
        # The best for each part of a study must be on the shortlist too.
        promise += 0.15 * (parts / (parts.max(axis=0) + 0.1)).max(axis=1)
    order = (-promise).argsort(kind="stable")
    filler, shortlist = Filler(analysis, budget), order[: max(_CANDIDATES, 3 * picks)]
    worth = _PARTS_IN_FULL if picks >= _ROOM_FOR_ALL and not prose.is_short else _PARTS_IN_SHORT
    greedy = Greedy(reading, filler, merit, parts, worth, shortlist)
    coverage = None if prose.is_short else Coverage(model, reading, shortlist)
    # A long summary takes several sentences a round, so that its cost stays linear.
    while not filler.is_full and greedy.round(coverage, ceil(picks / _MOST_ROUNDS)):
        pass
    greedy.top_up(order.tolist(), budget)
    filler.offer(scraps if budget.words == inf else ())
    found = filler.finish(scores)
    roles = reading.roles[prose.sentences.searchsorted(found.chosen)].tolist()
    return Selection(found.chosen, scores, found.cut_at, [ROLES[role] for role in roles])


def _opening_scraps(analysis: Analysis) -> list[int]:
    """The dates, bylines and captions that stand in lines of their own before a story's first real sentence."""
    table, text = analysis.sentences, analysis.document.text
    opening = table.prose.nonzero()[0][: _MOST_SCRAPS + 1].tolist()
    for count, sentence in enumerate(opening):
        if table.words[sentence] > _SCRAP_WORDS:
            is_story = not analysis.parts and analysis.prose_words > 100
            return opening[:count] if is_story else []
        is_line = sentence + 1 < len(table) and table.paragraphs[sentence + 1] > table.paragraphs[sentence]
        is_whole = text[table.starts[sentence]].isupper() and text[table.ends[sentence] - 1] in '.!?"”'
        if is_whole or not is_line:
            return []
    return []


def _reports_a_test(prose: Prose) -> Mask:
    found: Mask = np.logical_or.reduceat((prose.words["lower"] == _TEST_WORDS[:, None]).any(axis=0), prose.firsts)
    return found
