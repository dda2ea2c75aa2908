"""The table of priors, and the two networks that predict a term's count in the reference."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.arrays import Floats, find
from nutgraf.models.network import Network
from nutgraf.summarizers.learned.model import SummaryModel
from nutgraf.summarizers.learned.terms import Priors, Terms, pair_inputs, short_keys, term_inputs
from nutgraf.training.networks import fit_network
from nutgraf.training.summaries.samples import Sample, grams

_LEAST_BODIES = 6
_CANDIDATES = 60
_MOST_ROWS = 9_000_000


def fit_terms(
    samples: Sequence[Sample],
    cues: Sequence[Floats],
    predicted: Sequence[Floats],
    start: SummaryModel | None,
    seed: int,
) -> tuple[Priors, Network, Network]:
    own = {sample.example: _own_priors(sample) for sample in samples if sample.is_original}
    priors = _sum_priors([*own.values(), *([start.priors] if start else [])])
    tables = []
    for sample, its_cues, fits in zip(samples, cues, predicted, strict=True):
        if sample.is_abstract:
            continue
        terms = Terms.of(sample.prose, (-fits[:, 0]).argsort().argsort() < _CANDIDATES)
        # Without the text itself, whose reference would otherwise leak into its inputs.
        others = priors(terms.keys).astype(np.int32) - own[sample.example](terms.keys)
        others *= others[0] >= _LEAST_BODIES
        inputs = term_inputs(sample.prose, terms, its_cues, fits, others).astype(np.float16)  # to save memory
        tables.append((terms, inputs, _counts(sample, terms)))

    def fit(rows: Sequence[tuple[Floats, Floats]], tuned: Network | None) -> Network:
        share, random = _MOST_ROWS / sum(len(counts) for _, counts in rows), np.random.default_rng(seed)
        kept = [random.random(len(counts)) < share for _, counts in rows]
        inputs = np.concatenate([x.T[keep] for (x, _), keep in zip(rows, kept, strict=True)], dtype=np.float32)
        counts = np.concatenate([y[keep] for (_, y), keep in zip(rows, kept, strict=True)], dtype=np.float32)
        return fit_network(inputs, counts, (64, 32), "poisson", start=tuned, epochs=5, seed=seed)

    stems = fit([(x[:, : terms.stems], y[: terms.stems]) for terms, x, y in tables], start.stems if start else None)
    rows = []
    for terms, x, y in tables:
        of_stems = stems(x[:, : terms.stems].T.astype(np.float32))[:, 0]
        rows.append((pair_inputs(x, terms, of_stems).astype(np.float16), y[terms.stems :]))
    return priors, stems, fit(rows, start.pairs if start else None)


def _counts(sample: Sample, terms: Terms) -> Floats:
    """How often each term stands in the reference."""
    keys, counts = np.unique(grams(sample.reference.prose)[0], return_counts=True)
    rows, found = find(keys, terms.keys)
    return (counts[rows] * found).astype(float)


def _own_priors(sample: Sample) -> Priors:
    keys = np.unique(short_keys(grams(sample.prose)[0]))
    reached = np.isin(keys, short_keys(grams(sample.reference.prose)[0]))
    return Priors(keys, np.column_stack([np.ones(len(keys)), reached]).astype(np.uint16))


def _sum_priors(tables: Sequence[Priors]) -> Priors:
    keys, rows = np.unique(np.concatenate([table.keys for table in tables]), return_inverse=True)
    columns = np.concatenate([table.counts for table in tables]).T
    counts: NDArray[Any] = np.column_stack([np.bincount(rows, column) for column in columns])
    kept = counts[:, 0] >= min(_LEAST_BODIES, counts.max())
    # Two bytes hold a count, so the commonest terms of a vast corpus keep only their ratio.
    scaled = counts[kept] / np.maximum(counts[kept, :1] / np.iinfo(np.uint16).max, 1)
    return Priors(keys[kept], scaled.astype(np.uint16))
