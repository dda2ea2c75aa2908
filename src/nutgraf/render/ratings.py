"""The report of a rating study."""

from nutgraf.evaluation.ratings import Mean, Ratings

_LEGEND = """\
Scores run from 1 to 5. Each is the mean over documents, with its 95% interval.
Agreement is Krippendorff's alpha: 1 is full agreement and 0 is chance.
It needs two raters of one document, and scores that vary."""


def text(ratings: Ratings) -> str:
    rows = _rows(ratings)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([_counts(ratings), "", *lines, "", _LEGEND])


def markdown(ratings: Ratings) -> str:
    header, *rows = _rows(ratings)
    lines = [f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows]]
    return "\n".join([_counts(ratings), "", *lines, "", _LEGEND])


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
