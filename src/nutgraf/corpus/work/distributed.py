"""The same shards, made on a Dask cluster. The client sends names of files and gets names of shards."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial, reduce
from importlib.metadata import version
from itertools import chain, groupby, islice, zip_longest
from math import ceil
from os import PathLike, fspath
from pathlib import Path
from typing import Any
from uuid import uuid4

from distributed import Client, KilledWorker, get_worker
from distributed.comm.core import CommClosedError

from nutgraf.corpus.tables.storage import Place
from nutgraf.corpus.work import frequencies
from nutgraf.corpus.work.inputs import Input, groups, items, weight
from nutgraf.corpus.work.rows import Item, Settings
from nutgraf.corpus.work.shards import Shards
from nutgraf.errors import NutgrafError, OptionError
from nutgraf.language.idf import IdfTable
from nutgraf.readers.detection import SUFFIXES
from nutgraf.readers.file import File
from nutgraf.readers.sources import expand, path_name, walk, worth_reading
from nutgraf.workers import Pool

_CONNECT_SECONDS, _FIRST_WORKER_SECONDS = 10, 300


@dataclass(frozen=True)
class _Task:
    """Some files. Tasks that share a large one each read it, and take every n-th group of its documents."""

    files: list[Item]
    part: int
    stripe: int
    stripes: int
    ticket: Place  # a file that exists while the client wants the work done
    version: str

    def groups(self, settings: Settings) -> Iterator[list[Item]]:
        if (found := version("nutgraf")) != self.version:
            raise NutgrafError(f"A Dask worker has Nutgraf {found}, not {self.version}. Install the same on all.")
        files = chain.from_iterable(expand(each) if isinstance(each, File) else [each] for each in self.files)
        for group in islice(groups(items(files, settings), self.part), self.stripe, None, self.stripes):
            if not self.ticket.exists():
                raise NutgrafError(
                    f"A Dask worker cannot see {self.ticket.path}. Put the inputs and the table where every "
                    "machine finds them under the same name, such as on a shared disk or s3://."
                )
            yield group


def run(
    sources: Iterable[Input], shards: Shards, corpus_idf: bool, scheduler: str
) -> Generator[tuple[str, bool, float | None], None, None]:
    """In order, each shard's name, whether it was already there, and the share of the work that is done."""
    parts = list(groups(chain.from_iterable(map(_listing, sources))))
    loads = [sum(map(weight, part)) for part in parts]
    with _connected(scheduler) as client, _ticket(shards.folder) as ticket:
        slots, total, ours = sum(client.nthreads().values()), sum(loads), version("nutgraf")
        tasks = [
            _Task(part, number, stripe, stripes, ticket, ours)
            for number, (part, load) in enumerate(zip(parts, loads, strict=True))
            for stripes in [ceil(slots * load / total)]
            for stripe in range(stripes)
        ]
        settings = shards.settings
        if corpus_idf and tasks:
            settings = replace(settings, idf=reduce(frequencies.add, _results(client, _count, tasks, settings)))
        results = _results(client, partial(_complete, folder=shards.folder), tasks, settings)
        done = 0
        for part, pairs in groupby(zip(tasks, results, strict=True), lambda pair: pair[0].part):
            done += loads[part]
            for shard in chain.from_iterable(zip_longest(*(made for _, made in pairs))):
                if shard:
                    yield *shard, done / total


def _results(client: Any, work: Callable[..., Any], tasks: list[_Task], settings: Settings) -> Iterator[Any]:
    # Submitted as a task, the settings and their IDF table travel once, and come back if their worker dies.
    shared = client.submit(_same, settings, pure=False)
    futures = client.map(work, tasks, settings=shared, pure=False)[::-1]
    while futures:
        yield futures.pop().result()


def _same(settings: Settings) -> Settings:
    return settings


def _count(task: _Task, settings: Settings) -> IdfTable:
    return frequencies.count(task.groups(settings), settings, _pool())


def _complete(task: _Task, settings: Settings, folder: Place) -> list[tuple[str, bool]]:
    made = Shards(folder, settings).complete(task.groups(settings), _pool())
    return [(name, was_saved) for name, _, was_saved in made]


@cache
def _pool() -> Pool:
    """A process for each thread of this Dask worker, which a file that crashes then cannot take with it."""
    return Pool(get_worker().state.nthreads)


@contextmanager
def _connected(scheduler: str) -> Iterator[Any]:
    try:
        client: Any = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise OptionError(
            f"No Dask scheduler answers at {scheduler}. Give the address that `dask scheduler` prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
            yield client
        except ModuleNotFoundError as error:
            raise NutgrafError(f"The Dask cluster lacks {error.name}. Install Nutgraf on every machine.") from None
        except (KilledWorker, CancelledError, TimeoutError, ConnectionError, CommClosedError) as error:
            raise NutgrafError(
                f"The Dask cluster at {scheduler} failed ({error}). Run the same command again: it resumes."
            ) from None


@contextmanager
def _ticket(folder: Place) -> Iterator[Place]:
    ticket = folder / f"{uuid4().hex}.running"
    ticket.system.pipe_file(ticket.path, b"")
    try:
        yield ticket
    finally:
        with suppress(OSError):
            ticket.system.rm_file(ticket.path)


def _listing(source: Input) -> Iterator[Item]:
    """As `walk`, but an archive is left for the workers to open, and a path holds in any working folder."""
    if not isinstance(source, str | PathLike) or source == "-":
        raise OptionError("With a scheduler, the inputs must be paths that the workers can read.")
    name = fspath(source) if "://" in path_name(source) else str(Path(source))
    place = Place.of(name)
    if not any(map(_is_archive, place.system.find(place.path))):
        for item in walk(name):
            is_local = isinstance(item, File) and isinstance(item.content, Path)
            yield File(item.name, Path(item.name).absolute()) if isinstance(item, File) and is_local else item
    elif place.system.isdir(place.path):
        children = [path.rstrip("/").rpartition("/")[2] for path in place.system.ls(place.path, detail=False)]
        for child in worth_reading(children):
            yield from _listing(f"{name.rstrip('/')}/{child}")
    else:
        yield File(name, Path(place.path) if place.is_local else name)


def _is_archive(path: str) -> bool:
    return SUFFIXES.get(File(path, b"").suffix) in ("zip", "tar")
