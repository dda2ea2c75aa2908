"""Keywords whose number follows the document (Saeed and others): three fixed lists, united or intersected."""

from dataclasses import replace

import numpy as np

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.pagerank import FIXED_COUNT, pagerank
from nutgraf.keyphrases.selection import Choice, Ranking, Request, best
from nutgraf.language.analysis import Analysis
from nutgraf.summarizers.budget import Length
from nutgraf.summarizers.methods import method_named
from nutgraf.summarizers.selection import Selection

SHARE, SECOND = 1 / 3, "embedding"


def two_summaries(body: Analysis, share: float = SHARE, second: str = SECOND) -> list[Selection]:
    budget = Length(ratio=share).budget(body.prose_words)
    return [method_named(name).summarize(body, budget) for name in ("frequency", second)]


def fixed_lists(candidates: Candidates, summaries: list[Selection], request: Request) -> list[Choice]:
    """`pagerank`'s ten from the text and from each summary."""
    source = candidates.source
    parts = np.zeros((len(summaries), len(source.used)), bool)
    for part, summary in zip(parts, summaries, strict=True):
        part[source.head_sentences :][summary.chosen] = True
    request = replace(request, top=FIXED_COUNT)
    return [best(candidates, pagerank(candidates, part), request) for part in (None, *parts)]


def unite(lists: list[Choice], least: int = 1) -> Choice:
    """The phrases that at least `least` of the lists hold, by their mean score in the lists."""
    scores, votes = np.zeros((2, len(lists[0].ranking.scores)))
    for each in lists:
        scores[each.phrases] += each.ranking.scores[each.phrases] / len(lists)
        votes[each.phrases] += 1
    phrases = (votes >= least).nonzero()[0]
    order = (-scores[phrases]).astype(np.float32).argsort(kind="stable")
    return Choice(Ranking(scores, lists[0].ranking.leaders), phrases[order].tolist())


def combined(candidates: Candidates, request: Request, least: int = 1) -> Choice:
    united = unite(fixed_lists(candidates, two_summaries(candidates.source.body), request), least)
    return replace(united, phrases=united.phrases[: request.top])


def consensus(candidates: Candidates, request: Request) -> Choice:
    return combined(candidates, request, least=3)
