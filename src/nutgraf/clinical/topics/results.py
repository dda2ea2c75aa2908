"""The latest result of each test, with its trend."""

from collections.abc import Iterator

from nutgraf.clinical.evidence.runs import Run
from nutgraf.clinical.prose.terms import ANALYTE
from nutgraf.clinical.topics.topic import MAJOR, MINOR, OLD, USEFUL, Line, Topic, by_subject

_TREND = 3


def result_topics(runs: list[Run]) -> Iterator[Topic]:
    for name, group in by_subject(run for run in runs if run.action != "seen").items():
        lead = group[-1]
        if lead.action == "report":
            for run in group:
                yield Topic(
                    "result",
                    name,
                    [Line(run, "latest" if run is lead else "earlier", USEFUL if run is lead else OLD)],
                )
        else:
            earlier = [run for run in group[:-1] if run.fact.value]
            is_known = not lead.note.code or ANALYTE.search(lead.text.lower())
            line = Line(lead, "latest", MAJOR if is_known else MINOR, trend=tuple(earlier[: -_TREND - 1 : -1]))
            yield Topic("result", name, [line])
