"""`nutgraf summarize`."""

from typing import Annotated, Literal

import typer

from nutgraf.cli import options
from nutgraf.errors import OptionError


def _list_methods(wanted: bool) -> None:
    if wanted:
        from nutgraf.summarizers.methods import METHODS

        print("\n".join(f"{name:22}{method.about}" for name, method in METHODS.items()))
        raise typer.Exit


def summarize(
    files: Annotated[
        list[str], typer.Argument(help="Several are summarized as one set. - is standard input.")
    ],
    words: options.Words = None,
    sentences: options.Sentences = None,
    ratio: options.Ratio = None,
    method: Annotated[str, typer.Option(help="See --list-methods.")] = "auto",
    query: Annotated[str | None, typer.Option(help="A question for the summary to answer.")] = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="A study's aim, design, result and conclusion.")
    ] = False,
    format: Literal["text", "json", "markdown", "html"] = "text",
    model: options.Model = None,
    language: options.Language = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    list_methods: Annotated[
        bool, typer.Option("--list-methods", help="List the methods.", callback=_list_methods, is_eager=True)
    ] = False,
) -> None:
    """Quote the sentences that carry a text."""
    from nutgraf.api import summaries

    documents = options.read_documents(files, encoding, text_column)
    if brief:
        if len(documents) != 1:
            raise OptionError("--brief takes one document. For several, use `nutgraf batch --brief`.")
        if method != "auto" or any(option is not None for option in (words, sentences, ratio, query)):
            raise OptionError("--brief has its own form. Leave out the length, --method and --query.")
        options.show(summaries.brief(documents[0], model=model, language=language), format)
        return
    summary = summaries.summarize(
        documents[0] if len(documents) == 1 else documents,
        words=words,
        sentences=sentences,
        ratio=ratio,
        method=method,
        query=query,
        model=model,
        language=language,
    )
    options.show(summary, format)
