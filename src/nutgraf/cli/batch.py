"""`nutgraf batch`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from nutgraf.cli import options


@click.command()
@click.argument("inputs", nargs=-1, required=True)
@click.option("--out", required=True, help="The table to write: .parquet, .csv, .xlsx or .jsonl.")
@options.text_column
@click.option("--brief", is_flag=True, help="Add aim, design, result and conclusion.")
@click.option("--forms", is_flag=True, help="Add six reduced forms of the text, and how similar they are.")
@click.option("--corpus-idf", is_flag=True, help="Weigh words by how rare they are in these inputs.")
@options.words
@options.sentences
@options.ratio
@click.option("--method", default="auto", help="For summaries. See `summarize --list-methods`.")
@click.option("--query", help="A question for each summary to answer.")
@click.option("--top", type=int, help="This many keywords.")
@click.option("--keyword-method", default="auto", help="For keywords.")
@click.option("--exclude", multiple=True, help="A phrase that is never a keyword.")
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    multiple=True,
    help="From `nutgraf train`: one for summaries, one for keywords.",
)
@options.language
@options.encoding
@options.jobs
@click.option("--scheduler", help="The address of a Dask scheduler.")
@click.option("--overwrite", is_flag=True, help="Replace the table if it exists.")
def batch(inputs: tuple[str, ...], out: str, **settings: Any) -> None:
    """Write a table with a summary and keywords for each document. Run it again to resume.

    INPUTS: Files, folders, archives or tables.
    """
    from nutgraf.corpus.batch import batch
    from nutgraf.corpus.tables.table import Table

    try:
        with _progress_bar() as progress:
            table = batch(inputs, out, progress=progress, **settings)
    except KeyboardInterrupt:
        options.warn("Stopped. The same command resumes.")
        sys.exit(130)
    assert isinstance(table, Table)
    resumed = f", {table.resumed:,} of them from an earlier run" * bool(table.resumed)
    options.warn(f"Wrote {table.rows:,} row{'s' * (table.rows != 1)} to {out}{resumed}.")
    if table.renamed:
        options.warn(f"The input's own columns keep their names, so look for {', '.join(table.renamed)}.")
    if table.failed:
        options.warn(f"{table.failed:,} failed or had no text. The status column says why.")
    if table.failed == table.rows:
        sys.exit(1)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, float | None], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = *Progress.get_default_columns(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading", total=None)
        yield lambda rows, share: bar.update(
            task, description=f"{rows:,} rows", completed=share, total=None if share is None else 1
        )
