"""The charts of a report, at the width of a journal's page and readable in grey."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from nutgraf.evaluation.report import Report
from nutgraf.render.report_tables import CUTS, ROUGE

_WIDTH = 7.2  # inches
_INK, _PALE, _SECOND, _GRID = "#0f6466", "#cfe6e4", "#c2571a", "#e6e6e6"
_STYLE: Any = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "text.parse_math": False,  # A file of summaries may have a $ in its name.
    "pdf.fonttype": 42,
    "svg.hashsalt": "nutgraf",
}


class Chart(NamedTuple):
    name: str
    caption: str
    figure: Figure

    def image(self, format: str) -> bytes:
        """As svg or pdf, with no date in it."""
        image = BytesIO()
        with rc_context(_STYLE):
            self.figure.savefig(image, format=format, metadata={"Date" if format == "svg" else "CreationDate": None})
        return image.getvalue()


def charts(report: Report) -> list[Chart]:
    with rc_context(_STYLE):
        return list({"summaries": _summaries, "keywords": _keywords, "similarity": _similarity}[report.task](report))


def _summaries(report: Report) -> Iterator[Chart]:
    f1 = {ROUGE[name]: f"{name}_f1" for name in ("rouge1", "rouge2", "rougeLsum")}
    yield _means(report, f1, "F1")
    yield _spread(report, f1, "F1")
    yield _sides(report, {ROUGE[name]: name for name in ("rouge1", "rouge2")})


def _keywords(report: Report) -> Iterator[Chart]:
    f1 = {f"F1 {label}": f"{cut}_f1" for cut, label in CUTS.items()}
    yield _means(report, f1, "F1")
    yield _spread(report, f1, "F1")
    yield _sides(report, {"All": "own", "Nouns": "nouns", "Verbs": "verbs"})


def _similarity(report: Report) -> Iterator[Chart]:
    measures = [name for name in next(iter(report.statistics.values())) if name.startswith("to ")]
    yield _means(report, {name.capitalize(): name for name in measures[:3]}, "cosine")
    cosines = np.array([[each[name].mean for name in measures] for each in report.statistics.values()])
    figure = Figure((_WIDTH, 1 + 0.3 * len(cosines)), layout="constrained")
    axes = figure.subplots()
    axes.pcolormesh(cosines, cmap="GnBu", vmin=cosines.min(), vmax=1, edgecolors="white")
    for (row, column), value in np.ndenumerate(cosines):
        ink = "white" if value > 0.3 * cosines.min() + 0.7 else "black"
        axes.text(column + 0.5, row + 0.5, f"{value:.3f}", ha="center", va="center", color=ink)
    axes.set_xticks(np.arange(len(measures)) + 0.5, [name[3:].replace(" ", "\n") for name in measures])
    axes.set_yticks(np.arange(len(cosines)) + 0.5, list(report.statistics))
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    yield Chart("pairs", "Mean cosine similarity of each pair of forms.", figure)

    counts = np.array(report.values("combined", "keywords"), int)
    figure = Figure((_WIDTH, 2.4), layout="constrained")
    axes = figure.subplots()
    axes.bar(*np.unique(counts, return_counts=True), color=_INK)
    axes.set(xlabel=f"Keywords in the combined list (mean {counts.mean():.1f})", ylabel="Documents")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    yield Chart("counts", "How many keywords a document gets.", figure)


def _panels(report: Report, titles: Mapping[str, str], unit: str) -> tuple[Figure, list[tuple[Any, str]]]:
    """A panel for each measure, and in each a line for each method."""
    methods = list(report.statistics)
    figure = Figure((_WIDTH, 0.9 + 0.21 * len(methods)), layout="constrained")
    panels = figure.subplots(1, len(titles), sharey=True, squeeze=False)[0]
    for axes, title in zip(panels, titles, strict=True):
        axes.set(title=title, xlabel=unit, ylim=(len(methods) - 0.5, -0.5))
        axes.set_yticks(range(len(methods)), methods)
        axes.tick_params(axis="y", length=0)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.grid(color=_GRID, linewidth=0.6)
    return figure, list(zip(panels, titles.values(), strict=True))


def _means(report: Report, measures: Mapping[str, str], unit: str) -> Chart:
    figure, panels = _panels(report, measures, f"{unit} × 100")
    for axes, name in panels:
        found = [each[name] for each in report.statistics.values()]
        means, lows, highs = 100 * np.array([(each.mean, each.low, each.high) for each in found]).T
        axes.axvline(100 * report.statistics[report.baseline][name].mean, color="grey", linestyle="--", linewidth=0.8)
        axes.hlines(range(len(found)), lows, highs, color=_INK, linewidth=1.4)
        axes.plot(means, range(len(found)), "o", color=_INK, markersize=3.5)
    interval = " with its 95% interval" * (report.documents > 1)
    return Chart("means", f"Mean {unit}{interval}. The dashed line is {report.baseline}.", figure)


def _spread(report: Report, measures: Mapping[str, str], unit: str) -> Chart:
    figure, panels = _panels(report, measures, f"{unit} × 100")
    for axes, name in panels:
        axes.boxplot(
            [100 * np.array(report.values(method, name)) for method in report.statistics],
            positions=range(len(report.statistics)),
            orientation="horizontal",
            whis=(5, 95),
            widths=0.55,
            showfliers=False,
            manage_ticks=False,
            patch_artist=True,
            boxprops={"facecolor": _PALE, "edgecolor": _INK},
            medianprops={"color": _INK, "linewidth": 1.6},
            whiskerprops={"color": _INK},
            showcaps=False,
        )
    return Chart("spread", f"{unit} across documents: median, quartiles, and 5th to 95th percentile.", figure)


def _sides(report: Report, groups: Mapping[str, str]) -> Chart:
    found = list(report.statistics.values())
    figure, panels = _panels(report, {t: g for t, g in groups.items() if f"{g}_f1" in found[0]}, "Score × 100")
    for axes, group in panels:
        precision, recall = ([100 * each[f"{group}_{side}"].mean for each in found] for side in ("precision", "recall"))
        lines = range(len(found))
        axes.hlines(lines, precision, recall, color="grey", linewidth=0.8)
        axes.plot(precision, lines, "o", color=_INK, markersize=4, label="Precision")
        axes.plot(recall, lines, "D", color=_SECOND, markerfacecolor="none", markersize=4, label="Recall")
    figure.legend(*panels[0][0].get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return Chart("precision-recall", "Mean precision and recall.", figure)
