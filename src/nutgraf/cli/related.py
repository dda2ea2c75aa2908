"""`nutgraf related`."""

import click

from nutgraf.cli import options


@click.command()
@click.argument("table")
@click.argument("id")
@click.option("--top", type=click.IntRange(1), default=10, help="At most this many rows.")
@options.format("text", "json")
def related(table: str, id: str, top: int, format: str) -> None:
    """List the rows of a table that are nearest to one of them.

    TABLE: A table from `nutgraf batch`.

    ID: The id or source of a row.
    """
    from nutgraf.corpus.search import related

    options.show(related(table, id, top=top), format)
