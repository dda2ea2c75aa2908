"""`batch`: one row for each document of a corpus."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from nutgraf.corpus.tables.layout import Layout, Sheet
from nutgraf.corpus.tables.output import Output
from nutgraf.corpus.tables.table import Table
from nutgraf.corpus.work.inputs import Input, groups, items
from nutgraf.corpus.work.rows import Row, Settings
from nutgraf.corpus.work.shards import Shards, rows_by_group
from nutgraf.document import Document
from nutgraf.errors import InputError, OptionError, require_extra
from nutgraf.readers.sources import PathName, path_name, walk
from nutgraf.workers import Pool

# Is told the number of rows so far, and the share of the work that is done, once that is known.
Progress = Callable[[int, float | None], None]


def batch(
    inputs: PathName | Document | Iterable[PathName | Document],
    out: PathName | None = None,
    *,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    method: str = "auto",
    query: str | None = None,
    top: int | None = None,
    keyword_method: str = "auto",
    exclude: Iterable[str] = (),
    brief: bool = False,
    forms: bool = False,
    corpus_idf: bool = False,
    model: PathName | Sequence[PathName] | None = None,
    language: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Iterable[dict[str, Any]]:
    """A summary and keywords for each document of files, folders or archives, in order. A `str` is a path.

    With no `out`, the rows are made as they are asked for. With `out`, the table is written before the call
    returns a `Table`, and the same call resumes after an interruption.
    """
    sources = _sources(inputs)
    models = [model] if isinstance(model, str | PathLike) else model or ()
    settings = Settings(
        words=words,
        sentences=sentences,
        ratio=ratio,
        method=method,
        query=query,
        top=top,
        keyword_method=keyword_method,
        exclude=(exclude,) if isinstance(exclude, str) else tuple(sorted(exclude)),
        brief=brief,
        forms=forms,
        models=tuple(str(Path(each).absolute()) for each in models),
        language=language,
        encoding=encoding,
        text_column=text_column,
    )
    if scheduler is not None and (out is None or jobs is not None):
        raise OptionError("A scheduler needs a table to write, and takes no --jobs: its workers decide that.")
    pool = Pool(jobs)
    if out is None:
        return _stream(sources, settings, corpus_idf, pool)
    return _table(sources, out, settings, corpus_idf, scheduler or pool, overwrite, progress)


def _sources(inputs: Any) -> Iterable[Input]:
    # An open file and a data frame are iterable too, but their lines and column names are not paths.
    is_one = isinstance(inputs, str | bytes) or hasattr(inputs, "read") or hasattr(inputs, "columns")
    if isinstance(inputs, Iterable) and not is_one:
        return inputs
    return [inputs if isinstance(inputs, Document) else path_name(inputs)]


def _stream(sources: Iterable[Input], settings: Settings, corpus_idf: bool, pool: Pool) -> Iterator[dict[str, Any]]:
    layout = Layout()
    with pool:
        if corpus_idf:
            sources, settings = _with_corpus_idf(sources, settings, pool)
        for rows in rows_by_group(groups(items(sources, settings)), settings, pool):
            for row in rows:
                layout.add(row)
                yield layout.flat(row)


def _table(
    sources: Iterable[Input],
    out: PathName,
    settings: Settings,
    corpus_idf: bool,
    where: Pool | str,
    overwrite: bool,
    progress: Progress | None,
) -> Table:
    output = Output(out, overwrite)
    sources = output.guarding(sources)
    with output.working():
        if isinstance(where, str):
            require_extra("dask", "distributed")
            from nutgraf.corpus.work.distributed import run

            finished = run(sources, Shards(output.folder, settings), corpus_idf, where)
        else:
            finished = _run(sources, Shards(output.folder, settings), corpus_idf, where, progress is not None)
        shards, resumed = Shards(output.folder, settings), 0

        def arriving() -> Iterator[Row]:
            nonlocal resumed
            count = 0
            for name, was_saved, share in finished:
                shards.names.append(name)
                rows = shards.load(name)
                count, resumed = count + len(rows), resumed + len(rows) * was_saved
                if progress:
                    progress(count, share)
                yield from rows

        with closing(finished):
            sheet = Sheet.of(shards, arriving())
        if refusal := _refusal(sheet, sources):
            output.discard()
            raise InputError(refusal)
        output.write(sheet)
    return Table(fspath(out), sheet.count, sheet.failed, resumed, sheet.layout.renamed)


def _run(
    sources: Iterable[Input], shards: Shards, corpus_idf: bool, pool: Pool, counted: bool
) -> Generator[tuple[str, bool, float | None], None, None]:
    settings = shards.settings
    with pool, Pool(1) as counter:
        if corpus_idf:
            sources, settings = _with_corpus_idf(sources, settings, pool)
        # The work does not wait for the count, which takes a reading of its own.
        total = None
        if counted and isinstance(sources, Sequence) and all(map(_is_lasting_path, sources)):
            total = counter.submit(lambda: sum(1 for _ in items(sources, settings)))
        done = 0
        for name, size, was_saved in Shards(shards.folder, settings).complete(groups(items(sources, settings)), pool):
            done += size
            is_known = total and total.done() and not total.exception()
            yield name, was_saved, done / max(total.result(), done) if total and is_known else None


def _with_corpus_idf(sources: Iterable[Input], settings: Settings, pool: Pool) -> tuple[list[Input], Settings]:
    """What can be read only once is kept for the second pass."""
    from nutgraf.corpus.work.frequencies import count

    kept: list[Input] = []
    for each in sources:
        kept += walk(each) if isinstance(each, str | PathLike) and not _is_lasting_path(each) else [each]
    return kept, replace(settings, idf=count(groups(items(kept, settings)), settings, pool))


def _is_lasting_path(source: Input) -> bool:
    """Not standard input or a pipe."""
    if not isinstance(source, str | PathLike):
        return False
    return "://" in path_name(source) or Path(source).is_file() or Path(source).is_dir()


def _refusal(sheet: Sheet, sources: Iterable[Input]) -> str | None:
    """A table of nothing, or of one mistyped path or column, is of less use than the message."""
    if not sheet.count:
        return "The input holds no documents, so no table was written."
    if sheet.count == sheet.failed == 1 and isinstance(sources, Sequence) and isinstance(sources[0], str | PathLike):
        made, own = next(iter(sheet.rows))
        if not own and made["status"].startswith("failed: ") and Path(made["source"]) == Path(sources[0]):
            return str(made["status"].removeprefix("failed: "))
    return None
