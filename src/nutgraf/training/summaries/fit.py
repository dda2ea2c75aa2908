"""The stages of training. Each sees the earlier ones as they behave on text that they never saw."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from nutgraf.errors import InputError
from nutgraf.evaluation.data import Example
from nutgraf.language.arrays import Floats
from nutgraf.language.pipeline import analyze_document
from nutgraf.models.network import Network
from nutgraf.summarizers.learned.cues import ARTICLE, BITS, OUTPUTS, OVERLAP, PART, ROLE, SECTION, Cues
from nutgraf.summarizers.learned.model import SummaryModel
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.learned.sentences import glance_inputs, sentence_inputs
from nutgraf.summarizers.summary import ROLES
from nutgraf.training.networks import fit_network
from nutgraf.training.summaries import variants
from nutgraf.training.summaries.references import reference
from nutgraf.training.summaries.ridge import cue_matrix, fit_ridge
from nutgraf.training.summaries.samples import Sample, sentence_targets
from nutgraf.training.summaries.terms import fit_terms

_LEAST_EXAMPLES = 10
_FOLDS = 3
_PENALTIES = np.full(OUTPUTS, 15, np.float32)
_PENALTIES[ROLE], _PENALTIES[SECTION] = 3, 8


def train_summaries(
    examples: Iterable[Example],
    start: SummaryModel | None = None,
    seed: int = 0,
    report: Callable[[str], object] = str,
) -> SummaryModel:
    """Fit a model to English texts and their references, from nothing or by tuning `start`."""
    samples = list(_samples(examples, Random(seed)))
    if (count := sum(sample.is_original for sample in samples)) < _LEAST_EXAMPLES:
        raise InputError(
            f"Training needs {_LEAST_EXAMPLES} or more English texts that have a reference summary, and this data "
            f"has {count}. Give articles with abstracts, or a table with the columns text and summary."
        )
    # Roles and briefs are learned from structured abstracts. Without any, those of `start` stay.
    has_labels = any(sample.reference.is_labelled for sample in samples)
    if not (has_labels or start):
        raise InputError("Training from scratch needs articles with structured abstracts. Tune the shipped model.")

    report(f"Learning cue words from {count:,} texts")
    prior = start.cues.weights() if start else np.zeros(((1 << BITS) + 1, OUTPUTS), np.float32)
    samples = _complete_roles(samples, prior[:, ROLE])
    targets, weights = zip(*map(sentence_targets, samples), strict=True)
    if not has_labels:
        for each in weights:
            each[:, PART] = each[:, ARTICLE] = 0
    folds = _fit_cues(samples, targets, weights, prior)
    cues = [folds[sample.example % _FOLDS](sample.prose) for sample in samples]

    report("Learning to score sentences")
    pairs = zip(samples, cues, strict=True)
    inputs = np.concatenate([sentence_inputs(s.prose, c, s.prose.kinds()) for s, c in pairs])
    salience, parts = _fit_sentences(inputs, np.concatenate(targets), start, has_labels, seed)
    bounds = np.cumsum([len(sample.prose) for sample in samples])[:-1]
    predicted = np.split(np.hstack([salience(inputs), parts(inputs)]), bounds)
    del inputs
    short = _fit_short(samples, cues, targets, start, has_labels, seed)

    report("Learning which terms reach a summary")
    priors, stems, word_pairs = fit_terms(samples, cues, predicted, start, seed)
    mean = Cues.quantize(np.mean([fold.weights() for fold in folds], axis=0))
    return SummaryModel(mean, priors, short, salience, parts, stems, word_pairs)


def _samples(examples: Iterable[Example], random: Random) -> Iterator[Sample]:
    for number, example in enumerate(examples):
        if not example.references or len(example.documents) > 1:
            continue
        document, analysis = example.document, analyze_document(example.document)
        answer = reference(example.references[0], document)
        if analysis.language != "en" or not analysis.prose_words or not len(answer.prose):
            continue
        is_article = example.references[0] == document.abstract
        sample = Sample(Prose.of(analysis), answer, number, is_article)
        yield replace(sample, is_original=True)
        if random.random() < (0.6 if is_article else 0.2):
            yield replace(sample, prose=Prose.of(analyze_document(variants.bare(analysis, random), "en")))
        if is_article and len(answer.prose) >= 4:
            alone = analyze_document(variants.abstract_alone(document, random), "en")
            yield replace(sample, prose=Prose.of(alone), is_abstract=True)


def _complete_roles(samples: list[Sample], weights: Floats) -> list[Sample]:
    """Give roles to the sentences of abstracts that have no labels, by what the labelled ones teach."""
    if labelled := [s.reference for s in samples if s.is_original and s.reference.is_labelled]:
        roles = np.concatenate([each.roles for each in labelled])[:, None]
        targets = (roles == np.arange(len(ROLES))).astype(np.float32)
        matrix = cue_matrix([each.prose for each in labelled])
        weights = fit_ridge(matrix, targets, np.ones_like(targets) * (roles >= 0), np.ones(1, np.float32), weights)
    cues = Cues.quantize(weights)
    return [replace(s, reference=s.reference.completed(cues(s.reference.prose))) for s in samples]


def _fit_cues(samples: list[Sample], targets: Sequence[Floats], weights: Sequence[Floats], prior: Floats) -> list[Cues]:
    """For each fold, the cues learned from the others."""
    folds = []
    for fold in range(_FOLDS):
        rows = [i for i, s in enumerate(samples) if s.example % _FOLDS != fold and (s.is_original or s.is_abstract)]
        solution = prior
        if rows:
            wanted, trust = (np.concatenate([each[i] for i in rows]) for each in (targets, weights))
            solution = fit_ridge(cue_matrix([samples[i].prose for i in rows]), wanted, trust, _PENALTIES, prior)
        folds.append(Cues.quantize(solution))
    return folds


def _fit_sentences(
    inputs: Floats, targets: Floats, start: SummaryModel | None, has_labels: bool, seed: int
) -> tuple[Network, Network]:
    salience = fit_network(
        inputs,
        targets[:, OVERLAP],
        (96, 48),
        "squared_error",
        epochs=8,
        start=start.salience if start else None,
        seed=seed,
    )
    if start and not has_labels:
        return salience, start.parts
    return salience, fit_network(
        inputs, targets[:, PART], (128, 48), "squared_error", epochs=8, start=start.parts if start else None, seed=seed
    )


def _fit_short(
    samples: list[Sample],
    cues: list[Floats],
    targets: Sequence[Floats],
    start: SummaryModel | None,
    has_labels: bool,
    seed: int,
) -> Network:
    rows = [i for i, sample in enumerate(samples) if sample.prose.is_short]
    if start and len(rows) < _LEAST_EXAMPLES:
        return start.short
    rows = rows or list(range(len(samples)))
    inputs = np.concatenate([glance_inputs(samples[i].prose, cues[i]) for i in rows])
    wanted = np.concatenate([np.column_stack([targets[i][:, OVERLAP], targets[i][:, PART]]) for i in rows])
    if start and not has_labels:
        wanted[:, 1:] = start.short(inputs)[:, 1:]
    return fit_network(
        inputs, wanted, (48, 24), "squared_error", start=start.short if start else None, epochs=12, seed=seed
    )
