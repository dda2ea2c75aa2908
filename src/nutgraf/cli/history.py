"""`nutgraf history`."""

from typing import Any

import click

from nutgraf.cli import options


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--words", type=int, help="About a page if not given. What must not be missed is never cut.")
@click.option(
    "--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2024, if the record does not show."
)
@options.format("text", "json", "markdown", "html")
@options.encoding
@options.text_column
def history(files: tuple[str, ...], format: str, **settings: Any) -> None:
    """Quote what still matters in a patient's record. A reading aid, not a medical device.

    FILES: One patient's notes, folders, tables, FHIR or C-CDA. - is standard input.
    """
    from nutgraf.api import history as api

    found = api.history(*files, **settings)
    options.show(found, format)
