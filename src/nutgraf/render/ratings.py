"""The report of a rating study."""

from nutgraf.evaluation.ratings import Mean, Ratings
from nutgraf.render.grids import markdown_grid, text_grid

_LEGEND = """\
Scores run from 1 to 5. Each is the mean over documents, with its 95% interval.
Agreement is Krippendorff's alpha: 1 is full agreement and 0 is chance.
It needs two raters of one document, and scores that vary."""


def text(ratings: Ratings) -> str:
    return "\n\n".join([_counts(ratings), text_grid(_rows(ratings)), _LEGEND])


def markdown(ratings: Ratings) -> str:
    return "\n\n".join([_counts(ratings), markdown_grid(_rows(ratings)), _LEGEND])


def html(ratings: Ratings) -> str:
    from nutgraf.render.html import fill

    return fill("ratings.html", counts=_counts(ratings), rows=_rows(ratings), legend=_LEGEND)


def _counts(ratings: Ratings) -> str:
    return f"Raters: {ratings.raters}. Documents: {ratings.documents}. Ratings: {ratings.ratings}."


def _rows(ratings: Ratings) -> list[list[str]]:
    return [
        ["method", *ratings.agreement],
        *([method, *map(_mean, means.values())] for method, means in ratings.methods.items()),
        ["agreement", *("n/a" if alpha is None else f"{alpha:.2f}" for alpha in ratings.agreement.values())],
    ]


def _mean(mean: Mean) -> str:
    return f"{mean.mean:.2f}" + ("" if mean.low is None else f" ({mean.low:.2f} to {mean.high:.2f})")
