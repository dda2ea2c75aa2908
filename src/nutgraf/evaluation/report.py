"""What `evaluate` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nutgraf.evaluation.statistics import Statistics
from nutgraf.readers.file import Failure
from nutgraf.result import Record, Result


@dataclass(frozen=True)
class Row(Record):
    """One method on one document. A measure that has no meaning there is left out."""

    id: str
    method: str
    scores: Mapping[str, float] = field(hash=False)
    output: str  # one sentence or keyword a line


@dataclass(frozen=True)
class Report(Result):
    task: str
    data: str
    signature: str  # the settings that another run needs to give the same scores
    baseline: str
    documents: int  # those that were scored, each by every method
    statistics: Mapping[str, Mapping[str, Statistics]] = field(repr=False, hash=False)  # by method, by measure
    rows: tuple[Row, ...] = field(repr=False)
    failures: tuple[Failure, ...]
    skipped: tuple[Failure, ...] = field(repr=False)  # documents with nothing to score against
    note: str = ""
    version: int = 1  # of this format, as `to_dict` and the report's files hold it

    @property
    def title(self) -> str:
        return f"{self.task.capitalize()}: {self.data}"

    def values(self, method: str, measure: str) -> list[float]:
        return [row.scores[measure] for row in self.rows if row.method == method and measure in row.scores]
