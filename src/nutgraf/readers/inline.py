"""Inline markup as text: superscripts that change a number, and links to references as citation marks."""

import re

from nutgraf.document import Span
from nutgraf.readers.blocks import Paragraph, fold

# Noncharacters, which no real text holds, stand around a link or superscript until the paragraph is whole.
LINK, END_LINK, RAISED, END_RAISED = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"

_ANY = f"{LINK}[^{END_LINK}]*{END_LINK}"
_NUMBER = rf"{RAISED}?{LINK}[\s\[({RAISED}]*\d{{1,3}}[a-z]?(?![\d])[\s\d,;–−\-\]){END_RAISED}]*{END_LINK}"
_GAP = rf"[\s,;–−\-{RAISED}{END_RAISED}]*"
_SEE = r"(?:(?:e\.g\.|see|cf\.|also|and|reviewed (?:in|by)|refs?\b\.?)[\s,]*)*"
_CITATION = re.compile(
    rf"(?=[\[({RAISED}{LINK}])(?:"
    rf"{RAISED}?[\[(]\s*{_SEE}{RAISED}?{_ANY}(?:{_GAP}{_SEE}{_ANY})*{_GAP}[\])]{END_RAISED}?"
    rf"|{_NUMBER}(?:{_GAP}{_NUMBER})*{END_RAISED}?"
    rf"|{LINK}[\[(][^{END_LINK}]*[\])]{END_LINK})"
)
_ONLY_A_YEAR = re.compile(r"\W*\d{4}[a-z]?\W*")
_EXPONENT = re.compile(rf"{RAISED}(?<=\d{RAISED})(?=[{LINK}−–+-]?\d)")


def paragraph(marked: str) -> Paragraph:
    """Turn text that holds this module's markers into a paragraph that knows its citation marks."""
    marked = fold(marked)
    pieces: list[str] = []
    citations: list[Span] = []
    length = position = 0
    # "10⁵" must not become "105".
    marked = _EXPONENT.sub(f"{RAISED}^", marked) if RAISED in marked else marked
    for match in _CITATION.finditer(marked) if LINK in marked else ():
        before, mark = _unmarked(marked[position : match.start()]), _unmarked(match[0])
        # In "Smith (2010) found", the year is part of the sentence.
        if not _ONLY_A_YEAR.fullmatch(mark):
            start = length + len(before) - before.endswith("^")
            citations.append(Span(start, length + len(before) + len(mark.rstrip())))
        pieces += (before, mark)
        length += len(before) + len(mark)
        position = match.end()
    pieces.append(_unmarked(marked[position:]))
    return Paragraph("".join(pieces).rstrip(), tuple(citations))


def _unmarked(text: str) -> str:
    return text.replace(LINK, "").replace(END_LINK, "").replace(RAISED, "").replace(END_RAISED, "")
