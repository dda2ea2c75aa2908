"""How well each sentence answers a question."""

import re

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Keys, find
from nutgraf.language.lexicon import STOP
from nutgraf.language.pipeline import tokenize
from nutgraf.summarizers.bm25 import bm25_weights
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.selection import Selection, Summarizer, fill

# Questions that people ask of a study in other words than its authors use.
_ALSO_ASKED = {
    r"\b(?:safe|safety|side.effects?|harm\w*|tolera\w+)\b": "adverse safety toxicity tolerated complications",
    r"\bhow many (?:people|patients|participants|subjects)|\bsample size": "total randomised randomized enrolled",
}
_NEAR = 0.5  # the cosine from which a word counts for something as a query word's stand-in


def relevance(analysis: Analysis, query: str) -> Floats:
    """BM25 for the query's words, their abbreviations and their near synonyms. The best sentence has one."""
    also = (words for asked, words in _ALSO_ASKED.items() if re.search(asked, query, re.IGNORECASE))
    wanted = _content_stems(" ".join([query, *also]), analysis)
    if not len(wanted) or not len(analysis.term_keys):
        return np.zeros(len(analysis.sentences))
    for abbreviation in analysis.abbreviations:
        short, long = (_content_stems(form, analysis) for form in abbreviation[:2])
        if any(len(form) and {*form.tolist()} <= {*wanted.tolist()} for form in (short, long)):
            wanted = np.concatenate([wanted, short, long])
    weights = np.zeros(len(analysis.term_keys))
    if analysis.language == "en":
        cosines = analysis.vectors @ analysis.word_vectors(wanted).T
        weights += np.maximum(cosines.max(axis=1) - _NEAR, 0) / (1 - _NEAR)
    rows, found = find(analysis.term_keys, wanted)
    weights[rows[found]] = 1
    scores = bm25_weights(analysis) @ (weights * np.sqrt(analysis.idf))
    return scores / max(scores.max(), 1e-9)


def focused(method: Summarizer, relevant: Floats) -> Summarizer:
    """A classic method, run on the most relevant sentences: half again as many as the budget holds."""

    def summarize(analysis: Analysis, budget: Budget) -> Selection:
        shortlist = fill(analysis, Budget(1.5 * budget.words, np.floor(1.5 * budget.sentences)), relevant)
        return method(analysis.keeping(shortlist.chosen), budget)

    return summarize


def _content_stems(text: str, analysis: Analysis) -> Keys:
    tokens = tokenize(text, analysis.language)
    return tokens.stems[~tokens.flagged(STOP)]
