"""Dates and spans of time, as people write them."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise

from nutgraf.clinical.chart import Note
from nutgraf.errors import InputError

ORDERS = ("dmy", "mdy")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
# The verb, in lower-case text, and not the month.
MAY = r"(?<!\bin )(?<!\bof )(?<!\bon )(?<!\bby )(?<!since )(?<!last )(?<!from )(?<!until )(?<!\d )may(?! \d)"
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
DATE = (
    rf"(?<![^\W_])(?:{_YEAR}[-/._]\d\d?[-/._]\d\d?|\d\d?(?:/\d\d?/|-\d\d?-|\.\d\d?\.)(?:{_YEAR}|\d\d)"
    rf"|{_DAY}(?: of)?[ /-]?{MONTH},?[ /-]?(?:{_YEAR}|'?\d\d(?!:))|{MONTH}[ -]{_DAY}(?:, ?|[ -]){_YEAR}"
    rf"|{_YEAR}[ -]{MONTH}[ -]{_DAY}|{MONTH},? {_YEAR}|{_YEAR}[01]\d[0-3]\d)(?![\d/]|\.\d| ?mg)"
)
ANY_DATE = re.compile(DATE, re.IGNORECASE)
_NUMERIC = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)")
_NUMERIC_IN_TEXT = re.compile(r"\d(?<![\d/.-]\d)\d?([-/.])\d\d?\1(?:19|20)\d\d\b")
_COUNTS = "one two three four five six seven eight nine ten eleven twelve".split()
_DAYS_IN = {"h": 1 / 24, "d": 1, "w": 7, "m": 30, "y": 365, "7": 1, "52": 7, "12": 30}
DURATION = (
    rf"(?:(?:\d+ ?(?:-|to) ?)?(\d+|an?\b|{'|'.join(_COUNTS)})[ -]?(?:more |further )?"
    r"(hours?|hrs?|h|days?|d|weeks?|wks?|w|months?|mos?|mths?|years?|yrs?)|(\d\d?)/(7|52|12)(?!/))\b"
)
_DURATION = re.compile(rf"(?<![\w/]){DURATION}")


def iso(written: str, order: str) -> str | None:
    """None if there is no such day. A month without a day stays a month."""
    numbers = re.findall(r"\d+", written)
    if named := re.search(MONTH, written, re.IGNORECASE):
        month = _MONTHS.index(named[0][:3].lower()) + 1
        if len(numbers) == 1:
            return f"{numbers[0]}-{month:02}"
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    elif len(numbers[0]) >= 4:
        year, second, day = numbers if len(numbers) == 3 else (written[:4], written[4:6], written[6:])
        month = int(second)
    else:
        first, second, year = numbers
        day, month = (first, int(second)) if (_order_of(written) or order) == "dmy" else (second, int(first))
    century = 0 if len(year) == 4 else 2000 if int(year) < 50 else 1900
    try:
        return date(century + int(year), month, int(day)).isoformat()
    except ValueError:
        return None


def order_in(notes: Sequence[Note]) -> str | None:
    """Whether the day or the month comes first, if the whole record shows it. Any, if it does not matter."""
    written = [note.date for note in notes if note.date and not note.code]
    shown = _orders(written) or _orders(
        found[0] for note in notes for found in _NUMERIC_IN_TEXT.finditer(note.text, note.start, note.end)
    )
    return shown.pop() if len(shown) == 1 else None if any(map(_is_ambiguous, written)) else ORDERS[0]


def settle(notes: Sequence[Note], order: str | None) -> str:
    """Rewrite each note's date as ISO 8601, and return the order that was used."""
    order = order or order_in(notes)
    if order is None:
        note = next(note for note in notes if note.date and _is_ambiguous(note.date))
        raise InputError(
            f"{note.source} has the date {note.date}, and the record does not show whether the day or the "
            'month comes first. Say which with --date-order dmy or mdy (in Python, date_order="dmy").'
        )
    for note in notes:
        if note.date and not note.code:
            note.date = iso(note.date, order)
    return order


def days_in(text: str) -> float | None:
    """The first span of time in lower-case text: "2 weeks", "ten days", "3/12"."""
    found = _DURATION.search(text)
    if not found:
        return None
    count, unit = found[1] or found[3], found[4] or found[2][0]
    number = int(count[:6]) if count.isdigit() else _COUNTS.index(count) + 1 if count in _COUNTS else 1
    return number * _DAYS_IN[unit]


def days_between(earlier: str | None, later: str | None) -> int:
    """Nothing is known to lie between a date and none."""
    if not earlier or not later:
        return 0
    first, second = (date.fromisoformat(f"{each}-01-01"[:10]) for each in (earlier, later))
    return (second - first).days


def _order_of(written: str) -> str | None:
    if not (found := _NUMERIC.fullmatch(written)):
        return None
    first, second = int(found[1]), int(found[3])
    return "dmy" if first > 12 >= second else "mdy" if second > 12 >= first else None


def _orders(dates: Iterable[str]) -> set[str]:
    return set(filter(None, map(_order_of, dates)))


def _is_ambiguous(written: str) -> bool:
    return iso(written, "dmy") != iso(written, "mdy")


def in_order(notes: list[Note]) -> list[Note]:
    """Undated notes come first, so that they can never undo a dated one."""
    dates = [note.date for note in notes if note.date and not note.code]
    is_newest_first = sum((a > b) - (a < b) for a, b in pairwise(dates)) > 0
    ordered = reversed(notes) if is_newest_first else notes
    return sorted(ordered, key=lambda note: (note.date or "", note.code is not None))
