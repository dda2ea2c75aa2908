"""The keyword ranker, from documents with their keyphrases."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.evaluation.data import Example
from nutgraf.keyphrases import precedents as columns
from nutgraf.keyphrases.candidates import Candidates, find_candidates
from nutgraf.keyphrases.features import Evidence, evidence, inputs
from nutgraf.keyphrases.learned import KeywordModel
from nutgraf.keyphrases.names import Name, name_of, phrase_name
from nutgraf.keyphrases.precedents import COLUMNS, Precedents
from nutgraf.keyphrases.words import CAPITAL
from nutgraf.language.arrays import Floats, Keys, Mask, factorize
from nutgraf.language.lemmas import phrase_keys, split_lemmas
from nutgraf.language.pipeline import analyze_document
from nutgraf.training.networks import fit_network

_FOLDS = 10
_HIDDEN = (96, 32)
_FEWEST_DOCUMENTS = 5
_SHORTLIST = 250  # longer than in use, so that the table also counts the phrases that stand in passing
_PROMINENT = 0.13  # how due a phrase is that stands in the title or the abstract, or often
_PLENTY = 300_000  # of candidates; past it, the plainly hopeless ones are sampled
_BRACKETED = re.compile(r"\s+\((.*)\)$")  # "acute myeloid leukemia (AML)" names two phrases

_NO_PRECEDENTS = Precedents(np.zeros(1, np.uint64), np.zeros((1, COLUMNS), np.float16))

Votes = dict[int, tuple[Keys, Floats | float]]  # what one document adds to each column of `Precedents`


@dataclass(frozen=True)
class Lesson:
    """One form of one document."""

    fold: int
    evidence: Evidence
    labels: Mask
    weight: float


def train_keywords(examples: Iterable[Example], seed: int = 0, start: KeywordModel | None = None) -> KeywordModel:
    """With `start`, that model is adapted, so that a few dozen documents are enough."""
    return _fit(*_study(examples), seed, start)


def _study(examples: Iterable[Example]) -> tuple[list[Lesson], list[Votes]]:
    lessons: list[Lesson] = []
    votes: list[Votes] = []
    taught = 0
    for example in examples:
        phrases = [part for phrase in example.keyphrases for part in _BRACKETED.split(phrase) if part]
        # An abstract is part of what keywords are found in, so it cannot stand in for them.
        summary = "" if phrases or example.document.abstract else "\n\n".join(example.references)
        if not (wanted := {name_of(phrase, "en") for phrase in phrases} or _summary_names(summary)):
            continue
        for number, document in enumerate(_forms(example.document, taught)):
            candidates = find_candidates(analyze_document(document))
            if not candidates or candidates.source.analysis.language != "en":
                break
            found = evidence(candidates, _SHORTLIST)
            names = [phrase_name(candidates, phrase) for phrase in found.phrases.tolist()]
            if summary:
                wanted = _with_full_names(wanted, names, candidates, found)
            labels = np.array([name in wanted for name in names])
            if number == 0:
                fold, taught = len(votes) % _FOLDS, taught + int(labels.any())
                # A summary's words never enter the table.
                votes += [] if summary else [_votes(found, labels, phrases)]
            # As in F1, one of many keyphrases counts for less than one of few.
            lessons.append(Lesson(fold, found, labels, 10 / (5 + len(wanted)) / (2 if number or summary else 1)))
    if taught < _FEWEST_DOCUMENTS:
        raise InputError(
            f"Training needs {_FEWEST_DOCUMENTS} English documents whose keyphrases stand in the "
            f"text, and found {taught}. A table needs a column named keyphrases or keywords."
        )
    return lessons, votes


def _forms(document: Document, number: int) -> Iterator[Document]:
    """The document, and the parts of it that users also bring."""
    yield document
    title = document.title if number % 3 else ""
    if document.abstract and document.has_body:
        yield Document(document.abstract, title)
        if number % 2:
            yield replace(document, title=title, abstract="", sections=document.sections if title else ())
    elif title != document.title:
        yield replace(document, title="")


def _summary_names(summary: str) -> set[Name]:
    """Where there are no keyphrases, as in news, the noun phrases of a summary stand in for them."""
    candidates = find_candidates(analyze_document(Document(summary), "en"))
    return {phrase_name(candidates, phrase) for phrase in candidates.stands_whole.nonzero()[0].tolist()}


def _with_full_names(wanted: set[Name], names: list[Name], candidates: Candidates, found: Evidence) -> set[Name]:
    """A summary says "Crosby" to save room, where the keyword is "David Crosby"."""
    firsts = candidates.firsts[candidates.first_seen[found.phrases]]
    is_pair = (candidates.lengths[found.phrases] == 2) & candidates.stands_whole[found.phrases]
    capitals = np.concatenate([candidates.words.capitals, [0]])
    is_full = is_pair & (capitals[firsts] == CAPITAL) & (capitals[firsts + 1] == CAPITAL)
    full = {name[-1:]: name for name, flag in reversed([*zip(names, is_full, strict=True)]) if flag}
    return {full.get(name, name) for name in wanted}


def _votes(found: Evidence, labels: Mask, phrases: list[str]) -> Votes:
    words, bounds = split_lemmas(phrases, "en")
    is_prominent, is_long = found.due >= _PROMINENT, found.words[0] != found.words[-1]
    opening, closing = found.lemmas[found.words[[0, -1]][:, is_long]]
    return {
        columns.SEEN: (found.keys, 1),
        columns.PROMINENT: (found.keys, is_prominent * 1.0),
        columns.DUE: (found.keys, found.due),
        columns.CHOSEN: (np.unique(phrase_keys(words, bounds)), 1),
        columns.IN_PROMINENT: (np.unique(found.lemmas[found.words[:, is_prominent]]), 1),
        columns.OPENS_DUE: (opening, found.due[is_long]),
        columns.CLOSES_DUE: (closing, found.due[is_long]),
        columns.IN_CHOSEN: (np.unique(words), 1),
        columns.OPENS_CHOSEN: (opening[labels[is_long]], 1),
        columns.CLOSES_CHOSEN: (closing[labels[is_long]], 1),
    }


def _tables(votes: list[Votes], start: Precedents) -> Iterator[Precedents]:
    """One table without each fold, so that no document is judged by its own labels, and then one of all."""
    entries: list[tuple[int, int, Keys, Any]]
    entries = [(_FOLDS + 1, column, start.keys, start.counts[:, column]) for column in range(COLUMNS)]
    entries += [(n % _FOLDS, column, *cast) for n, each in enumerate(votes) for column, cast in each.items()]
    sizes = [len(entry[2]) for entry in entries]
    folds, kinds = np.array([entry[:2] for entry in entries]).repeat(sizes, axis=0).T
    keys, places = factorize(np.concatenate([entry[2] for entry in entries]))
    values = np.concatenate([np.broadcast_to(entry[3], len(entry[2])) for entry in entries], dtype=float)
    for fold in range(_FOLDS + 1):
        counts = np.bincount(places * COLUMNS + kinds, values * (folds != fold), len(keys) * COLUMNS)
        counts = counts.reshape(-1, COLUMNS)
        kept = (counts.max(axis=1) >= 2) | (counts[:, columns.IN_CHOSEN] + counts[:, columns.CHOSEN] > 0)
        kept[0] = True
        yield Precedents(keys[kept], np.minimum(counts[kept], np.finfo(np.float16).max).astype(np.float16))


def _fit(lessons: list[Lesson], votes: list[Votes], seed: int, start: KeywordModel | None) -> KeywordModel:
    *tables, precedents = _tables(votes, start.precedents if start else _NO_PRECEDENTS)
    random = np.random.default_rng(seed)
    least = max(_PLENTY / sum(len(each.labels) for each in lessons), 0.15)
    rows, labels, weights = [], [], []
    for each in lessons:
        chances = np.minimum(np.maximum(each.labels, least + 15 * each.evidence.due**2), 1)
        kept = random.random(len(chances)) < chances
        rows.append(inputs(each.evidence, tables[each.fold])[kept])
        labels.append(each.labels[kept])
        weights.append((each.weight / chances[kept]).astype(np.float32))
    network = fit_network(
        np.concatenate(rows),
        np.concatenate(labels),
        _HIDDEN,
        "log_loss",
        weights=np.concatenate(weights),
        start=start.network if start else None,
        seed=seed,
        epochs=20 if start else 8,
        decay=0.3,
    )
    return KeywordModel(precedents, network)
