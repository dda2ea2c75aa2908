"""`nutgraf serve`."""

from pathlib import Path

import click

from nutgraf.cli import options
from nutgraf.errors import OptionError, require_extra


@click.command()
@click.option("--host", default="127.0.0.1", help="Any address but loopback needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@click.option("--token", envvar="NUTGRAF_TOKEN", help="What clients must send. Made when it is needed.")
@click.option("--jobs", type=click.IntRange(1), help="Worker processes: one a core, and at least 4.")
@click.option("--model", type=click.Path(path_type=Path), help="From `nutgraf train summaries`, for `auto`.")
@click.option("--rate", multiple=True, help="Documents whose summaries are to be rated blind.")
@click.option("--method", multiple=True, help="A method to rate. Give one for each.")
@click.option(
    "--ratings",
    type=click.Path(path_type=Path),
    help="The file that keeps the study. With --rate it is ratings.db by default.",
)
@options.words
@options.sentences
@options.ratio
@options.encoding
@options.text_column
def serve(
    host: str,
    port: int,
    token: str | None,
    jobs: int | None,
    model: Path | None,
    rate: tuple[str, ...],
    method: tuple[str, ...],
    ratings: Path | None,
    words: int | None,
    sentences: int | None,
    ratio: float | None,
    encoding: str | None,
    text_column: str | None,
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
        store = Store.start(ratings or "ratings.db", documents, method, length, model)
    elif method or any(option is not None for option in (words, sentences, ratio, encoding, text_column)):
        raise OptionError("--method, the length and the reading options describe a rating study. Add --rate.")
    elif ratings:
        store = Store(ratings)
    if store:
        options.warn(f"Ratings are kept in {store.path}. Report them with `nutgraf evaluate {store.path}`.")
    run(host, port, announce=_announce, token=token, store=store, model=model, jobs=jobs)


def _announce(address: str) -> None:
    print(f"Nutgraf is at {address} (Ctrl-C stops it)", flush=True)
