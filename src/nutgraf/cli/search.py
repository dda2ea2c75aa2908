"""`nutgraf search`."""

import json
from typing import TYPE_CHECKING

import click

from nutgraf.cli import options

if TYPE_CHECKING:
    from nutgraf.corpus.search import Hits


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

    show(search(table, " ".join(query), top=top), format)


def show(hits: "Hits", format: str) -> None:
    from nutgraf.render.escaping import one_line

    if format == "json":
        print(json.dumps(hits.to_dict(), ensure_ascii=False, indent=2))
    else:
        for hit in hits:
            print(f"{hit.score:6.2f}  {one_line(hit.id)}  {one_line(hit.title or hit.summary[:200])}")
            print(f"        {one_line('; '.join(hit.keywords))}")
    if hits.note:
        options.warn(hits.note)
