"""Inline markup as text: superscripts that change a number, and links to references as citation marks."""

import re
from collections.abc import Iterator

from nutgraf import layout
from nutgraf.document import Span
from nutgraf.readers.blocks import Paragraph, fold

# Noncharacters, which no real text holds, stand around a link or superscript until the paragraph is whole.
LINK, END_LINK, RAISED, END_RAISED = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
# As MathML and Word name them.
FORMULA_PARTS = {"msup": "power", "sSup": "power", "mfrac": "fraction", "f": "fraction"}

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
_LONGEST_LEAD_IN = 40
_ONLY_A_YEAR = re.compile(r"\W*\d{4}[a-z]?\W*")
_EXPONENT = re.compile(rf"{RAISED}(?<=\d{RAISED})(?=[{LINK}−–+-]?\d)")

# After a stop or a long word, a raised number is no exponent. A lone 2 or 3 after a word still may be.
_UNLINKED = re.compile(
    rf"{RAISED}(?:(?<=[.,;:]{RAISED})|(?<=[a-z]{{4}}{RAISED})(?![23]{END_RAISED}))"
    rf"(\d{{1,3}}(?: ?[,–−-] ?\d{{1,3}})*){END_RAISED}"
)


def paragraphs(marked: str) -> Iterator[Paragraph]:
    """For formats in which a line break may or may not end a paragraph, and a citation need not be a link."""
    marked = marked.replace(END_RAISED + RAISED, "")
    marked = _UNLINKED.sub(rf"{RAISED}{LINK}\1{END_LINK}{END_RAISED}", marked)
    for start, end in layout.paragraphs(marked):
        if (found := paragraph(marked[start:end])).text:
            yield found


def wrapped(text: str, opening: str, closing: str) -> str:
    """Put markers around a text, with its outer white space outside them, where folding finds it."""
    core = text.strip()
    return text.replace(core, opening + core + closing, 1) if core else text


def formula(kind: str, first: str, second: str) -> str:
    """A power or a fraction, whose two parts would otherwise run together as another number."""
    first, second = first.strip(), second.strip()
    if FORMULA_PARTS[kind] == "power":
        return f"{first}{RAISED}{second}{END_RAISED}"
    return "/".join(part if part.replace(".", "").isalnum() else f"({part})" for part in (first, second))


def paragraph(marked: str) -> Paragraph:
    """Turn text that holds this module's markers into a paragraph that knows its citation marks."""
    marked = fold(marked)
    pieces: list[str] = []
    citations: list[Span] = []
    length = position = 0
    # "10⁵" must not become "105".
    marked = _EXPONENT.sub(f"{RAISED}^", marked) if RAISED in marked else marked
    # A citation opens at a link or a few words before it, and trying every other place is slow.
    while (link := marked.find(LINK, position)) >= 0:
        if not (match := _CITATION.search(marked, max(position, link - _LONGEST_LEAD_IN))):
            break
        before, mark = _unmarked(marked[position : match.start()]), _unmarked(match[0])
        # In "Smith (2010) found", the year is part of the sentence.
        if match[0].count(LINK) > 1 or not _ONLY_A_YEAR.fullmatch(mark):
            start = length + len(before) - before.endswith("^")
            citations.append(Span(start, length + len(before) + len(mark.rstrip())))
        pieces += (before, mark)
        length += len(before) + len(mark)
        position = match.end()
    pieces.append(_unmarked(marked[position:]))
    return Paragraph("".join(pieces).rstrip(), tuple(citations))


def _unmarked(text: str) -> str:
    return text.replace(LINK, "").replace(END_LINK, "").replace(RAISED, "").replace(END_RAISED, "")
