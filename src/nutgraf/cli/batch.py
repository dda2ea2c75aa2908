"""`nutgraf batch`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from nutgraf.cli import options


def batch(
    inputs: Annotated[list[str], typer.Argument(help="Files, folders, archives or tables.")],
    out: Annotated[str, typer.Option(help="The table to write: .parquet, .csv, .xlsx or .jsonl.")],
    text_column: options.TextColumn = None,
    brief: Annotated[bool, typer.Option("--brief", help="Add aim, design, result and conclusion.")] = False,
    forms: Annotated[
        bool, typer.Option("--forms", help="Add six reduced forms of the text, and how similar they are.")
    ] = False,
    corpus_idf: Annotated[
        bool, typer.Option("--corpus-idf", help="Weigh words by how rare they are in these inputs.")
    ] = False,
    words: options.Words = None,
    sentences: options.Sentences = None,
    ratio: options.Ratio = None,
    method: Annotated[str, typer.Option(help="For summaries. See `summarize --list-methods`.")] = "auto",
    query: Annotated[str | None, typer.Option(help="A question for each summary to answer.")] = None,
    top: Annotated[int | None, typer.Option(help="This many keywords.")] = None,
    keyword_method: Annotated[str, typer.Option(help="For keywords.")] = "auto",
    exclude: Annotated[list[str] | None, typer.Option(help="A phrase that is never a keyword.")] = None,
    model: Annotated[
        list[Path] | None, typer.Option(help="From `nutgraf train`: one for summaries, one for keywords.")
    ] = None,
    language: options.Language = None,
    encoding: options.Encoding = None,
    jobs: options.Jobs = None,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask scheduler.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the table if it exists.")] = False,
) -> None:
    """Write a table with a summary and keywords for each document. Run it again to resume."""
    from nutgraf.corpus.batch import batch
    from nutgraf.corpus.table import Table

    try:
        with _progress_bar() as progress:
            table = batch(
                inputs,
                out,
                words=words,
                sentences=sentences,
                ratio=ratio,
                method=method,
                query=query,
                top=top,
                keyword_method=keyword_method,
                exclude=exclude or (),
                brief=brief,
                forms=forms,
                corpus_idf=corpus_idf,
                model=model,
                language=language,
                encoding=encoding,
                text_column=text_column,
                jobs=jobs,
                scheduler=scheduler,
                overwrite=overwrite,
                progress=progress,
            )
    except KeyboardInterrupt:
        options.warn("Stopped. The same command resumes.")
        raise typer.Exit(130) from None
    assert isinstance(table, Table)
    resumed = f", {table.resumed:,} of them from an earlier run" * bool(table.resumed)
    options.warn(f"Wrote {table.rows:,} row{'s' * (table.rows != 1)} to {out}{resumed}.")
    if table.failed:
        options.warn(f"{table.failed:,} failed or had no text. The status column says why.")
    if table.failed == table.rows:
        raise typer.Exit(1)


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
