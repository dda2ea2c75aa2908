"""`evaluate`: score every document by every method, and compare the methods."""

from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from itertools import islice
from os import PathLike
from pathlib import Path

from nutgraf.errors import InputError, check_count, choose
from nutgraf.evaluation.data import sources
from nutgraf.evaluation.keywords import Keywords
from nutgraf.evaluation.outputs import Outputs
from nutgraf.evaluation.report import Report
from nutgraf.evaluation.scoring import Outcome, Scorer, outcomes
from nutgraf.evaluation.similarity import Similarity
from nutgraf.evaluation.statistics import compare
from nutgraf.evaluation.summaries import Summaries
from nutgraf.evaluation.task import Task
from nutgraf.models.store import ModelPath
from nutgraf.readers.file import ReadOptions
from nutgraf.readers.sources import PathName, path_name

TASKS: dict[str, type[Task]] = {"summaries": Summaries, "keywords": Keywords, "similarity": Similarity}
_NAMED = 5


def evaluate(
    data: PathName,
    methods: str | Sequence[str] | None = None,
    *,
    task: str = "summaries",
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    sentence_ratio: float | None = None,
    summaries: PathName | Sequence[PathName] | None = None,
    baseline: str | None = None,
    model: ModelPath | None = None,
    language: str | None = None,
    bare: bool = False,
    stem: bool = True,
    ascii: bool = False,
    verbs: bool = False,
    split: str | None = None,
    limit: int | None = None,
    text_column: str | None = None,
    reference_column: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> Report:
    """Compare methods on the references or keyphrases in a file, folder or archive.

    `task` is summaries, keywords or similarity. `summaries` names files of another tool's output. `bare`
    hides titles and headings. A document that fails is left out for all methods, and is named.
    """
    data = path_name(data)
    check_count("limit", limit)
    check_count("jobs", jobs)
    paths = [summaries] if isinstance(summaries, str | PathLike) else summaries or []
    outputs = [Outputs.read(path, encoding) for path in paths]
    chosen = choose(TASKS, task, "task").planned(
        [methods] if isinstance(methods, str) else list(methods or []),
        baseline,
        model,
        words=words,
        sentences=sentences,
        ratio=ratio,
        sentence_ratio=sentence_ratio,
        summaries=tuple(outputs) or None,
        language=language,
        bare=bare,
        stem=None if stem else False,
        ascii=ascii or None,
        verbs=verbs or None,
    )
    options = ReadOptions(encoding, text_column)
    stream = partial(sources, data, split=split, options=options, reference_column=reference_column)
    total = None
    # Counting reads the data once more, which a pipe does not allow.
    if progress and (Path(data).is_dir() or Path(data).is_file()):
        total = sum(1 for _ in islice(stream(), limit))
    found = outcomes(Scorer(chosen, options, limit), stream(), jobs, progress=progress, total=total)
    for each in outputs:
        each.check_count(len(found), is_cut=sum(not one.failure for one in found) == limit)
    return _report(found, chosen, task, data, split)


def _report(found: list[Outcome], task: Task, name: str, data: str, split: str | None) -> Report:
    failures = tuple(each.failure for each in found if each.failure and not each.skipped)
    skipped = tuple(each.failure for each in found if each.failure and each.skipped)
    scored = [each for each in found if not each.failure]
    if not scored:
        first = next((each.message for each in failures + skipped), f"{data} holds no documents.")
        raise InputError(first if len(found) < 2 else f"None of {len(found):,} documents can be scored. {first}")
    rows = tuple(task.finish([row for each in scored for row in each.rows]))
    scores = {own: [row.scores for row in rows if row.method == own] for own in dict.fromkeys(r.method for r in rows)}
    statistics = compare(scores, task.baseline)
    for measures in statistics.values():
        if squared := measures.get("subjectivity_squared"):
            measures["subjectivity_rms"] = squared.root()
    notes = []
    for left_out, how in ((failures, "failed"), (skipped, "skipped")):
        if left_out:
            notes.append(f"{len(left_out):,} of {len(found):,} documents {how}:")
            notes += [f"  {each.message}" for each in left_out[:_NAMED]]
            notes += [f"  and {len(left_out) - _NAMED:,} more, which --report names."] * (len(left_out) > _NAMED)
    if len(splits := sorted({each.split for each in scored if each.split})) > 1:
        notes.append(f"The splits {', '.join(splits)} were scored together. Choose one with --split.")
    settings = [
        f"nutgraf:{version('nutgraf')}",
        f"task:{name}",
        *task.settings,
        *[f"split:{split}"] * bool(split),
    ]
    return Report(
        task=name,
        data=Path(data).name or data,
        signature="|".join([*settings, f"documents:{len(scored)}"]),
        baseline=task.baseline,
        documents=len(scored),
        statistics=statistics,
        rows=rows,
        failures=failures,
        skipped=skipped,
        note="\n".join(notes),
    )
