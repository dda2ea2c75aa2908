"""What one statement says of one thing."""

import re
from typing import NamedTuple

from nutgraf.clinical.chart import Kind
from nutgraf.language.stopwords import ENGLISH

_LOOSE_START = re.compile(
    r"(?:[\s,;:.&+/|*)-]|\d\d?\. |(?:and|but|then|also|plus|so|(?:along )?with|w/)\s)*", re.IGNORECASE
)
_LOOSE_END = re.compile(
    r"(?:[\s,;:&/|*(-]|\s(?:and|but|then|so|with|to|or|on top of|w(?=/)|(?<!a )while|whilst))*$", re.IGNORECASE
)


class Fact(NamedTuple):
    kind: Kind
    subject: str
    action: str
    start: int  # of the quotation, in its statement
    end: int
    value: str = ""  # a result's value, or a drug's dose
    days: float | None = None  # how long a course lasts, or how soon something is due


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the commas and conjunctions that tied a clause to its neighbours."""
    opening = _LOOSE_START.match(text, start, end)
    start = opening.end() if opening else start
    closing = _LOOSE_END.search(text, max(start, end - 24), end)
    return start, closing.start() if closing else end


def content_words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text.lower())) - ENGLISH
