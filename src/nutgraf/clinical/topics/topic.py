"""What the digest is made of: topics, whose lines each have a status and a priority."""

from collections.abc import Iterable
from typing import NamedTuple

from nutgraf.clinical.chart import Kind
from nutgraf.clinical.evidence.runs import Run


class Line(NamedTuple):
    """A run as the digest shows it."""

    run: Run
    status: str
    priority: int  # the lower, the later it is cut; ESSENTIAL is never cut
    conflict: bool = False
    trend: tuple[Run, ...] = ()


# What is TRIVIAL is shown only where a length is asked for that has room for it.
ESSENTIAL, MAJOR, USEFUL, MINOR, OLD, TRIVIAL = range(6)


class Topic(NamedTuple):
    """A statement that leads, and those that it supersedes or conflicts with."""

    kind: Kind
    subject: str
    lines: list[Line]


class End(NamedTuple):
    """The last written note of a record."""

    place: int
    date: str | None


def by_subject(runs: Iterable[Run]) -> dict[str, list[Run]]:
    groups: dict[str, list[Run]] = {}
    for run in runs:
        groups.setdefault(run.fact.subject, []).append(run)
    return groups
