"""`summarize` for a run of dated notes, whose most copied sentence is often the stalest."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from nutgraf.clinical.chart import Chart, Note
from nutgraf.clinical.dates import ORDERS, in_order, iso, order_in, settle
from nutgraf.clinical.records.documents import notes_in
from nutgraf.clinical.records.identity import check_one_patient
from nutgraf.clinical.topics.gathering import by_importance, topics_of
from nutgraf.clinical.topics.topic import Line
from nutgraf.document import Document
from nutgraf.language.analysis import Analysis
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.summary import Score, Sentence, Summary, running_text

_NOTE = "These are dated notes, so this is a part of their digest. Check it against the record; `history` gives it all."
_NOT_CURRENT = ("superseded", "conflict", "earlier", "course", "unconfirmed", "mentioned", "later", "confirmed")
_NEEDS_HEADING = ("allergies", "alerts", "stopped", "held", "resolved")


def summarize_notes(analysis: Analysis, budget: Budget, query: str | None) -> Summary | None:
    """The sentences of the notes' digest, each line led by its date. None if it has none."""
    parts = analysis.parts or [analysis]
    documents = tuple(part.document for part in parts)
    lines, dates = _digest(documents)
    if not lines:
        return None
    room = budget
    while True:  # The dates count towards the length too.
        quoted = _quote(lines, dates, room)
        by_note = groupby(quoted, key=lambda each: (each.document, each.date))
        text = "\n".join(f"{date}: {running_text(list(group))}" for (_, date), group in by_note)
        excess = len(text.split()) - budget.words
        if excess <= 0 or room.words <= 1:
            break
        room = replace(room, words=max(room.words - excess, 1))
    shown = {(each.document, each.start): each.score for each in quoted}
    scores = tuple(
        Score(start, end, shown.get((number, start), 0.0), number)
        for number, part in enumerate(parts)
        for start, end in zip(part.sentences.starts.tolist(), part.sentences.ends.tolist(), strict=True)
    )
    text = text if excess <= 0 or budget.uncut else running_text(quoted)
    note = _NOTE + (" The question was not used." if query else "")
    return Summary(text, tuple(quoted), scores, "history", "en", analysis.document.title, note, documents)


def _digest(documents: Sequence[Document]) -> tuple[list[Line], dict[Note, str | None]]:
    """The lines by importance, and each note's date: as it was written, where day and month cannot be told apart."""
    notes = notes_in(documents)
    check_one_patient(Chart(notes))
    written = {note: note.date for note in notes}
    known = order_in(notes)
    # Failing other evidence, the reading that keeps the notes in the order in which they stand.
    order = known or max(ORDERS, key=lambda each: _is_sorted([iso(d, each) or "" for d in written.values() if d]))
    settle(notes, order)
    ranked = by_importance(topics_of(in_order(notes), order))
    lines = [line for topic, line in ranked if _is_shown(line, topic.lines[0])]
    return lines, {note: note.date for note in notes} if known else written


def _quote(lines: list[Line], dates: dict[Note, str | None], budget: Budget) -> list[Sentence]:
    """Those that fit, in document order. Quotations that overlap are joined."""
    chosen: dict[Note, list[Sentence]] = {}
    words = count = 0
    for rank, line in enumerate(lines):
        run = line.run
        start, end = run.heading if run.section in _NEEDS_HEADING else run.start, run.end
        others = chosen.setdefault(run.note, [])
        joined = [each for each in others if each.start < end and start < each.end]
        start, end = min([start, *(each.start for each in joined)]), max([end, *(each.end for each in joined)])
        tokens = list(re.compile(r"\S+").finditer(run.note.text, start, end))
        more = len(tokens) - sum(len(each.text.split()) for each in joined)
        is_cut = not count and more > max(budget.words, budget.uncut)
        if count and (words + more > budget.words or count + 1 - len(joined) > budget.sentences):
            continue
        tokens = tokens[: int(budget.words)] if is_cut else tokens
        others[:] = [each for each in others if each not in joined]
        others.append(
            Sentence(
                " ".join(each[0] for each in tokens),
                start,
                tokens[-1].end(),
                score=max([1 - rank / len(lines), *(each.score for each in joined)]),
                source=run.note.source or None,
                cut=is_cut,
                document=run.note.document,
                date=dates[run.note] or "undated",
            )
        )
        words, count = words + more, count + 1 - len(joined)
    return sorted((each for group in chosen.values() for each in group), key=lambda each: (each.document, each.start))


def _is_shown(line: Line, lead: Line) -> bool:
    """A summary has no room for a status, so it leaves out whatever needs one to be read rightly."""
    if line.run.fact.kind == "medication" and line.status in ("past", "planned") and lead.status != "current":
        return False
    return line.status not in _NOT_CURRENT


def _is_sorted(dates: list[str]) -> bool:
    return dates in (sorted(dates), sorted(dates, reverse=True))
