"""`summarize` and `brief`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain, repeat

import numpy as np

from nutgraf.api.analysis import Text, analyze
from nutgraf.api.models import load_model, refuse_model
from nutgraf.api.threads import on_one_thread
from nutgraf.clinical.detection import is_run_of_notes
from nutgraf.errors import OptionError
from nutgraf.language.analysis import Analysis, join
from nutgraf.language.vectors import Vectors
from nutgraf.models.store import ModelPath
from nutgraf.summarizers.budget import Length
from nutgraf.summarizers.learned.brief import brief_parts
from nutgraf.summarizers.learned.choice import learned
from nutgraf.summarizers.learned.model import SummaryModel, shipped_model
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.methods import method_named
from nutgraf.summarizers.query import focused, relevance
from nutgraf.summarizers.selection import Selection
from nutgraf.summarizers.summary import Brief, Score, Sentence, Summary, running_text

_FILE_NAME = re.compile(r"\S{1,300}\.(?:pdf|n?xml|txt|md|docx|html?)", re.IGNORECASE)
_OUTSIDE_ENGLISH = "textrank"
_STALE = "These are dated notes, and this summary may quote what is no longer true. Use `history`."
_EMPTY = "The text has no words, so there is nothing to summarize."


@on_one_thread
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
    if not isinstance(method, str) or not isinstance(query, str | None):
        raise OptionError("method and query must each be one string.")
    length, takes = Length(words, sentences, ratio), method_named(method).model
    if model is not None and takes is None:
        raise refuse_model(method)
    analysis = _analyze_set(text, language)
    if model is not None and takes == "vectors":
        analysis = analysis.using(load_model(Vectors.load, model, analysis.language))
    learned_model = _learned_model(model if takes == "summaries" else None)
    documents = tuple(part.document for part in analysis.parts or [analysis])
    budget = length.budget(analysis.prose_words)
    notes = [] if analysis.prose_words else [_EMPTY]
    if isinstance(text, str) and _FILE_NAME.fullmatch(text):
        notes.append("A str is always text. To summarize a file, pass nutgraf.read(path).")
    if analysis.language == "en" and is_run_of_notes(documents):
        from nutgraf.clinical.summary import summarize_notes

        if method == "auto" and (digest := summarize_notes(analysis, budget, query)):
            return digest
        notes.append(_STALE)
    if "auto" in method.split("-") and analysis.language != "en":
        method = method.replace("auto", _OUTSIDE_ENGLISH)
        notes.append(f"The learned method is for English, so {method} was used. {_language_note(analysis)}")
    relevant = relevance(analysis, query) if query and query.strip() else None
    if relevant is not None and not relevant.any():
        relevant = None
        notes.append("No sentence has the words of the question, so this is a general summary.")

    summarizer = method_named(method).summarize
    if method == "auto":
        summarizer = partial(learned, model=learned_model, relevance=relevant)
    elif relevant is not None:
        summarizer = focused(summarizer, relevant)
    selection = summarizer(analysis, budget)
    if analysis.language == "en" and selection.chosen and not selection.roles:
        selection = replace(selection, roles=learned_model.roles(analysis, selection.chosen))
    quoted = _quote(analysis, selection)
    return Summary(
        text=running_text(quoted),
        sentences=tuple(quoted),
        scores=_scores(analysis, selection),
        method=method,
        language=analysis.language,
        title=analysis.document.title,
        note=" ".join(notes),
        documents=documents,
    )


@on_one_thread
def brief(text: Text, *, model: ModelPath | None = None, language: str | None = None) -> Brief:
    """A study's aim, design, main result and conclusion, each in the authors' words, or empty if not found."""
    analysis, learned_model = analyze(text, language=language), _learned_model(model)
    empty = Brief([], [], [], [], analysis.document.title, documents=(analysis.document,))
    if not analysis.prose_words:
        return replace(empty, note=_EMPTY)
    if analysis.language != "en":
        return replace(empty, note=f"A brief needs English. {_language_note(analysis)}")
    parts = brief_parts(learned_model.read(Prose.of(analysis)))
    aim, design, result, conclusion = (_quote(analysis, part) for part in parts)
    note = "" if aim or design or result or conclusion else "This text does not read as the report of a study."
    return Brief(aim, design, result, conclusion, empty.title, note, empty.documents)


def _language_note(analysis: Analysis) -> str:
    return f"The text was taken to have the language code {analysis.language!r}; if that is wrong, name its language."


def _learned_model(path: ModelPath | None) -> SummaryModel:
    return shipped_model() if path is None else load_model(SummaryModel.load, path)


def _analyze_set(text: Text | Iterable[Text], language: str | None) -> Analysis:
    if isinstance(text, str | bytes) or not isinstance(text, Iterable):
        return analyze(text, language=language)
    return join([analyze(each, language=language) for each in text] or [analyze("")])


def _quote(analysis: Analysis, selection: Selection) -> list[Sentence]:
    quoted = []
    for sentence, role in zip(selection.chosen, chain(selection.roles, repeat(None)), strict=False):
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
                role=role,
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
