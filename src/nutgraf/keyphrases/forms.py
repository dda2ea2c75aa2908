"""A text beside its six reduced forms, with the similarity of each to each (Saeed and others)."""

from dataclasses import dataclass

import numpy as np

from nutgraf.keyphrases.candidates import find_candidates
from nutgraf.keyphrases.combined import SECOND, SHARE, fixed_lists, two_summaries, unite
from nutgraf.keyphrases.keywords import Keyword
from nutgraf.keyphrases.selection import Request
from nutgraf.keyphrases.spelling import spell_out
from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import find, unit_rows
from nutgraf.language.pipeline import tokenize
from nutgraf.result import Record
from nutgraf.summarizers.selection import Selection
from nutgraf.summarizers.summary import Quote, running_text

SUMMARIES = ("frequency_summary", "second_summary")
LISTS = ("text_keywords", "frequency_keywords", "second_keywords", "combined_keywords")
FORMS = ("text", *SUMMARIES, *LISTS)


@dataclass(frozen=True)
class Forms(Record):
    summaries: dict[str, str]  # by the names in SUMMARIES
    lists: dict[str, tuple[Keyword, ...]]  # by the names in LISTS
    similarities: dict[str, dict[str, float]]  # by two names in FORMS


def reduced_forms(analysis: Analysis, *, share: float = SHARE, second: str = SECOND) -> Forms:
    """Each summary has `share` of the words. `second` is the summary method beside `frequency`."""
    selections = two_summaries(analysis, share, second)
    summaries = [_running_text(analysis, selection) for selection in selections]
    lists: list[tuple[Keyword, ...]] = [()] * len(LISTS)
    if candidates := find_candidates(analysis):
        fixed = fixed_lists(candidates, selections, Request())
        lists = [spell_out(candidates, choice) for choice in (*fixed, unite(fixed))]
    cosines = similarities(analysis, [*summaries, *("\n".join(k.text for k in each) for each in lists)])
    return Forms(
        dict(zip(SUMMARIES, summaries, strict=True)),
        dict(zip(LISTS, lists, strict=True)),
        {name: dict(zip(FORMS, row, strict=True)) for name, row in zip(FORMS, cosines, strict=True)},
    )


def similarities(analysis: Analysis, texts: list[str]) -> list[list[float]]:
    """TF-IDF cosines over the analysed text's content terms. The first row and column are that text's own."""
    counts = np.zeros((1 + len(texts), len(analysis.term_keys)))
    counts[0] = analysis.bag.column_sums(analysis.bag.values)
    for row, text in zip(counts[1:], texts if counts.size else (), strict=False):
        terms, found = find(analysis.term_keys, tokenize(text, analysis.language).stems)
        row += np.bincount(terms, found, len(row))
    vectors = unit_rows(counts * (counts[0] > 0) * analysis.idf)
    cosines: list[list[float]] = np.minimum(vectors @ vectors.T, 1).tolist()
    return cosines


def _running_text(analysis: Analysis, selection: Selection) -> str:
    starts, ends = analysis.sentences.starts, analysis.sentences.ends
    spans = ((starts.item(each), selection.cut_at or ends.item(each)) for each in selection.chosen)
    return running_text([Quote(analysis.display(*span), *span) for span in spans])
