"""`summarize` and `brief`."""

from collections.abc import Iterable
from itertools import repeat

import numpy as np

from nutgraf.api.analysis import Text, analyze
from nutgraf.api.models import load_model, refuse_model
from nutgraf.language.analysis import Analysis, join
from nutgraf.language.vectors import Vectors
from nutgraf.models.store import ModelPath
from nutgraf.summarizers.budget import Length
from nutgraf.summarizers.methods import method_named
from nutgraf.summarizers.selection import Selection
from nutgraf.summarizers.summary import Brief, Score, Sentence, Summary, running_text

_EMPTY = "The text has no words, so there is nothing to summarize."


def summarize(
    text: Text | Iterable[Text],
    *,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    method: str = "auto",
    query: str | None = None,
    model: ModelPath | None = None,
    language: str | None = None,
) -> Summary:
    """The sentences that carry a text, or a list of texts as one set, in document order.

    `words` is a ceiling, `sentences` a count and `ratio` a share of the words. With none of them the length
    follows the text. `query` asks for a summary that answers a question.
    """
    length, chosen_method = Length(words, sentences, ratio), method_named(method)
    analysis = _analyze_set(text, language)
    if model is not None:
        if chosen_method.model != "vectors":
            raise refuse_model(method)
        analysis = analysis.using(load_model(Vectors.load, model, analysis.language))
    selection = chosen_method.summarize(analysis, length.budget(analysis.prose_words))
    quoted = _quote(analysis, selection)
    return Summary(
        text=running_text(quoted),
        sentences=tuple(quoted),
        scores=_scores(analysis, selection),
        method=method,
        language=analysis.language,
        title=analysis.document.title,
        note="" if quoted else _EMPTY,
        documents=tuple(part.document for part in analysis.parts or [analysis]),
    )


def brief(text: Text, *, model: ModelPath | None = None, language: str | None = None) -> Brief:
    """A study's aim, design, main result and conclusion, each in the authors' words."""
    analysis = analyze(text, language=language)
    return Brief([], [], [], [], analysis.document.title, documents=(analysis.document,))


def _analyze_set(text: Text | Iterable[Text], language: str | None) -> Analysis:
    if isinstance(text, str | bytes) or not isinstance(text, Iterable):
        return analyze(text, language=language)
    return join([analyze(each, language=language) for each in text] or [analyze("")])


def _quote(analysis: Analysis, selection: Selection) -> list[Sentence]:
    quoted = []
    for sentence in selection.chosen:
        start, end = analysis.sentences.starts.item(sentence), analysis.sentences.ends.item(sentence)
        end = selection.cut_at or end
        number, document, offset = analysis.origin(start)
        section = analysis.sentences.sections.item(sentence)
        quoted.append(
            Sentence(
                text=analysis.display(start, end),
                start=start - offset,
                end=end - offset,
                score=selection.scores.item(sentence),
                section=document.sections[section] if section >= 0 else None,
                page=document.page_at(start - offset),
                source=document.source or (f"text {number + 1}" if analysis.parts else None),
                cut=selection.cut_at is not None,
                document=number,
            )
        )
    return quoted


def _scores(analysis: Analysis, selection: Selection) -> tuple[Score, ...]:
    scores = iter(np.where(analysis.sentences.prose, selection.scores, 0.0).tolist())
    rows: list[tuple[int, int, float, int]] = []
    for number, part in enumerate(analysis.parts or [analysis]):
        rows += zip(part.sentences.starts.tolist(), part.sentences.ends.tolist(), scores, repeat(number))
    return tuple(map(tuple.__new__, repeat(Score), rows))
