"""The tables of a report, as cells of text that every format lays out."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from nutgraf.evaluation.report import Report
from nutgraf.evaluation.statistics import RESAMPLES, Statistics

ROUGE = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "rougeLsum": "ROUGE-Lsum",
    "rougeSU4": "ROUGE-SU4",
}
CUTS = {"at5": "at 5", "at10": "at 10", "own": "at own count"}
_PARTS = {"precision": "P", "recall": "R", "f1": "F1"}

Cell = Callable[[Statistics], str]


class Table(NamedTuple):
    caption: str
    rows: list[list[str]]  # the first is the header
    legend: str = ""


def tables(report: Report) -> list[Table]:
    build = {"summaries": _summaries, "keywords": _keywords, "similarity": _similarity}[report.task]
    return [table for table in build(report) if len(table.rows) > 1]


def _summaries(report: Report) -> list[Table]:
    f1 = {label: f"{name}_f1" for name, label in ROUGE.items()}
    lcs = "ROUGE-L is one LCS over the whole text. ROUGE-Lsum is by sentence, as in the Perl script."
    sides = {
        f"R-{label.removeprefix('ROUGE-')} {_PARTS[part]}": (f"{name}_{part}", _mean(1, 100))
        for name, label in ROUGE.items()
        for part in ("precision", "recall")
    }
    others = {
        "Opposite polarity %": ("opposite_polarity", _mean(1, 100)),
        "Subj. squared": ("subjectivity_squared", _mean(4)),
        "Subj. RMS": ("subjectivity_rms", _mean(4)),
        "Source cosine": ("source_cosine", _mean(3)),
        "Repeated %": ("repetition", _mean(1, 100)),
        "Words": ("words", _mean(0)),
        "Sentences": ("sentences", _mean(1)),
        "ms": ("ms", _mean(1)),
    }
    legend = "Polarity and subjectivity are set against the reference's. Repeated: word triples within a summary."
    return [
        *_comparison(report, "F1", f1, lcs),
        _table(report, "Mean precision and recall", sides),
        _table(report, "Sentiment, similarity, length and time (means)", others, legend),
    ]


def _keywords(report: Report) -> list[Table]:
    def parts(groups: Mapping[str, str]) -> dict[str, tuple[str, Cell]]:
        return {
            pattern.format(short): (f"{group}_{part}", _mean(1, 100))
            for group, pattern in groups.items()
            for part, short in _PARTS.items()
        }

    cost = {"Keywords": ("keywords", _mean(1)), "ms": ("ms", _mean(1))}
    f1 = {f"F1 {label}": f"{cut}_f1" for cut, label in CUTS.items()}
    return [
        *_comparison(report, "F1", f1, "Stems must match exactly. A keyphrase absent from the text is a miss."),
        _table(
            report,
            "Mean precision and recall",
            parts({"at5": "{}@5", "at10": "{}@10", "own": "Own {}"}) | cost,
        ),
        _table(
            report,
            "Nouns and verbs, at each method's own count (means)",
            parts({"nouns": "Noun {}", "verbs": "Verb {}"}),
            "A phrase goes by its last word. Each class is scored on the documents whose keyphrases have it.",
        ),
    ]


def _similarity(report: Report) -> list[Table]:
    measures = next(iter(report.statistics.values()))
    cosines = {name.removeprefix("to "): (name, _mean(3)) for name in measures if name.startswith("to ")}
    sizes = {"Words": ("words", _mean(1)), "Keywords": ("keywords", _mean(1))}
    legend = (
        "The last two are controls: the text's own ranking, cut at the combined list's length in each "
        "document, and at its mean length."
    )
    targets = {f"To {label}": name for label, (name, _) in list(cosines.items())[:3]}
    return [
        _table(report, "Mean cosine similarity of the forms", cosines, legend),
        *_comparison(report, "cosine × 100", targets),
        _table(report, "Mean length", sizes),
    ]


def _comparison(report: Report, what: str, measures: Mapping[str, str], legend: str = "") -> list[Table]:
    def table(caption: str, cell: Cell, legend: str = "") -> Table:
        return _table(report, caption, {label: (name, cell) for label, name in measures.items()}, legend)

    if report.documents == 1:  # One score has no spread, so no interval and no test.
        return [table(f"{what[0].upper()}{what[1:]}", _mean(2, 100), legend)]
    test = f"Two-sided paired randomization test with {RESAMPLES:,} draws, not corrected for multiple tests."
    return [
        table(f"Mean {what} (95% bootstrap interval)", _interval, legend),
        table(f"Difference from {report.baseline} (p)", _difference, test),
        table(f"Median {what} (standard deviation)", lambda s: f"{100 * s.median:.2f} ({100 * s.deviation:.1f})"),
    ]


def _table(report: Report, caption: str, columns: Mapping[str, tuple[str, Cell]], legend: str = "") -> Table:
    """Rows and columns with nothing in them are left out."""
    found = report.statistics
    columns = {label: own for label, own in columns.items() if any(own[0] in each for each in found.values())}
    rows = [["Form" if report.task == "similarity" else "Method", *columns]]
    for method, measures in found.items():
        cells = [cell(measures[name]) if name in measures else "" for name, cell in columns.values()]
        if any(cells):
            rows.append([method, *(cell or "–" for cell in cells)])
    return Table(caption, rows, legend)


def _mean(decimals: int, scale: int = 1) -> Cell:
    return lambda statistics: f"{scale * statistics.mean:,.{decimals}f}"


def _interval(statistics: Statistics) -> str:
    return f"{100 * statistics.mean:.2f} ({100 * statistics.low:.1f}–{100 * statistics.high:.1f})"


def _difference(statistics: Statistics) -> str:
    if statistics.difference is None or statistics.p is None:
        return ""
    return f"{100 * statistics.difference:+.2f} ({'<0.001' if statistics.p < 0.001 else f'{statistics.p:.3f}'})"
