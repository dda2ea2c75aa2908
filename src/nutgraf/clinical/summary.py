"""`summarize` for a run of dated notes, whose most copied sentence is often the stalest."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from nutgraf.document import Document
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.summary import Sentence

if TYPE_CHECKING:
    from nutgraf.clinical.chart import Note
    from nutgraf.clinical.facts import Line

_OPENING = 500
_SAMPLE = 20_000
# Every date has a digit before one of these. An article that shows none is dismissed at once.
_LIKE_A_DATE = re.compile(
    r"\d(?:[-/._]\d\d?[-/._]\d|\d{7}|(?:st|nd|rd|th)?(?: of)?[ /-]?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep"
    r"|oct|nov|dec)"
    r"|(?:st|nd|rd|th)?,? (?:19|20)\d\d)"
)
_IN_PROSE = re.compile(r"\b(?:[Ii]n|[Ff]rom|[Bb]etween|and|to|until|[Ss]ince|through|^On) (?:[A-Z]\w+ )?\d*$")
# What notes hold and other writing about medicine does not.
_SHORTHAND = (
    r"(?:^|[.\n] *)\W{0,3}(?:hpi|a/p|a&p|pmhx?|dhx?|o/e|imp|allergies|meds|medications|assessment"
    r"|chief complaint)\b\W{0,2}[:\n]"
    r"|\b(?:nkda|pt|b\.i\.d|p\.o|bd|tds|qds|prn|nocte|mrn|dob|nhs no)\b|\bbp:? \d+/\d|\d ?(?:mg|mcg"
    r"|units) (?:od|bid|tid|po|qd|daily|once|twice|nightly|weekly)"
)
_NOT_CURRENT = (
    "superseded",
    "conflict",
    "earlier",
    "course",
    "unconfirmed",
    "mentioned",
    "later",
    "confirmed",
)
_NEEDS_HEADING = ("allergies", "alerts", "stopped", "held", "resolved")


def is_run_of_notes(documents: Sequence[Document]) -> bool:
    if any(each.abstract for each in documents[:3]) or not any(map(_opens_with_date, documents[:3])):
        return False
    from nutgraf.clinical.cues import find_cues
    from nutgraf.clinical.drugs import Formulary

    notes = _notes(documents[:20], _SAMPLE)
    texts = [note.text[note.start : note.end].lower() for note in notes if note.date]
    if len(texts) < 2 or sum(bool(re.search(r"\bsaid\b|\bet al\b", text)) for text in texts) > len(texts) / 3:
        return False
    marked = sum(bool(re.search(_SHORTHAND, text)) for text in texts)
    formulary = Formulary((), ())
    # A diary names drugs too, but as "my" tablets.
    ordered = sum(
        bool(formulary.find(text) and find_cues(text) and not re.search(r"\bmy\b|\bi (?:took|take|felt|feel)", text))
        and bool(re.search(r"\d ?mg|\b(?:stop|start|continue|held|hold|discontinued|stopped|started)\b", text))
        and not re.search(r"\b(?:patients|participants|trial|users|fda)\b", text)
        for text in texts
    )
    return marked >= max(2, len(texts) / 2) or (ordered >= 2 and marked + ordered > len(texts) / 2)


def digest_sentences(documents: Sequence[Document], budget: Budget) -> list[Sentence]:
    """In document order. Dates stay as they were written where day and month cannot be told apart."""
    from nutgraf.clinical import dates
    from nutgraf.clinical.chart import Chart
    from nutgraf.clinical.digest import by_importance, topics_of
    from nutgraf.clinical.identity import check_one_patient
    from nutgraf.clinical.runs import in_order

    notes = _notes(documents, None)
    check_one_patient(Chart(notes))
    written = {note: note.date for note in notes}
    known = dates.order_in(notes)
    # Failing other evidence, the reading that keeps the notes in the order in which they stand.
    order = known or max(
        dates.ORDERS, key=lambda each: _is_sorted([dates.iso(d, each) or "" for d in written.values() if d])
    )
    dates.settle(notes, order)
    shown = [
        line for topic, line in by_importance(topics_of(in_order(notes), order)) if _is_shown(line, topic.lines[0])
    ]
    chosen: dict[Note, list[Sentence]] = {}
    words = count = 0
    for rank, line in enumerate(shown):
        run = line.run
        start, end = run.heading if run.section in _NEEDS_HEADING else run.start, run.end
        others = chosen.setdefault(run.note, [])
        joined = [each for each in others if each.start < end and start < each.end]
        start, end = (
            min([start, *(each.start for each in joined)]),
            max([end, *(each.end for each in joined)]),
        )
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
                score=max([1 - rank / len(shown), *(each.score for each in joined)]),
                source=run.note.source or None,
                cut=is_cut,
                document=run.note.document,
                date=(run.date if known else written[run.note]) or "undated",
            )
        )
        words, count = words + more, count + 1 - len(joined)
    return sorted((each for group in chosen.values() for each in group), key=lambda each: (each.document, each.start))


def _is_shown(line: "Line", lead: "Line") -> bool:
    """A summary has no room for a status, so it leaves out whatever needs one to be read rightly."""
    if line.run.fact.kind == "medication" and line.status in ("past", "planned") and lead.status != "current":
        return False
    return line.status not in _NOT_CURRENT


def _opens_with_date(document: Document) -> bool:
    return bool(
        any(map(_heads_a_line, _LIKE_A_DATE.finditer(document.text, 0, _OPENING)))
        or _LIKE_A_DATE.search(f"{document.title[:80]} {document.source[-40:]}")
        or any(_LIKE_A_DATE.search(str(cell), 0, 24) for cell in document.metadata.get("columns", {}).values())
    )


def _heads_a_line(date: re.Match[str]) -> bool:
    """A header's date follows a label or a few words. One in prose is deep in a sentence."""
    text = date.string
    lead = text[text.rfind("\n", 0, date.start()) + 1 : date.start()]
    return ":" in lead[-24:] or (len(lead.split()) < 11 and not _IN_PROSE.search(lead))


def _notes(documents: Sequence[Document], limit: int | None) -> list["Note"]:
    from nutgraf.clinical.dates import ANY_DATE
    from nutgraf.clinical.notes import split_notes
    from nutgraf.clinical.reading import date_in_row

    notes = []
    for number, document in enumerate(documents):
        titled = ANY_DATE.search(document.title)
        date = date_in_row(document.metadata.get("columns", {})) or (titled[0] if titled else None)
        for note in split_notes(document.source, document.text[:limit], date):
            note.document = number
            notes.append(note)
    return notes


def _is_sorted(dates: list[str]) -> bool:
    return dates in (sorted(dates), sorted(dates, reverse=True))
