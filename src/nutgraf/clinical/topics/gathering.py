"""All the topics of a record, in the order in which they are shown and in that in which they are cut."""

from typing import get_args

from nutgraf.clinical.chart import Kind, Note
from nutgraf.clinical.evidence.runs import Run, runs_of
from nutgraf.clinical.topics.events import event_topics
from nutgraf.clinical.topics.follow_ups import follow_up_topics
from nutgraf.clinical.topics.medications import Medications
from nutgraf.clinical.topics.problems import problem_topics
from nutgraf.clinical.topics.results import result_topics
from nutgraf.clinical.topics.topic import ESSENTIAL, End, Line, Topic
from nutgraf.clinical.topics.warnings import first_topics

_KINDS: tuple[Kind, ...] = get_args(Kind)
_STATUSES = "conflict active history current held unconfirmed stopped uncertain reported".split()


def topics_of(notes: list[Note], order: str) -> list[Topic]:
    """In the order in which they are shown. `notes` are in order of date."""
    runs = runs_of(notes)
    of: dict[Kind, list[Run]] = {kind: [] for kind in _KINDS}
    for run in runs:
        of[run.fact.kind].append(run)
    last = max((place for place, note in enumerate(notes) if not note.code), default=-1)
    end = End(last, notes[last].date if notes else None)
    allergens = {run.fact.subject: run for run in of["allergy"] if run.action == "active"}
    topics = [
        *first_topics([*of["death"], *of["allergy"], *of["alert"]]),
        *problem_topics(of["problem"], end.date),
        *Medications(of["medication"], allergens, end, order).topics(),
        *event_topics(of["event"]),
        *result_topics(of["result"]),
        *follow_up_topics(of["follow-up"], of["result"], of["event"], end),
    ]
    return sorted(_without_repeats(topics), key=_place)


def by_importance(topics: list[Topic]) -> list[tuple[Topic, Line]]:
    """Within a priority, leads come before what stands under them, and the recent before the old."""
    lines = [(topic, line) for topic in topics for line in topic.lines]
    return sorted(lines, key=lambda pair: _importance(*pair))


def _importance(topic: Topic, line: Line) -> tuple[int, bool, int, int]:
    priority = max(line.priority, topic.lines[0].priority)
    kind = _KINDS.index(topic.kind) if priority == ESSENTIAL else topic.kind == "result"
    return priority, line is not topic.lines[0], kind, -line.run.last


def _without_repeats(topics: list[Topic]) -> list[Topic]:
    """One quotation is shown once, where it matters most. Each drug keeps its own line."""
    kept: dict[tuple[object, ...], Topic] = {}
    reactions = [topic.lines[0].run for topic in topics if topic.kind == "allergy"]
    for topic in sorted(topics, key=lambda topic: topic.lines[0].priority):
        run, status, *_ = topic.lines[0]
        if status in ("reported", "past", "mentioned") and topic.kind != "event" and any(map(run.is_within, reactions)):
            continue
        is_own = topic.kind in ("medication", "allergy", "alert", "death", "follow-up")
        drug = topic.subject if topic.kind == "medication" and not run.note.code else ""
        kept.setdefault((run.note, run.start, run.text.rstrip("."), is_own and (topic.kind, status, drug)), topic)
    return list(kept.values())


def _place(topic: Topic) -> tuple[int, int, int, int]:
    run, status, *_ = topic.lines[0]
    if topic.kind == "allergy":
        return _KINDS.index("allergy"), status in ("side effect", "uncertain"), 0, 0
    rank = _STATUSES.index(status) if status in _STATUSES else len(_STATUSES) + (status == "social")
    return _KINDS.index(topic.kind), rank, -run.first if topic.kind == "result" else run.first, run.start
