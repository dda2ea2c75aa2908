"""From a chart to its History: gather the topics, and keep what fits."""

import re
from typing import get_args

from nutgraf.clinical.chart import Chart, Kind, Note
from nutgraf.clinical.courses import (
    event_topics,
    first_topics,
    follow_up_topics,
    problem_topics,
    result_topics,
)
from nutgraf.clinical.facts import ESSENTIAL, TRIVIAL, Fact, Line, Run, Topic
from nutgraf.clinical.history import Entry, History, Reading
from nutgraf.clinical.medications import Medications
from nutgraf.clinical.notes import unread_headers
from nutgraf.clinical.runs import in_order, runs_of
from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.language.pipeline import analyze_document

_KINDS: tuple[Kind, ...] = get_args(Kind)
_STATUSES = "conflict active history current held unconfirmed stopped uncertain reported".split()
_PAGE = 400
_BEYOND_ESSENTIALS = 150  # words that a default digest adds to essentials that fill the page
_FRAME = 45  # the words of its headings and notices
_FOREIGN = re.compile(
    r"\b(?:und|der|nicht|mit|bei|wurde|avec|les|une|pas|pour|dans|con|para|por|una|del|que|della|che|não"
    r"|het|een|och|nie)\b"
    r"|[^\0-ɏͰ-Ͽ\u2000-\u2bff]{3}|[α-ω]{4}"
)
_OF_A_STUDY = re.compile(r"\b(?:patients|participants|subjects|studies|et al|(?:this|our) study|fig(?:ure|\.) ?\d)\b")
_OF_A_PATIENT = re.compile(r"\b(?:s?he|his|her|pt|the patient|nkda|allergies|hpi|denies|bid|bd|prn)\b")


def digest(chart: Chart, order: str, words: int | None) -> History:
    notes = in_order(chart.notes)
    written = [note for note in notes if not note.code]
    topics = topics_of(notes, order)
    _check_english(written, is_understood=len(topics) > len(written))
    lines = by_importance(topics)
    essential = _FRAME + sum(_cost(line) for _, line in lines if line.priority == ESSENTIAL)
    room = (words or max(_PAGE, essential + _BEYOND_ESSENTIALS)) - _FRAME
    kept: set[int] = set()
    for topic, line in lines:
        has_lead = line is topic.lines[0] or id(topic.lines[0]) in kept
        is_wanted = has_lead and (words or line.priority != TRIVIAL)
        if line.priority == ESSENTIAL or (is_wanted and _cost(line) <= room):
            kept.add(id(line))
            room -= _cost(line)
    numbers = {note: number for number, note in enumerate(written, 1)}
    dates = [note.date for note in written or notes if note.date]
    warnings = [*chart.warnings, *unread_headers(written)]
    if len(written) == len(notes) and _is_about_many(written):
        warnings.append("This does not read as one patient's record, so what follows may be about no one.")
    if words and essential > words:
        warnings.append(f"Longer than {words} words, because what must not be missed is never cut.")
    has_died = any(topic.kind == "death" for topic in topics)
    shown = ((topic, line) for topic in topics for line in topic.lines if id(line) in kept)
    return History(
        entries=tuple(_entry(topic, line, numbers, has_died) for topic, line in shown),
        left_out=len(lines) - len(kept),
        words_for_all=_FRAME + sum(_cost(line) for _, line in lines),
        note_count=len(written),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        warnings=tuple(warnings),
        notes=tuple(written),
    )


def topics_of(notes: list[Note], order: str) -> list[Topic]:
    """In the order in which they are shown. `notes` are in order of date."""
    runs = runs_of(notes)
    of: dict[Kind, list[Run]] = {kind: [] for kind in _KINDS}
    for run in runs:
        of[run.fact.kind].append(run)
    last = max((place for place, note in enumerate(notes) if not note.code), default=-1)
    last_date = notes[last].date if notes else None
    end = Run(Fact("event", "", "", 0, 0), "", notes[last], 0, 0, "", 0, last, last, last_date) if notes else None
    allergens = {run.fact.subject: run for run in of["allergy"] if run.action == "active"}
    topics = [
        *first_topics([*of["death"], *of["allergy"], *of["alert"]]),
        *problem_topics(of["problem"], last_date),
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
        return _KINDS.index("allergy"), status == "side effect", 0, 0
    rank = _STATUSES.index(status) if status in _STATUSES else len(_STATUSES) + (status == "social")
    return _KINDS.index(topic.kind), rank, -run.first if topic.kind == "result" else run.first, run.start


def _cost(line: Line) -> int:
    """With its status, dates and source."""
    return (
        len(line.run.text.split()) + 3 + len(line.status.split()) - 1 + (2 * len(line.trend) + 1 if line.trend else 0)
    )


def _entry(topic: Topic, line: Line, numbers: dict[Note, int], has_died: bool) -> Entry:
    run = line.run
    return Entry(
        topic.kind,
        line.status,
        run.text,
        run.date,
        run.last_date,
        run.note.source,
        run.start,
        run.end,
        subject=topic.subject,
        leads=line is topic.lines[0],
        conflict=line.conflict,
        trend=tuple(Reading(each.fact.value, each.date) for each in line.trend),
        note=numbers.get(run.note, 0),
        at_death=has_died and line.status == "current",
    )


def _is_about_many(notes: list[Note]) -> bool:
    """As a paper or a report is. Notes speak of one person."""
    text = " ".join(note.text[note.start : min(note.end, note.start + 20_000)] for note in notes[:20]).lower()
    return len(_OF_A_STUDY.findall(text)) > 3 + len(_OF_A_PATIENT.findall(text))


def _check_english(notes: list[Note], is_understood: bool) -> None:
    """The detector is slow to load, so it is asked only where there is a reason to doubt."""
    texts = [(note.source, note.text[note.start : min(note.end, note.start + 2000)]) for note in notes]
    doubted = [(source, text) for source, text in texts if len(_FOREIGN.findall(text.lower())) > 1]
    if notes and not is_understood:
        doubted.append((notes[0].source, " ".join(text for _, text in texts[:50])))
    for source, text in doubted:
        if (language := analyze_document(Document(text), cites=False).language) != "en":
            raise InputError(
                f"{source} is not in English (it reads as {language!r}), so a stop or an allergy in it "
                "would be missed. Give an English translation."
            )
