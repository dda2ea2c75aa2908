"""`nutgraf history`."""

from typing import Annotated, Literal

import typer

from nutgraf.cli import options


def history(
    files: Annotated[
        list[str],
        typer.Argument(help="One patient's notes, folders, tables, FHIR or C-CDA. - is standard input."),
    ],
    words: Annotated[
        int | None, typer.Option(help="About a page if not given. What must not be missed is never cut.")
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None,
        typer.Option(help="How to read 03/04/2024, if the record does not show."),
    ] = None,
    format: Literal["text", "json", "markdown", "html"] = "text",
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
) -> None:
    """Quote what still matters in a patient's record. A reading aid, not a medical device."""
    from nutgraf.api import history as api

    found = api.history(
        *files, words=words, date_order=date_order, encoding=encoding, text_column=text_column
    )
    options.show(found, format)
