"""From a chart to its History: keep what fits."""

from nutgraf.clinical.chart import Chart, Note
from nutgraf.clinical.dates import in_order
from nutgraf.clinical.history import Entry, History, Reading
from nutgraf.clinical.records.notes import unread_headers
from nutgraf.clinical.records.suitability import check_english, is_about_many
from nutgraf.clinical.topics.gathering import by_importance, topics_of
from nutgraf.clinical.topics.topic import ESSENTIAL, TRIVIAL, Line, Topic

_PAGE = 400
_BEYOND_ESSENTIALS = 150  # words that a default digest adds to essentials that fill the page
_FRAME = 45  # the words of its headings and notices


def digest(chart: Chart, order: str, words: int | None) -> History:
    notes = in_order(chart.notes)
    written = [note for note in notes if not note.code]
    topics = topics_of(notes, order)
    check_english(written, is_understood=len(topics) > len(written))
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
    if len(written) == len(notes) and is_about_many(written):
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


def _cost(line: Line) -> int:
    """With its status, dates and source."""
    return (
        len(line.run.text.split()) + 3 + len(line.status.split()) - 1 + (2 * len(line.trend) + 1 if line.trend else 0)
    )


def _entry(topic: Topic, line: Line, numbers: dict[Note, int], has_died: bool) -> Entry:
    run = line.run
    return Entry(
        topic.kind,
        "at death" if has_died and line.status == "current" else line.status,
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
    )
