"""`nutgraf search`."""

import json
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from nutgraf.cli import options

if TYPE_CHECKING:
    from nutgraf.corpus.search import Hits

Table = Annotated[str, typer.Argument(help="A table from `nutgraf batch`.")]
Top = Annotated[int, typer.Option(min=1, help="At most this many rows.")]
Format = Literal["text", "json"]


def search(
    table: Table,
    query: Annotated[list[str], typer.Argument(help='Words, and "phrases" in quotation marks.')],
    top: Top = 20,
    format: Format = "text",
) -> None:
    """Find the rows of a table that are about something."""
    from nutgraf.corpus.search import search

    show(search(table, " ".join(query), top=top), format)


def show(hits: "Hits", format: Format) -> None:
    from nutgraf.render.escaping import one_line

    if format == "json":
        print(json.dumps(hits.to_dict(), ensure_ascii=False, indent=2))
    else:
        for hit in hits:
            print(f"{hit.score:6.2f}  {one_line(hit.id)}  {one_line(hit.title or hit.summary[:200])}")
            print(f"        {one_line('; '.join(hit.keywords))}")
    if hits.note:
        options.warn(hits.note)
