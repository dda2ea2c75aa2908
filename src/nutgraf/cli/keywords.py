"""`nutgraf keywords`."""

from typing import Any

import click

from nutgraf.cli import options
from nutgraf.errors import OptionError


def _methods() -> dict[str, str]:
    from nutgraf.keyphrases.methods import METHODS

    return {name: method.about for name, method in METHODS.items()}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE")
@click.option("--top", type=int, help="At most this many. Follows the text if not given.")
@click.option("--method", default="auto", help="See --list-methods.")
@click.option("--exclude", multiple=True, help="A phrase to leave out. May be repeated.")
@click.option("--verbs", is_flag=True, help="Give a third of the places to verbs.")
@options.format("text", "json", "markdown", "html", "turtle")
@options.model
@options.language
@options.encoding
@options.text_column
@options.list_methods(_methods)
def keywords(
    files: tuple[str, ...], format: str, encoding: str | None, text_column: str | None, **settings: Any
) -> None:
    """Find the terms that name a text.

    FILE: - is standard input.
    """
    from nutgraf.api.keywords import keywords
    from nutgraf.api.reading import read

    file, *others = files
    if others:
        raise OptionError("`keywords` takes one file. For several, use `nutgraf batch FILES --out TABLE`.")
    options.show(keywords(read(file, encoding=encoding, text_column=text_column), **settings), format)
