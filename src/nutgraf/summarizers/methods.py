"""The table of summary methods."""

import re
from typing import NamedTuple

from nutgraf.errors import choose
from nutgraf.summarizers.bm25 import bm25
from nutgraf.summarizers.cascade import cascade
from nutgraf.summarizers.embedding import embedding
from nutgraf.summarizers.frequency import frequency
from nutgraf.summarizers.lead import lead
from nutgraf.summarizers.learned.choice import learned
from nutgraf.summarizers.lexrank import lexrank
from nutgraf.summarizers.paragraphs import along, bushy, depth_first, segmented_bushy
from nutgraf.summarizers.selection import Summarizer, by_score
from nutgraf.summarizers.textrank import textrank
from nutgraf.summarizers.tfidf import tfidf
from nutgraf.summarizers.wordnet import wordnet
from nutgraf.summarizers.wordrank import wordrank

_CASCADE = re.compile(r"([a-z][a-z0-9-]*?)-([1-9]\d?)-([a-z][a-z0-9-]*)")


class Method(NamedTuple):
    summarize: Summarizer
    about: str
    model: str | None = None  # the kind of model that `model=` may give it


METHODS = {
    "auto": Method(learned, "the learned default; textrank outside English", "summaries"),
    "textrank": Method(by_score(textrank), "PageRank over sentences that share words"),
    "lexrank": Method(by_score(lexrank), "PageRank over TF-IDF cosine"),
    "bm25": Method(by_score(bm25), "PageRank over BM25 similarity, as in gensim 3"),
    "embedding": Method(by_score(embedding), "PageRank over the cosine of sentence vectors", "vectors"),
    "wordrank": Method(by_score(wordrank), "sentences whose words are central among word vectors", "vectors"),
    "tfidf": Method(by_score(tfidf), "summed TF-IDF of a sentence's terms"),
    "frequency": Method(by_score(frequency), "summed frequency of a sentence's words"),
    "bushy": Method(along(bushy), "the paragraphs with most links to others"),
    "depth-first": Method(along(depth_first), "paragraphs along the strongest links"),
    "segmented-bushy": Method(along(segmented_bushy), "each segment's share of bushy paragraphs"),
    "wordnet": Method(wordnet, "sentences that cover the weightiest WordNet concepts"),
    "lead": Method(by_score(lead), "the opening sentences"),
}


def method_named(name: str) -> Method:
    """A method of the table, or a cascade of any two, as in `lexrank-30-bm25`."""
    match = None if name in METHODS else _CASCADE.fullmatch(name)
    if match is None:
        return choose(METHODS, name, "summary method")
    first, second = (choose(METHODS, part, "summary method") for part in match.group(1, 3))
    return Method(
        cascade(first.summarize, int(match[2]) / 100, second.summarize),
        f"{match[1]} keeps {match[2]}% of the text, then {match[3]} chooses",
        "vectors" if "vectors" in (first.model, second.model) else None,
    )


METHODS |= {
    name: method_named(name)
    for name in (
        "textrank-50-wordrank",
        "textrank-64-wordrank",
        "wordrank-50-textrank",
        "wordrank-64-textrank",
    )
}
