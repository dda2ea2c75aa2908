"""Score a stream of sources, on all cores. Every document gives an outcome, whatever happens to it."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from itertools import chain, islice
from typing import NamedTuple

from nutgraf.errors import NutgrafError
from nutgraf.evaluation.data import Example, Source, parse
from nutgraf.evaluation.report import Row
from nutgraf.evaluation.task import Task, Unlabelled
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.workers import Crashed, Pool

# For fewer, starting a process costs more than it saves.
_FEW = 32


class Outcome(NamedTuple):
    rows: Sequence[Row] = ()
    split: str | None = None
    failure: Failure | None = None
    skipped: bool = False  # nothing is wrong with it, but it has nothing to score against


class Scorer:
    """What a worker runs: it reads a source, and scores each document in it."""

    def __init__(self, task: Task, options: ReadOptions, limit: int | None) -> None:
        self.task, self.options, self.limit = task, options, limit
        self._rehearsed = False

    def __call__(self, numbered: tuple[int, Source]) -> list[Outcome]:
        if not self._rehearsed:
            self.task.rehearse()
            self._rehearsed = True
        number, source = numbered
        items = enumerate(parse(source, self.options))
        return list(_up_to(self.limit, (self._outcome(item, None if place else number) for place, item in items)))

    def _outcome(self, item: Example | Failure, number: int | None) -> Outcome:
        if isinstance(item, Failure):
            return Outcome(failure=item)
        try:
            return Outcome(self.task.score(item, number), item.split)
        except Exception as error:  # One odd document must not cost a long run its other results.
            name = _name(item)
            problem = str(error) if isinstance(error, NutgrafError) else f"could not be scored: {error!r}"
            message = f"{name} {problem.removeprefix(name).lstrip()}"
            return Outcome(failure=Failure(name, message), skipped=isinstance(error, Unlabelled))


def outcomes(
    scorer: Scorer, sources: Iterator[Source], jobs: int | None, *, progress: bool, total: int | None
) -> list[Outcome]:
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True))
    task = bar.add_task("Scoring", total=total)

    def counted(some: list[Outcome]) -> list[Outcome]:
        bar.advance(task, sum(not each.failure for each in some) if scorer.limit else 1)
        return some

    with closing(_scored(scorer, sources, jobs)) as scored, bar if progress else nullcontext():
        return list(_up_to(scorer.limit, chain.from_iterable(map(counted, scored))))


def _up_to(limit: int | None, found: Iterable[Outcome]) -> Iterator[Outcome]:
    """Until `limit` documents are scored. Those that fail or are skipped do not count."""
    scored = 0
    for each in found:
        yield each
        scored += not each.failure
        if scored == limit:
            return


def _scored(scorer: Scorer, sources: Iterator[Source], jobs: int | None) -> Generator[list[Outcome], None, None]:
    opening = list(islice(sources, min(_FEW, scorer.limit or _FEW)))
    numbered = enumerate(chain(opening, sources))
    if jobs == 1 or (jobs is None and len(opening) < _FEW):
        yield from map(scorer, numbered)
        return
    with Pool(jobs) as pool:
        for (_, source), result in pool.map(scorer, numbered):
            name = _name(source)
            yield [Outcome(failure=Failure(name, f"{name}: {result}"))] if isinstance(result, Crashed) else result


def _name(source: Source) -> str:
    if isinstance(source, Example):
        return source.document.source
    return source.name if isinstance(source, File) else source.source
