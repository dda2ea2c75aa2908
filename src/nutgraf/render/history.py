"""A patient's history, for reading."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from nutgraf.clinical.history import Entry, History
from nutgraf.render.escaping import markdown_text, one_line

if TYPE_CHECKING:
    from nutgraf.clinical.chart import Note

_HEADINGS = {
    "death": "Death",
    "allergy": "Allergies",
    "alert": "Alerts",
    "problem": "Problems",
    "medication": "Medications",
    "event": "Events",
    "result": "Results",
    "follow-up": "Follow-ups",
}
# These go without saying under their heading.
_PLAIN = ("active", "recorded", "latest", "open", "none known", "social")
_WARNING = ("conflict", "held", "stopped", "unconfirmed")


class _Row(NamedTuple):
    entry: Entry
    number: int
    label: str
    dates: str
    trend: str
    source: str


def text(history: History) -> str:
    lines = [f"{history.title}: {_extent(history)}", *map(one_line, history.warnings)]
    for heading, rows in _groups(history):
        lines += ["", heading.upper()]
        for row in rows:
            indent, label = "  " if row.entry.leads else "      ", row.label and f"{row.label}: "
            lines.append(indent + one_line(f"{label}{row.entry.text} ({_cited(row)}) {row.trend}"))
    return "\n".join([*lines, "", *map(one_line, _closing(history))])


def markdown(history: History) -> str:
    lines = [f"# {history.title}", "", _extent(history)]
    lines += [f"\n{markdown_text(each)}" for each in history.warnings]
    for heading, rows in _groups(history):
        lines += ["", f"## {heading}", ""]
        for row in rows:
            label = row.label and f"**{markdown_text(row.label)}:** "
            cited = markdown_text(f"({_cited(row)}) {row.trend}")
            lines.append(f"{'' if row.entry.leads else '  '}- {label}{markdown_text(row.entry.text)} {cited}")
    return "\n".join([*lines, *(f"\n{markdown_text(each)}" for each in _closing(history))])


def html(history: History) -> str:
    from nutgraf.render.html import fill
    from nutgraf.render.panels import scope

    quoted: dict[int, list[tuple[int, Entry]]] = {}
    for number, entry in enumerate(history.entries):
        quoted.setdefault(entry.note, []).append((number, entry))
    timeline = [
        (note.date or "", note.source, number, list(_marked(note, quoted.get(number, []))), number in quoted)
        for number, note in enumerate(history.notes, 1)
    ]
    timeline += [
        (entry.first_date or "", entry.source, 0, [(entry.text, [n], True)], True) for n, entry in quoted.get(0, [])
    ]
    timeline.sort(key=lambda stop: (stop[0], stop[2]), reverse=True)
    return fill(
        "history.html",
        history=history,
        anchor=scope("entry", [repr(history)]),
        extent=_extent(history),
        groups=_groups(history),
        closing=_closing(history),
        timeline=timeline,
        warning=_WARNING,
    )


def _marked(note: "Note", entries: list[tuple[int, Entry]]) -> Iterator[tuple[str, list[int], bool]]:
    """A note in stretches: the text, the entries that begin there, and whether any entry quotes it."""
    text = note.body
    first, last = note.end - len(text.lstrip()), note.start + len(text.rstrip())
    edges = sorted({first, last, *(edge for _, entry in entries for edge in (entry.start, entry.end))})
    for start, end in pairwise(edges):
        opening = [number for number, entry in entries if entry.start == start]
        yield note.text[start:end], opening, any(entry.start <= start < entry.end for _, entry in entries)


def _groups(history: History) -> list[tuple[str, list[_Row]]]:
    files = _files(history)
    quoted = Counter((each.note, each.start, each.end) for each in history.entries if each.kind == "medication")
    rows = (
        _row(each, number, files, quoted[each.note, each.start, each.end] > 1)
        for number, each in enumerate(history.entries)
    )
    groups: dict[str, list[_Row]] = {}
    heading = ""
    for row in rows:
        if row.entry.leads:
            heading = "Social circumstances" if row.entry.status == "social" else _HEADINGS[row.entry.kind]
        groups.setdefault(heading, []).append(row)
    return list(groups.items())


def _row(entry: Entry, number: int, files: list[str], is_shared: bool) -> _Row:
    is_plain = entry.status in _PLAIN or (entry.kind, entry.status) == ("event", "past")
    label = "" if is_plain else entry.status.upper() if entry.status in _WARNING else entry.status
    # Where a quotation does not open with its drug, it may name others too.
    if entry.kind == "medication" and entry.leads and entry.note:
        words = entry.text.lower().split()
        if entry.status in ("current", "at death"):
            is_evident = entry.subject not in " ".join(words[5:])
        else:
            is_evident = entry.subject in " ".join(words[:2]) and (
                len(words) < 4 or entry.status not in ("stopped", "held")
            )
        label += "" if is_evident and not is_shared else f" {entry.subject}"
    dates = entry.first_date or "undated"
    dates += f"–{entry.last_date}" if entry.last_date != entry.first_date else ""
    trend = ", ".join(f"{value} ({date or 'undated'})" for value, date in entry.trend)
    return _Row(entry, number, label, dates, trend and f"earlier: {trend}", _source(entry, len(files) > 1))


def _source(entry: Entry, is_named: bool) -> str:
    """A note's number, or a coded entry's kind, after the name of its file if there are several."""
    file, _, place = entry.source.partition("#")
    name = PurePath(file).name if is_named else ""
    return f"{name}#{entry.note if entry.note and not is_named else place.partition('/')[0]}".strip("#" * is_named)


def _files(history: History) -> list[str]:
    sources = (*(note.source for note in history.notes), *(entry.source for entry in history.entries))
    return list(dict.fromkeys(source.partition("#")[0] for source in sources))


def _cited(row: _Row) -> str:
    return f"{row.dates}, {row.source}"


def _extent(history: History) -> str:
    count = f"{history.note_count} note{'s' * (history.note_count != 1)}" if history.note_count else "coded entries"
    dates = "–".join(dict.fromkeys(filter(None, (history.first_date, history.last_date))))
    return f"{count}, {dates or 'undated'}"


def _closing(history: History) -> list[str]:
    files = _files(history)
    tags = {"note number" if entry.note else "section or kind of a coded entry" for entry in history.entries}
    legend = f" (# {', or '.join(sorted(tags))})" if tags else ""
    lines = [f"Source: {files[0]}{legend}"] if len(files) == 1 else []
    if not any(entry.kind == "allergy" for entry in history.entries):
        lines.insert(0, "No statement about allergies was found.")
    if history.left_out:
        lines.append(f"{history.left_out} more left out; --words {history.words_for_all} shows all.")
    return [*lines, history.notice]
