"""Events, by how much they matter."""

import re
from collections.abc import Iterator

from nutgraf.clinical.evidence.runs import Run
from nutgraf.clinical.prose.terms import EVENT
from nutgraf.clinical.topics.topic import MAJOR, MINOR, OLD, TRIVIAL, USEFUL, Line, Topic

_SCREENING = re.compile(r"assessment|screening|reconciliation|care plan|plan of care|interview", re.I)
_ROUTINE = re.compile(r"examination|test\b|measure|document|review|evaluation|education|care\b", re.I)


def event_topics(runs: list[Run]) -> Iterator[Topic]:
    latest = {run.text.lower(): run for run in runs}
    for run in runs:
        is_latest = latest[run.text.lower()] is run
        if not run.note.code:
            priority = MAJOR if is_latest else MINOR
        elif run.action == "stay" or EVENT.search(run.text.lower()):
            priority = USEFUL
        else:
            priority = TRIVIAL if _SCREENING.search(run.text) else OLD if _ROUTINE.search(run.text) else MINOR
        yield Topic("event", "", [Line(run, "past", priority)])
