"""The sentences of a record. Each distinct passage is analysed once, and all of them in one pass."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from nutgraf.clinical.chart import Note
from nutgraf.clinical.prose.sections import Outliner
from nutgraf.document import Document, Span
from nutgraf.language.assertions import Assertion, assertions
from nutgraf.language.pipeline import analyze_document

_PIECE_END = re.compile(r"\([^()]{0,200}\)|([,;](?!\d{3}\b| ?(?:19|20)\d\d\b)|\s(?:but|however|then)\s)")
# "Allergies: latex. Stop aspirin." has left its section.
_MOVES_ON = re.compile(
    r"(?:(?:re)?start|stop|discontinu|d/c|cont|hold|tak(?:es|ing)|switch|increas|reduc|on\b|bp\b|doing"
    r"|feel|seen|well|pt\b|patient"
    r"|allergic|plan|review|booked|referr|follow|f/u)"
    r"|\w+ (?:\d+ ?mg|stopped|discontinued|held|(?:re)?started|resumed|(?:re)?commenced|ceased)"
    r"|(?![^.]*(?:allerg|skin|prick|patch|challenge|ige|rast))(?:\w\. )?[\w -]{1,30}"
    r" (?:neg(?:ative)?|normal)(?:\.| for )",
    re.IGNORECASE,
)
# "Imp: gout. Leaflet provided." tells of one problem.
_IS_DONE = re.compile(r"^(?:[\w-]+ ){0,4}[a-z]{3,}ed\W*$|\btoday\b|^(?:Home|Push|Rest|Drink|Use|Take|Try|Keep|Give)\b")
# "Latex, kiwi fruit.", "Also some kinds of tape.", "Zorvexa (hives)."
_NAME = r"(?![\w ]*(?:ed|given|done|stop)\b)[A-Za-z/-]+(?: [A-Za-z/-]+)?"
_ALLERGENS = re.compile(rf"(?:Also|And|Plus) .*|{_NAME}(?:(?:,| and) {_NAME}){{0,6}}(?: ?(?:\(|[-–] ).*|\W*)")
AFTER_ALLERGIES = "after allergies"  # the section of a sentence that may or may not be one more of them
_FINITE = re.compile(r"\b(?:is|are|was|were|has|will|should|must|continues?)\b", re.IGNORECASE)
# "Meds: ramipril. We discussed what warfarin would involve." lists one drug.
_IS_REMARK = re.compile(r"\D*\b(?:would|might|could|discussed|explained|offered)\b\D*", re.IGNORECASE)
# White space, and the full stop of "Tab. Zorvexa", which ends no sentence.
_NO_BREAK = re.compile(r"\s|\.(?:(?<=\bT\.)|(?<=\bCt\.)|(?<=\b(?:Tab|Cap|Inj|Syp)\.))(?= [A-Za-z])")
_PLAIN = str.maketrans("’‘–—\r\n\t\f\v\xa0İ", "''--      i")
# Beyond this a sentence is read in parts, so that text without a full stop costs no more than other text.
_LONGEST = 1500


@dataclass(frozen=True, eq=False)
class Statement:
    text: str
    section: str
    token_starts: list[int]
    assertions: list[Assertion]

    @cached_property
    def lower(self) -> str:
        """Has the same offsets as `text`."""
        return self.text.translate(_PLAIN).lower()

    @cached_property
    def pieces(self) -> list[Span]:
        """Its stretches between commas and semicolons that are not in brackets."""
        cuts = [found.span() for found in _PIECE_END.finditer(self.lower) if found[1]]
        bounds = zip([0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(self.text)], strict=True)
        return [Span(*each) for each in bounds]

    def piece_at(self, offset: int) -> Span:
        return self.pieces[max(bisect_right(self.pieces, (offset, len(self.text))) - 1, 0)]

    def assertion(self, offset: int) -> Assertion:
        if self.section == "family":
            return Assertion.FAMILY
        return self.assertions[max(bisect_right(self.token_starts, offset) - 1, 0)]


class Placed(NamedTuple):
    statement: Statement
    start: int  # in its note's source
    heading: int


def statements_of(notes: Sequence[Note]) -> list[list[Placed]]:
    """By note. The same passage gives the same Statement objects wherever it stands."""
    outliner = Outliner()
    passages = [
        [((note.text[each.start : each.end], each.section), each) for each in outliner.passages(note)] for note in notes
    ]
    distinct = list(dict.fromkeys(key for note in passages for key, _ in note))
    found = dict(zip(distinct, _sentences(distinct), strict=True))
    return [
        [
            Placed(statement, passage.start + offset, passage.heading)
            for key, passage in note
            for offset, statement in found[key]
        ]
        for note in passages
    ]


def _sentences(passages: list[tuple[str, str]]) -> list[list[tuple[int, Statement]]]:
    text = "\n\n".join(_NO_BREAK.sub(" ", each) for each, _ in passages)
    offsets = [0, *accumulate(len(each) + 2 for each, _ in passages)]
    analysis = analyze_document(Document(text), "en", cites=False)
    tokens = np.arange(len(analysis.tokens))
    asserted, starts = assertions(analysis, tokens, tokens + 1), analysis.tokens.starts.tolist()
    found: list[list[tuple[int, Statement]]] = [[] for _ in passages]
    for start, end in zip(analysis.sentences.starts.tolist(), analysis.sentences.ends.tolist(), strict=True):
        number = bisect_right(offsets, start) - 1
        while start < end:
            cut = end if end - start <= _LONGEST else _cut(text, start)
            first, last = bisect_right(starts, start - 1), bisect_right(starts, cut - 1)
            if first < last:
                own = [each - start for each in starts[first:last]]
                section = passages[number][1]
                if found[number]:
                    section = _section_of(text[start:cut], section, found[number][-1][1].section)
                statement = Statement(text[start:cut], section, own, asserted[first:last])
                found[number].append((start - offsets[number], statement))
            start = cut
    return found


def _section_of(text: str, opened: str, last: str) -> str:
    """Of a later sentence on a line that `opened` a section. `last` is the section of the sentence before."""
    if opened == "assessment":
        return "" if _IS_DONE.search(text) else opened
    if opened == "allergies":
        is_item, is_next = bool(_ALLERGENS.fullmatch(text) and not _MOVES_ON.match(text)), last == opened
        return opened if is_item and is_next else AFTER_ALLERGIES if is_item or is_next else ""
    if opened in ("started", "stopped", "held"):
        return "" if _FINITE.search(text) else last
    if opened == "restarted" or (opened == "medications" and _IS_REMARK.fullmatch(text)):
        return ""
    if opened in ("family", "social"):
        return "" if _MOVES_ON.match(text) else last
    return opened


def _cut(text: str, start: int) -> int:
    places = (text.rfind(mark, start + _LONGEST // 2, start + _LONGEST) for mark in ";, ")
    return next((place + 1 for place in places if place > 0), start + _LONGEST)
