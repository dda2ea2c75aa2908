"""`nutgraf related`."""

from typing import Annotated

import typer

from nutgraf.cli.search import Format, Table, Top, show


def related(
    table: Table,
    id: Annotated[str, typer.Argument(help="The id or source of a row.")],
    top: Top = 10,
    format: Format = "text",
) -> None:
    """List the rows of a table that are nearest to one of them."""
    from nutgraf.corpus.search import related

    show(related(table, id, top=top), format)
