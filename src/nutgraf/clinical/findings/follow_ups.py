"""What is asked for or still awaited."""

import re
from collections.abc import Iterator

from nutgraf.clinical.dates import days_in
from nutgraf.clinical.findings.results import RESULT, UNDONE, name_of_test
from nutgraf.clinical.prose.facts import Fact, content_words, trimmed
from nutgraf.clinical.prose.statements import Statement
from nutgraf.clinical.prose.terms import (
    ANALYTE,
    EVENT,
    FOLLOW_UP,
    SERVICE,
    TEST,
)
from nutgraf.document import Span

_AWAITED = re.compile(
    r" ?(?!.*\b(?:refills?|scripts?|prescriptions?|rx|meds?|as|no|not|none|nothing|s?he|patient|pt)\b)"
    r"(?:[\w/-]+ ){1,4}(?:pending|awaited|requested|ordered|outstanding)\W*"
)
_INTERVAL = re.compile(r"(?<=mg )(?:\w+ )?every \w+ \w+")  # of a dose
_LEVEL = re.compile(r"\b[a-z]{6,} level\b")


def follow_up_facts(statement: Statement, piece: Span) -> Iterator[Fact]:
    lower = statement.lower
    text = lower[slice(*piece)]
    cue = FOLLOW_UP.search(text)
    if not cue and (statement.section != "follow-up" or piece.start or not content_words(text) - {"none", "nil"}):
        return
    things = [found for pattern in (TEST, ANALYTE, SERVICE, _LEVEL) for found in pattern.finditer(text)]
    word, days = cue[0] if cue else "", days_in(_INTERVAL.sub("", text))
    if not things and re.match(
        r" ?(?:repeat|re-?check) (?:it )?(?:in|at|after) ", text
    ):  # "CT shows X; repeat in a year"
        things = [*TEST.finditer(lower, 0, piece.start)][-1:]
    is_vague = re.match(r"check|order|request|due|repeat|pending|await|schedul|book|arrange|surveil|not|outst", word)
    is_over = re.search(
        r"\b(?:show\w+|reveal\w+|normal|was|stable|unchanged|here for|presents|seen for|thank)\b", text
    ) or RESULT.search(text)
    is_unneeded = re.search(r"\bno (?:\w+ ){0,3}$|not (?:need|require)", text[: cue.start()] if cue else "") or (
        re.search(r"not (?:needed|required)|\b(?:if|prn|as needed)\b", text) and days is None
    )
    is_conditional = re.match(r"\s*if\b", lower)
    is_unknown = is_vague and not things and days is None and not EVENT.search(text)
    if (
        (is_unknown and not _AWAITED.fullmatch(text))
        or (is_over and not UNDONE.search(text) and days is None)
        or is_unneeded
        or is_conditional
    ):
        return
    if re.match(r"f/u|follow", word) and not things and days is None and not re.search(r"with|\d", text):
        return
    fallback = (
        "visit"
        if not is_vague and not word.startswith(("refer", "2ww", "listed"))
        else " ".join(sorted(content_words(text)))
    )
    for subject in dict.fromkeys(map(name_of_test, things)) or [fallback]:
        yield Fact("follow-up", subject, "awaited" if is_unknown else "open", *trimmed(lower, *piece), days=days)
