"""What raters thought of each method, and how far they agree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from os import PathLike
from statistics import fmean, stdev, variance

from nutgraf.evaluation.ratings_store import CRITERIA, SCALE, Rating, Store
from nutgraf.result import Record, Result


@dataclass(frozen=True)
class Mean(Record):
    """The mean over documents, with its 95% interval. One document gives no interval."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Ratings(Result):
    methods: dict[str, dict[str, Mean]]  # by method, best first, then by criterion
    agreement: dict[str, float | None]  # Krippendorff's alpha by criterion, where it is defined
    raters: int
    documents: int
    ratings: int
    note: str = ""


def report(path: str | PathLike[str]) -> Ratings:
    ratings = Store(path).ratings()
    by_method: defaultdict[str, list[Rating]] = defaultdict(list)
    for rating in ratings:
        by_method[rating.method].append(rating)
    means = {
        method: {criterion: _mean(_by_summary(given, criterion)) for criterion in CRITERIA}
        for method, given in by_method.items()
    }
    return Ratings(
        methods=dict(sorted(means.items(), key=lambda item: -sum(each.mean for each in item[1].values()))),
        agreement={criterion: krippendorff_alpha(_by_summary(ratings, criterion)) for criterion in CRITERIA},
        raters=len({each.rater for each in ratings}),
        documents=len({each.document for each in ratings}),
        ratings=len(ratings),
        note="" if ratings else f"{path} holds no ratings yet. Collect some with `nutgraf serve --ratings`.",
    )


def krippendorff_alpha(units: Iterable[Sequence[int]]) -> float | None:
    """For an interval scale: one less the variance within units over the variance of all their scores."""
    paired = [unit for unit in units if len(unit) > 1]
    scores = [score for unit in paired for score in unit]
    if len(set(scores)) < 2:
        return None
    within = sum(len(unit) * variance(unit) for unit in paired) / len(scores)
    return 1 - within / variance(scores)


def _by_summary(ratings: Iterable[Rating], criterion: str) -> list[list[int]]:
    scores: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    for rating in ratings:
        scores[rating.document, rating.method].append(rating.scores[criterion])
    return list(scores.values())


def _mean(summaries: list[list[int]]) -> Mean:
    from scipy.special import stdtrit

    # Scores of one summary are not independent, so each document counts once.
    means = [fmean(scores) for scores in summaries]
    mean = fmean(means)
    if len(means) < 2:
        return Mean(mean, None, None)
    margin = float(stdtrit(len(means) - 1, 0.975)) * stdev(means) / sqrt(len(means))
    return Mean(mean, max(mean - margin, float(SCALE[0])), min(mean + margin, float(SCALE[-1])))
