"""Abbreviations that a text defines, after Schwartz and Hearst (2003)."""

import re
from typing import NamedTuple

from nutgraf.document import Span
from nutgraf.language.stopwords import ENGLISH

_IN_BRACKETS = re.compile(r"\((?<=\s\()((?=[\w-]*[A-Z])\w[\w-]{1,9})(?:\)|[;,]\s)")
_CLAUSE_END = re.compile(r".*(?:[;:()\[\]]|[.,!?]\s|\n\s*\n)", re.DOTALL)


class Abbreviation(NamedTuple):
    short: str
    long: str
    short_span: Span
    long_span: Span


def find_abbreviations(text: str) -> list[Abbreviation]:
    """Each "long form (SHORT)", at its first definition."""
    found: dict[str, Abbreviation] = {}
    for match in _IN_BRACKETS.finditer(text):
        short = match[1]
        if short in found:
            continue
        window = max(match.start() - 120, 0)
        clause = _CLAUSE_END.match(text, window, match.start())
        window = clause.end() if clause else window
        before = text[window : match.start()].rstrip()
        if (offset := _long_form_start(short, before)) is not None:
            long_span = Span(window + offset, window + len(before))
            found[short] = Abbreviation(short, " ".join(before[offset:].split()), Span(*match.span(1)), long_span)
    return list(found.values())


def _long_form_start(short: str, before: str) -> int | None:
    """Match the short form's characters from right to left; the first must begin a word."""
    letters = [character for character in short.lower() if character.isalnum()]
    lower = before.lower()
    if len(lower) != len(before):
        return None
    position = len(lower)
    for letter in reversed(letters[1:]):
        if (position := lower.rfind(letter, 0, position)) < 0:
            return None
    while (position := lower.rfind(letters[0], 0, position)) >= 0:
        words = lower[position:].split()
        if (position == 0 or not lower[position - 1].isalnum()) and words[0] not in ENGLISH:
            fits = len(words) <= min(len(letters) + 5, 2 * len(letters)) and short.lower() not in words
            return position if fits and len(lower) - position > len(short) + 1 else None
    return None
