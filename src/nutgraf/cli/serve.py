"""`nutgraf serve`."""

from pathlib import Path
from typing import Annotated

import typer

from nutgraf.cli import options
from nutgraf.errors import OptionError, require_extra


def serve(
    host: Annotated[str, typer.Option(help="Any address but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None,
        typer.Option(envvar="NUTGRAF_TOKEN", help="What clients must send. Made when it is needed."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Worker processes: one a core, and at least 4.")
    ] = None,
    model: Annotated[Path | None, typer.Option(help="From `nutgraf train summaries`, for `auto`.")] = None,
    rate: Annotated[
        list[str] | None, typer.Option(help="Documents whose summaries are to be rated blind.")
    ] = None,
    method: Annotated[list[str] | None, typer.Option(help="A method to rate. Give one for each.")] = None,
    ratings: Annotated[
        Path | None,
        typer.Option(help="The file that keeps the study. With --rate it is ratings.db by default."),
    ] = None,
    words: options.Words = None,
    sentences: options.Sentences = None,
    ratio: options.Ratio = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
) -> None:
    """Start a local page and an HTTP API, or collect blind ratings."""
    require_extra("serve", "fastapi")
    require_extra("serve", "uvicorn")
    from nutgraf.evaluation.ratings_store import Store
    from nutgraf.summarizers.budget import Length
    from nutgraf.web.server import run

    store = None
    if rate:
        documents = options.read_documents(rate, encoding, text_column)
        length = Length(words, sentences, ratio)
        store = Store.start(ratings or "ratings.db", documents, method or [], length, model)
    elif any(option is not None for option in (method, words, sentences, ratio, encoding, text_column)):
        raise OptionError("--method, the length and the reading options describe a rating study. Add --rate.")
    elif ratings:
        store = Store(ratings)
    if store:
        options.warn(f"Ratings are kept in {store.path}. Report them with `nutgraf evaluate {store.path}`.")
    run(host, port, announce=_announce, token=token, store=store, model=model, jobs=jobs)


def _announce(address: str) -> None:
    print(f"Nutgraf is at {address} (Ctrl-C stops it)", flush=True)
