"""Where each note of a text begins, and its date."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from nutgraf.clinical.chart import Note
from nutgraf.clinical.dates import ANY_DATE, DATE, MONTH, ORDERS, iso
from nutgraf.clinical.prose.terms import TEST

_LINE = re.compile(r"[^\r\n]+")
_RULE = re.compile(r"(?:\n[ \t\r]*\n[ \t]*[-=_*~]{3,}[ \t\r]*(?=\n)|\f)")
_HEADER_WORDS = frozenset(
    """date dated of dos service visit seen on note notes entry encounter clinic consultation
    consult letter progress office telephone phone call tel gp practice nurse nursing surgery
    hospital ward round outpatient inpatient admission admit admitted discharge discharged summary
    ed er emergency department dept urgent care primary home review follow up follow-up f u fu
    annual new patient initial report procedure operation operative op post-op addendum message
    portal pharmacy medication ooh out hours a e soap h p time and the day attendance exam
    examination assessment typed dictated written video virtual telehealth routine medicine family
    internal general to mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday
    thursday friday saturday sunday record""".split()
)
_NAMES_A_NOTE = re.compile(
    r"\b(?:note|letter|summary|visit|clinic|consult\w*|encounter|report|call|review|entry|\w+ology"
    r"|\w+iatry)\b"
)
_OTHER_DATE = re.compile(
    r"\b(?:birth|dob|d\.o\.b|born|next|due|last|previous|prior|since|until|from|start|started|stop|stopped"
    r"|end"
    r"|onset|expir\w+|edd|lmp|booked|scheduled|planned|printed|exported|signed|appointment|appt|see|per|will"
    r"|was|for|in|by|death|diagnos\w+|collected|return)\b[^|]{0,16}$"
    r"|^\W*(?:follow[ -]?up|f/u|review)(?: date| on)?\W*$|^\W*(?:plan|a/p|next)\b"
)
_DATE_LABEL = re.compile(r"(?:^|[|,;\t]|  |\s[-–—]\s|\w )\W*(?:date(?: of \w+| seen|/time)?|dos)\W*:\W*$")
_UNDATED = re.compile(
    r"\W*(?:(?:\w+ )?date\W*:\W*(?:unknown|not \w+|none|n/?a|illegible|missing|undated|$)"
    r"|(?:\w+ ){0,3}\W*(?:undated|no date|date unknown)\b.{0,50}$)",
    re.IGNORECASE,
)
_SAME_STAY = re.compile(r"admi|discharg|typed|dictated|procedure|operation|surgery|clinic date|of clinic")
_RUNS_ON = re.compile(r"(?:\b(?:on|of|in|from|since|until|by|for|the|dated|to|and|was|is|due)|:)\s*$")
_SENTENCE = re.compile(r"[a-z]{3}[.!?](?:\s|$)|\d ?mg\b")
_NEVER_A_TITLE = re.compile(
    r"\b(?:birth|dob|d\.o\.b|born|next|due|last|previous|prior|since|until|start\w*|stop\w*|onset|expir\w+|edd"
    r"|lmp|booked|scheduled|planned|plan|printed|exported|signed|will|was|death|diagnos\w+|collected|return"
    r"|discontinued|held|ceased|pmh|allerg\w+)\b|^\s*(?:[-*•]|\d\d?[.)])\s"
)
_AHEAD = re.compile(r"\b(?:review|follow|f/u|see|appt|appointment|repeat|recheck|rtc|on|by|for|from)\b")
_OPENS_WITH_A_DAY = re.compile(
    rf"\n[ \t\r]*\n([^\n.]{{0,40}}?(?:{DATE}|\b\d\d?(?:st|nd|rd|th)? {MONTH}|\b{MONTH} \d\d?\b)"
    r"|\d\d?/\d\d?\b(?!/))",
    re.IGNORECASE,
)
_LONGEST_LABEL = 90


class _Header(NamedTuple):
    start: int
    end: int  # of its date
    date: str | None
    label: str


def split_notes(source: str, text: str, date: str | None = None) -> list[Note]:
    """`date` is what else is known, such as a title's; failing that, the file's name may give one."""
    headers = list(_headers(text))
    if not headers:
        named = ANY_DATE.search(PurePath(source).name)
        return [Note(source, text, 0, len(text), date or (named[0] if named else None))]
    starts = {header.start: header.date for header in headers}
    first = headers[0]
    # A letterhead belongs to the note under it, and a letter may be dated at its foot.
    is_at_foot = len(headers) == 1 and not _SENTENCE.search(text, first.end) and first.start > len(text) / 2
    if is_at_foot or not _SENTENCE.search(text, 0, first.start):
        starts[0] = starts.pop(first.start)
    starts.setdefault(0, date)
    # Where rules part the notes, what follows one is a new note, dated or not.
    rules = [found.end() for found in _RULE.finditer(text)]
    following = iter(headers)
    header: _Header | None = first
    opened = []
    for start, end in pairwise([*rules, len(text)]):
        while header and header.start < start:
            header = next(following, None)
        opens = header is not None and header.start < end and not _SENTENCE.search(text, start, header.start)
        opened.append((start, header if opens else None))
    if 2 * sum(header is not None for _, header in opened) >= max(len(opened), len(headers) - 1):
        for start, header in opened:
            starts[start] = starts.pop(header.start, header.date) if header else None
    bounds = pairwise([*sorted(starts), len(text)])
    return [Note(source, text, a, b, starts[a]) for a, b in bounds if any(map(str.isalnum, text[a:b]))]


def _headers(text: str) -> Iterator[_Header]:
    last: _Header | None = None
    previous, previous_end, in_list = "", 0, False
    for line in _LINE.finditer(text):
        is_adjacent = text[previous_end : line.start()] in ("\n", "\r\n", "\r")
        header = _header(line) or _title(line, is_adjacent and any(map(str.isalnum, previous)), last)
        # Dated lines under "Results:" are a list, and a date may just have been wrapped onto a new line.
        in_list = bool(
            header and not header.label and is_adjacent and (in_list or _RUNS_ON.search(previous[-12:]))
        ) and not (last and last.end + 2 >= previous_end)
        if header and not in_list:
            if last and _is_same_note(text, last, header):
                date = max(last.date, header.date, key=lambda each: (each and iso(each, "dmy")) or "")
                is_final = "discharg" in header.label
                date = header.date if is_final else last.date if "discharg" in last.label else date
                header = _Header(last.start, header.end, date, f"{last.label} {header.label}")
            elif last:
                yield last
            last = header
        previous, previous_end = line[0], line.end()
    if last:
        yield last


def _title(line: re.Match[str], is_inside: bool, last: _Header | None) -> _Header | None:
    """A few words of any kind and a date, such as "ANC 19/02/2024", where a paragraph opens."""
    found = ANY_DATE.search(line[0], 0, _LONGEST_LABEL)
    if not found or not iso(found[0], "dmy") or not re.search(r"\d\D+\d", found[0]):
        return None
    label, rest = line[0][: found.start()].lower(), line[0][found.end() :]
    words = re.findall(r"[a-z][a-z-]*", label)
    if not 0 < len(words) < 8 or _NEVER_A_TITLE.search(label) or _SENTENCE.search(label.replace("prof.", "")):
        return None
    is_alone = len(rest) < 60 and not _SENTENCE.search(rest) and not rest.rstrip().endswith(".")
    has_body = re.match(r"\s*\S", line.string[line.end() : line.end() + 20])
    is_set_off = re.match(r"[)\]]?(?: \d\d:\d\d)?(?::| [-–—|]) +\S", rest)
    # Within a paragraph it may be an item of a past history, which is older than its note.
    follows = last and last.date and any((iso(found[0], o) or "") > (iso(last.date, o) or "9") for o in ORDERS)
    is_placed = (not is_inside and (follows or not TEST.search(label))) or (
        follows and not rest.strip() and ":" not in label and not _AHEAD.search(label)
    )
    if is_placed and ((is_alone and has_body) or is_set_off):
        return _Header(line.start(), line.start() + found.end(), found[0], " ".join(words))
    return None


def unread_headers(notes: list[Note]) -> Iterator[str]:
    """A warning where what was read as one note looks like several."""
    for note in notes:
        openings = [
            found[1].strip()
            for found in _OPENS_WITH_A_DAY.finditer(note.text, note.start, note.end)
            if not any(each.search(found[1].lower()) for each in (_NEVER_A_TITLE, TEST))
            and not (_is_date_of(note, found[1]) and found.start() < note.start + 200)
        ]
        if openings:
            yield (
                f'"{openings[0]}" in {note.source} may begin another note, but was not read as its date, so '
                'what follows may be misdated. Put a line such as "Date: 2024-03-14" above each note.'
            )
            return


def _is_date_of(note: Note, words: str) -> bool:
    found = ANY_DATE.search(words)
    return found is not None and any(iso(found[0], order) == note.date for order in ORDERS)


def _is_same_note(text: str, last: _Header, header: _Header) -> bool:
    """A discharge summary gives the dates of admission and of discharge."""
    between = text[last.end : header.start]
    is_bare = not any(map(str.isalpha, between))
    is_stay = _SAME_STAY.search(header.label if last.label else "") or "admi" in last.label
    return is_bare or bool(is_stay and len(between) < 200 and not _SENTENCE.search(between))


def _header(line: re.Match[str]) -> _Header | None:
    opening = line[0][: 2 * _LONGEST_LABEL]
    header, after = None, 0
    for found in ANY_DATE.finditer(opening):
        label = opening[after : found.start()].lower()
        after = found.end()
        if _OTHER_DATE.search(label) or not iso(found[0], "dmy"):
            continue
        words = re.findall(r"[a-z][a-z-]*", label)
        rest = line[0][after:]
        if header:
            is_header = "discharg" in label or ("admi" in header.label and len(label) < 5)
        elif _DATE_LABEL.search(label):
            is_header = True
        elif not words:
            # "March 2019: stroke" and "- 12/03/2019 stroke" are items of a past history.
            is_month = not re.search(r"\d\D+\d|\d{8}", found[0]) and any(map(str.isalpha, rest))
            is_header = (
                not is_month and not re.match(r"\s*[-*•]\s", label) and not _SENTENCE.search(opening, 0, found.start())
            )
        else:
            is_title = len(rest) < 60 and not rest.rstrip().endswith(".") and not _SENTENCE.search(rest)
            is_named = len(words) < 9 and bool(_NAMES_A_NOTE.search(label)) and not _SENTENCE.search(label)
            is_set_off = re.match(r"\s*[-–—:|(\]).]", rest) is not None and words[-1] != "on"
            is_plain = _HEADER_WORDS.issuperset(words)
            is_header = (is_title and (is_plain or is_named)) or (is_plain and is_set_off and rest[1:].strip() != "")
            is_header = is_header and not re.match(r"\s*(?:[-*•]|\d\d?[.)])\s", label)
        if is_header:
            header = _Header(line.start(), line.start() + after, found[0], " ".join(words))
    if not header and len(opening) < _LONGEST_LABEL and _UNDATED.match(opening):
        return _Header(line.start(), line.end(), None, "undated")
    return header
