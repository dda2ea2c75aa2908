"""Options and plumbing that several commands share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from nutgraf.document import Document
    from nutgraf.result import Result

Words = Annotated[int | None, typer.Option(help="At most this many words.")]
Sentences = Annotated[int | None, typer.Option(help="This many sentences.")]
Ratio = Annotated[float | None, typer.Option(help="This share of the words, as in 0.1.")]
Language = Annotated[str | None, typer.Option(help="A code such as en or de. Detected if not given.")]
Encoding = Annotated[str | None, typer.Option(help="For text that is not UTF-8, UTF-16 or Windows-1252.")]
Model = Annotated[Path | None, typer.Option(help="A model from `nutgraf train`, or a word2vec file.")]
TextColumn = Annotated[str | None, typer.Option(help="The column of a table that holds the text.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="How many processes. One a core if not given.")]


def read_documents(paths: Iterable[str], encoding: str | None, text_column: str | None) -> list["Document"]:
    """The documents of all paths, where `-` is standard input."""
    from nutgraf.api.reading import read_many

    return [doc for path in paths for doc in read_many(path, encoding=encoding, text_column=text_column)]


def show(result: "Result", format: str) -> None:
    """The result goes to standard output, and its note to standard error."""
    from nutgraf.render import render

    if drawn := render(result, format):
        print(drawn)
    if note := getattr(result, "note", ""):
        warn(note)


def warn(message: str) -> None:
    print(f"nutgraf: {message}", file=sys.stderr)
