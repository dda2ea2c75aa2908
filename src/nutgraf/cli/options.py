"""Options and plumbing that several commands share."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from nutgraf.document import Document
    from nutgraf.result import Result

words = click.option("--words", type=int, help="At most this many words.")
sentences = click.option("--sentences", type=int, help="This many sentences.")
ratio = click.option("--ratio", type=float, help="This share of the words, as in 0.1.")
language = click.option("--language", help="A code such as en or de. Detected if not given.")
encoding = click.option("--encoding", help="For text that is not UTF-8, UTF-16 or Windows-1252.")
model = click.option("--model", type=click.Path(path_type=Path), help="From `nutgraf train`. Vectors may be word2vec.")
text_column = click.option("--text-column", help="The column of a table that holds the text.")
jobs = click.option("--jobs", type=click.IntRange(1), help="How many processes. One a core if not given.")

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def format(*names: str) -> Decorator:
    return click.option("--format", type=click.Choice(names), default=names[0])


def list_methods(methods: Callable[[], dict[str, str]]) -> Decorator:
    """`methods` gives what each is about, and is called only when they are asked for."""

    def show_and_exit(context: click.Context, option: click.Parameter, wanted: bool) -> None:
        if wanted:
            print("\n".join(f"{name:22}{about}" for name, about in methods().items()))
            context.exit()

    return click.option(
        "--list-methods",
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=show_and_exit,
        help="List the methods.",
    )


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
