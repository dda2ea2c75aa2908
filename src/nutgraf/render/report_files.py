"""A report as a folder: the page, its charts, and the figures as CSV and JSON."""

import csv
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from nutgraf.corpus.tables.lines import inert
from nutgraf.errors import OptionError
from nutgraf.evaluation.report import Report
from nutgraf.render.formats import render
from nutgraf.result import Result

_CHARTS = ("means", "spread", "precision-recall", "pairs", "counts")
_FILES = ("report.html", "report.json", "statistics.csv", "per-document.csv", *(f"chart-{c}.pdf" for c in _CHARTS))


def check_free(folder: Path, overwrite: bool) -> None:
    if not next(each for each in (folder, *folder.absolute().parents) if each.exists()).is_dir():
        raise OptionError(f"--report takes a folder, and {folder} is a file or lies in one. Choose another.")
    if not overwrite and (taken := [folder / name for name in _FILES if (folder / name).exists()]):
        raise OptionError(f"{taken[0]} already exists. Choose another folder, or replace the report with --overwrite.")


def write_report(result: Result, folder: str | PathLike[str], *, overwrite: bool = False) -> Path:
    """Returns the path of the page. A report of ratings has the page and the JSON alone."""
    folder = Path(folder)
    check_free(folder, overwrite)
    folder.mkdir(parents=True, exist_ok=True)
    # A chart of another task's report would otherwise pass for part of this one.
    for name in _FILES:
        (folder / name).unlink(missing_ok=True)
    for format in ("json", "html"):
        (folder / f"report.{format}").write_text(render(result, format), "utf-8", "replace")
    if isinstance(result, Report):
        from nutgraf.render.report_charts import charts

        for chart in charts(result):
            (folder / f"chart-{chart.name}.pdf").write_bytes(chart.image("pdf"))
        statistics = [
            {"method": method, "measure": measure, **each.to_dict(), "signature": result.signature}
            for method, measures in result.statistics.items()
            for measure, each in measures.items()
        ]
        _write_csv(folder / "statistics.csv", statistics)
        scored = [{"id": row.id, "method": row.method, **row.scores, "output": row.output} for row in result.rows]
        left_out = [{"id": each.source, "error": each.message} for each in result.failures + result.skipped]
        _write_csv(folder / "per-document.csv", scored + left_out)
    return folder / "report.html"


def _write_csv(path: Path, rows: Sequence[dict[str, Any]]) -> None:
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
        writer = csv.DictWriter(stream, dict.fromkeys(name for row in rows for name in row))
        writer.writeheader()
        writer.writerows(
            {name: inert(cell) if isinstance(cell, str) else cell for name, cell in row.items()} for row in rows
        )
