"""Means, intervals and paired tests. They are seeded, so every run gives the same figures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import sqrt

import numpy as np

from nutgraf.language.arrays import Floats
from nutgraf.result import Record

RESAMPLES = 2000
_AT_ONCE = 100


@dataclass(frozen=True)
class Statistics(Record):
    count: int
    mean: float
    median: float
    deviation: float  # the sample's standard deviation
    low: float  # to `high`, the 95% bootstrap interval of the mean
    high: float
    difference: float | None = None  # the mean of this method less the baseline, document by document
    p: float | None = None  # of that difference, by a two-sided paired randomization test

    def root(self) -> "Statistics":
        """For squared errors: the root of their mean. The deviation is by the delta method."""
        mean, median, low, high = map(sqrt, (self.mean, self.median, self.low, self.high))
        return Statistics(self.count, mean, median, self.deviation / (2 * mean) if mean else 0.0, low, high)


def describe(scores: Floats, baseline: Floats | None = None) -> dict[int, Statistics]:
    """By column, for a table with one row a document and NaN where a measure has no value."""
    known = ~np.isnan(scores)
    values = np.nan_to_num(scores)
    size = len(scores)

    def means(random: np.random.Generator) -> Floats:
        weights = np.array([np.bincount(random.integers(size, size=size), minlength=size) for _ in range(_AT_ONCE)])
        counts = weights @ known.astype(float)
        return weights @ values / np.where(counts, counts, np.nan)

    resampled = _resample(means)
    tests = {} if baseline is None else _paired_tests(scores - baseline)
    described = {}
    for column in np.flatnonzero(known.any(axis=0)).tolist():
        own = scores[known[:, column], column]
        low, high = np.nanpercentile(resampled[:, column], [2.5, 97.5]).tolist()
        deviation = float(own.std(ddof=1)) if len(own) > 1 else 0.0
        described[column] = Statistics(
            len(own), float(own.mean()), float(np.median(own)), deviation, low, high, *tests.get(column, ())
        )
    return described


def _paired_tests(differences: Floats) -> dict[int, tuple[float, float]]:
    """If two methods were alike, each document's difference could as well have had the other sign."""
    counts = (~np.isnan(differences)).sum(axis=0)
    differences = np.nan_to_num(differences)
    totals = differences.sum(axis=0)
    flipped = _resample(lambda random: random.choice([-1.0, 1.0], (_AT_ONCE, len(differences))) @ differences)
    p = ((abs(flipped) >= abs(totals) - 1e-12).sum(axis=0) + 1) / (RESAMPLES + 1)
    return {c: (float(totals[c] / counts[c]), float(p[c])) for c in counts.nonzero()[0].tolist()}


def _resample(draw: Callable[[np.random.Generator], Floats]) -> Floats:
    random = np.random.default_rng(0)
    return np.concatenate([draw(random) for _ in range(RESAMPLES // _AT_ONCE)])


def compare(scores: Mapping[str, list[Mapping[str, float]]], baseline: str) -> dict[str, dict[str, Statistics]]:
    """The statistics of each method and measure, from each method's scores on the same documents."""
    measures = list(dict.fromkeys(name for rows in scores.values() for row in rows for name in row))
    tables = {
        method: np.array([[row.get(name, np.nan) for name in measures] for row in rows])
        for method, rows in scores.items()
    }
    compared = {}
    for method, table in tables.items():
        found = describe(table, None if method == baseline else tables[baseline])
        compared[method] = {measures[column]: statistics for column, statistics in found.items()}
    return compared
