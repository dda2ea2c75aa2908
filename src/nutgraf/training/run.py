"""Train a model from a user's files."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal
from zipfile import is_zipfile

from threadpoolctl import threadpool_limits

from nutgraf.errors import InputError, OptionError
from nutgraf.evaluation.data import Example, examples
from nutgraf.keyphrases.learned import shipped_model as keyword_model
from nutgraf.language.detection import language_code
from nutgraf.models import store
from nutgraf.readers.file import Failure, ReadOptions
from nutgraf.readers.sources import PathName
from nutgraf.summarizers.learned.model import shipped_model as summary_model
from nutgraf.training.keywords import train_keywords
from nutgraf.training.summaries.fit import train_summaries
from nutgraf.training.vocabulary import train_vectors

Report = Callable[[str], object]


def train(
    task: Literal["summaries", "keywords", "vectors"],
    data: Iterable[PathName],
    out: Path,
    *,
    split: str | None = None,
    from_scratch: bool = False,
    seed: int = 0,
    overwrite: bool = False,
    language: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    report: Report = str,
) -> None:
    _check_destination(out, overwrite)
    if task != "vectors" and language and language_code(language) != "en":
        raise OptionError(f"The learned {task} are for English. Only vectors can be trained in other languages.")
    found = _readable(data, split, ReadOptions(encoding, text_column), report)
    # With more threads, sums are taken in another order and the same seed gives another model.
    with threadpool_limits(1):
        if task == "summaries":
            train_summaries(found, None if from_scratch else summary_model(), seed, report).save(out)
        elif task == "keywords":
            train_keywords(found, seed, None if from_scratch else keyword_model()).save(out)
        else:
            documents = (document for example in found for document in example.documents)
            train_vectors(documents, language, seed).save(out)


def _check_destination(out: Path, overwrite: bool) -> None:
    """Before the long work, not after it."""
    if not out.parent.is_dir():
        raise OptionError(f"There is no folder {out.parent} to write {out.name} in. Make it first.")
    if not out.exists():
        return
    try:
        is_model = is_zipfile(out) and bool(store.kind_of(out))
    except InputError:
        is_model = False
    if not is_model:
        raise OptionError(f"{out} exists and is not a model. Choose another --out.")
    if not overwrite:
        raise OptionError(f"{out} exists. Choose another --out, or pass --overwrite.")


def _readable(data: Iterable[PathName], split: str | None, options: ReadOptions, report: Report) -> Iterator[Example]:
    for path in data:
        failures, count = [], 0
        for item in examples(path, split=split, options=options):
            if isinstance(item, Failure):
                failures.append(item.message)
            else:
                count += 1
                yield item
        if failures and not count:
            raise InputError(failures[0])
        for message in failures:
            report(f"Left out: {message}")
