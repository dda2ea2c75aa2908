"""`nutgraf train`."""

from pathlib import Path
from typing import Any

import click

from nutgraf.cli import options


@click.command()
@click.argument("task", type=click.Choice(["summaries", "keywords", "vectors"]))
@click.argument("data", nargs=-1, required=True)
@click.option("--out", type=click.Path(path_type=Path), required=True, help="The model file to write.")
@click.option("--split", help="Use only this split of the data, such as train.")
@click.option("--from-scratch", is_flag=True, help="Do not start from the shipped model. Needs thousands of texts.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0)
@click.option("--overwrite", is_flag=True, help="Replace a model that is already there.")
@options.language
@options.encoding
@options.text_column
def train(out: Path, **settings: Any) -> None:
    """Fit a model to your own documents. Pass it to other commands with --model.

    TASK: What the model is for.

    DATA: Articles, or tables of texts with summaries or keyphrases.
    """
    from nutgraf.training.run import train

    train(out=out, report=options.warn, **settings)
    options.warn(f"Wrote {out}")
