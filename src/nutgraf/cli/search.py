"""`nutgraf search`."""

import click

from nutgraf.cli import options


@click.command()
@click.argument("table")
@click.argument("query", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1), default=20, help="At most this many rows.")
@options.format("text", "json")
def search(table: str, query: tuple[str, ...], top: int, format: str) -> None:
    """Find the rows of a table that are about something.

    TABLE: A table from `nutgraf batch`.

    QUERY: Words, and "phrases" in quotation marks.
    """
    from nutgraf.corpus.search import search

    options.show(search(table, " ".join(query), top=top), format)
