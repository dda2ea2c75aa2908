"""`nutgraf evaluate`."""

from pathlib import Path
from typing import Any

import click

from nutgraf.cli import options


@click.command()
@click.argument("data")
@click.option(
    "--task",
    type=click.Choice(["summaries", "keywords", "similarity"]),
    default="summaries",
    help="similarity compares a text's summaries and keyword lists, and needs no answers.",
)
@click.option("--method", multiple=True, help="Repeat for several. Also `oracle` and `all`.")
@click.option("--report", type=click.Path(path_type=Path), help="A folder for the HTML page, charts, CSV and JSON.")
@click.option("--overwrite", is_flag=True, help="Replace a report that the folder holds.")
@options.words
@options.sentences
@options.ratio
@click.option("--sentence-ratio", type=float, help="This share of the sentences.")
@click.option("--summaries", multiple=True, help="A file or folder of another tool's summaries.")
@click.option("--baseline", help="The method that the others are tested against.")
@click.option("--bare", is_flag=True, help="Give the methods no title or headings.")
@click.option("--stem/--no-stem", default=True, help="Porter stems in ROUGE.")
@click.option("--ascii", is_flag=True, help="Only a-z and 0-9 in ROUGE, as in rouge-score.")
@click.option("--verbs", is_flag=True, help="Ask the keyword methods for verbs too.")
@click.option("--split", help="Only this split, such as dev.")
@click.option("--limit", type=click.IntRange(1), help="Stop once this many documents are scored.")
@options.format("text", "json", "markdown", "html")
@options.model
@options.language
@options.encoding
@options.text_column
@click.option("--reference-column", help="The column of a table that holds the reference summaries.")
@options.jobs
def evaluate(
    data: str, method: tuple[str, ...], report: Path | None, overwrite: bool, format: str, **settings: Any
) -> None:
    """Compare methods on references, or report blind ratings.

    DATA: Articles, a table with references or keyphrases, or a store of ratings.
    """
    from nutgraf.evaluation import ratings, run
    from nutgraf.evaluation.ratings_store import is_ratings_store
    from nutgraf.render.report_files import check_free, write_report

    if report:
        check_free(report, overwrite)  # now, and not after an hour of scoring
    result = (
        ratings.report(data)
        if is_ratings_store(data)
        else run.evaluate(data, method or None, progress=True, **settings)
    )
    options.show(result, format)
    if report:
        options.warn(f"The report is in {write_report(result, report, overwrite=overwrite)}")
