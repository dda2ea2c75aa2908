"""The table of keyword methods."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.combined import combined, consensus
from nutgraf.keyphrases.learned import learned
from nutgraf.keyphrases.pagerank import FIXED_COUNT, pagerank
from nutgraf.keyphrases.rake import rake
from nutgraf.keyphrases.selection import Choice, Ranking, Request, best
from nutgraf.keyphrases.textrank import textrank
from nutgraf.keyphrases.wordnet import wordnet

Chooser = Callable[[Candidates, Request], Choice]

OUTSIDE_ENGLISH = "pagerank"  # what `auto` stands for there


class Method(NamedTuple):
    choose: Chooser
    about: str


def by_rank(rank: Callable[[Candidates], Ranking], count: int | None = None) -> Chooser:
    return lambda candidates, request: best(candidates, rank(candidates), replace(request, top=request.top or count))


METHODS = {
    "auto": Method(by_rank(learned), "the learned default; pagerank outside English"),
    "pagerank": Method(by_rank(pagerank, FIXED_COUNT), "PageRank over words, restarting by TF-IDF"),
    "combined": Method(combined, "the union of pagerank's ten from the text and from two summaries"),
    "consensus": Method(consensus, "the intersection of those three lists"),
    "wordnet": Method(by_rank(wordnet), "phrases of WordNet concepts, with synonyms merged"),
    "rake": Method(by_rank(rake), "summed degree / frequency of a phrase's words"),
    "textrank": Method(by_rank(textrank), "PageRank over words that stand side by side"),
}
