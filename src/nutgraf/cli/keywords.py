"""`nutgraf keywords`."""

from typing import Annotated, Literal

import typer

from nutgraf.cli import options
from nutgraf.errors import InputError


def _list_methods(wanted: bool) -> None:
    if wanted:
        from nutgraf.keyphrases.methods import METHODS

        print("\n".join(f"{name:12}{method.about}" for name, method in METHODS.items()))
        raise typer.Exit


def keywords(
    file: Annotated[str, typer.Argument(help="- is standard input.")],
    top: Annotated[int | None, typer.Option(help="At most this many. Follows the text if not given.")] = None,
    method: Annotated[str, typer.Option(help="See --list-methods.")] = "auto",
    exclude: Annotated[list[str] | None, typer.Option(help="A phrase to leave out. May be repeated.")] = None,
    verbs: Annotated[bool, typer.Option("--verbs", help="Verbs too, with --method wordnet.")] = False,
    format: Literal["text", "json", "markdown", "html", "turtle"] = "text",
    model: options.Model = None,
    language: options.Language = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    list_methods: Annotated[
        bool, typer.Option("--list-methods", help="List the methods.", callback=_list_methods, is_eager=True)
    ] = False,
) -> None:
    """Find the terms that name a text."""
    from itertools import islice

    from nutgraf.api.keywords import keywords
    from nutgraf.api.reading import read_many

    documents = list(islice(read_many(file, encoding=encoding, text_column=text_column), 2))
    if len(documents) != 1:
        held = "several documents. For the keywords of each, use `nutgraf batch`" if documents else "no document"
        raise InputError(f"{file} holds {held}.")
    found = keywords(
        documents[0],
        top=top,
        method=method,
        exclude=exclude or (),
        model=model,
        language=language,
        verbs=verbs,
    )
    options.show(found, format)
