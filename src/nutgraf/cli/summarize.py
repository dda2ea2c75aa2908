"""`nutgraf summarize`."""

import sys
from pathlib import Path
from typing import Any

import click

from nutgraf.cli import options
from nutgraf.errors import OptionError


def _methods() -> dict[str, str]:
    from nutgraf.summarizers.methods import METHODS

    return {name: method.about for name, method in METHODS.items()}


@click.command()
@click.argument("files", nargs=-1, required=True)
@options.words
@options.sentences
@options.ratio
@click.option("--method", default="auto", help="See --list-methods.")
@click.option("--query", help="A question for the summary to answer.")
@click.option("--brief", is_flag=True, help="A study's aim, design, result and conclusion.")
@options.format("text", "json", "markdown", "html")
@options.model
@options.language
@options.encoding
@options.text_column
@options.list_methods(_methods)
def summarize(
    files: tuple[str, ...],
    method: str,
    brief: bool,
    format: str,
    model: Path | None,
    language: str | None,
    encoding: str | None,
    text_column: str | None,
    **focus: Any,  # the length and the query
) -> None:
    """Quote the sentences that carry a text.

    FILES: Several are summarized as one set. - is standard input.
    """
    from nutgraf.api import summaries
    from nutgraf.render.quotes import glossary
    from nutgraf.summarizers.summary import Extract

    result: Extract
    documents = options.read_documents(files, encoding, text_column)
    if brief:
        if len(documents) != 1:
            raise OptionError("--brief takes one document. For several, use `nutgraf batch --brief`.")
        if method != "auto" or any(option is not None for option in focus.values()):
            raise OptionError("--brief has its own form. Leave out the length, --method and --query.")
        result = summaries.brief(documents[0], model=model, language=language)
    else:
        text = documents[0] if len(documents) == 1 else documents
        result = summaries.summarize(text, method=method, model=model, language=language, **focus)
    options.show(result, format)
    # A pipe or a file gets the sentences alone.
    if format == "text" and sys.stdout.isatty() and (key := glossary(result)):
        click.secho(f"\n{key}", dim=True)
