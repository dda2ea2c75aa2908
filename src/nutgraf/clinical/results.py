"""Results, and the follow-ups that wait for one."""

import re
from collections.abc import Iterator

from nutgraf.clinical.dates import days_in
from nutgraf.clinical.facts import Fact, content_words, trimmed
from nutgraf.clinical.statements import Statement
from nutgraf.clinical.terms import (
    ANALYTE,
    ANALYTES,
    EVENT,
    SERVICE,
    TEST,
    TESTS,
    canonical,
)
from nutgraf.document import Span
from nutgraf.language.assertions import Assertion

_UNIT = r"(?:%|(?:[mµμunpk]?(?:g|mol|eq|iu|u)|ml|x ?10\S{1,3}|cells|copies)/[\w/.²]*\w|mm ?hg|kg|lbs?)"
_VALUE = (
    r"(?P<value>[<>]?\d+(?:[.,]\d+)?(?:/\d{2,3}(?!/))?)(?: ?(?:-+>|→"
    rf"|to) ?(?P<then>\d+(?:\.\d+)?))?(?!\d|[./-]\d)(?: ?{_UNIT})?"
)
_LINK = (
    r"(?:[ :=|(]|- |\b(?:was|is|of|now|today|level|levels|at|to|up|down|rose|fell|has|risen|fallen"
    r"|improved|stable|came back|remains|dropped|increased|decreased|from \d[\d.]*)\b)*+"
)
RESULT = re.compile(
    rf"(?P<name>{ANALYTE.pattern}|\b[a-z]+ level|\b[a-z][\w-]+(?=[ :]+[\d.]+ ?[mµμunp]?(?:g|mol|iu"
    rf"|u)/[dm]?l\b)){_LINK}{_VALUE}(?! ?(?:mg|mcg|meq|g|units|unt|days?|weeks?|months?|years?|times|x)\b)"
)
FOLLOW_UP = re.compile(
    r"\b(?:follow[ -]?up (?:in|with|on|at|after|\d|ct|mri|scan|appoint)|f/u|fu (?:in|\d)|(?:review|r/v|rv"
    r"|see (?:her|him|again)|return|rtc|see)(?: \w+){0,3} (?:in )?(?:\d|one|two|three|four|six|a (?:week"
    r"|month|year))"
    r"|re-?check(?!ed)|repeat(?! presc| med)|refer(?:ral|red)?\b|due(?! to)|overdue|pending|await\w*"
    r"|outstanding|scheduled?|book(?:ed)?|arranged?|order(?:ed)?"
    r"|request(?:ed)?|listed for|not (?:yet )?(?:been )?(?:done|performed|booked|scheduled|attended)"
    r"|needs? (?:an? )?(?=\w+(?:scopy|gram)|ct|mri|echo)|check(?= )|will (?:obtain|get)|surveillance|2ww)"
)
_UNDONE = re.compile(r"\b(?:not|never|overdue|pending|await\w*|outstanding|missed|dna|still|yet)\b")
_DONE = re.compile(
    r"\b(?:show\w*|reveal\w*|demonstrat\w+|confirm\w+|found|normal|clear|negative|positive|done|performed"
    r"|completed|unremarkable|stable|unchanged|seen|saw|attended|benign|had|underwent|no longer needed)\b|:"
)
INTENDED = re.compile(
    r"\b(?:will|plan\w*|consider\w*|schedul\w+|await\w*|listed|recommend\w*|discuss\w+|declin\w+|candidate"
    r"|may|might|need\w*|refer\w*|book\w*|upcoming|before|prior to|pre-op|option|offered"
    r"|for (?:an? )?(?:\w+ )?$)"
)
_AWAITED = re.compile(
    r" ?(?!.*\b(?:refills?|scripts?|prescriptions?|rx|meds?|as|no|not|none|nothing|s?he|patient|pt)\b)"
    r"(?:[\w/-]+ ){1,4}(?:pending|awaited|requested|ordered|outstanding)\W*"
)
_LEVEL = re.compile(r"\b[a-z]{6,} level\b")


def result_facts(statement: Statement) -> Iterator[Fact]:
    lower = statement.lower
    for found in RESULT.finditer(lower):
        before = lower[statement.piece_at(found.start()).start : found.start()]
        is_aim = re.search(
            r"\b(?:target|goal|aim\w*|keep|until|if|when|once|baseline|vitamin|vit)\b", before
        ) or re.match(r" ?(?:-\d|target|goal)", lower[found.end() :])
        if (
            not is_aim
            and not re.fullmatch(r"(?:19|20)\d\d", found[0][-4:])
            and statement.assertion(found.start()) != Assertion.FAMILY
        ):
            value = found["then"] or found["value"]
            if "/" in value and not found["name"].startswith("b"):  # "HbA1c 3/12" is in three months
                continue
            yield Fact("result", canonical(found["name"], ANALYTES), "latest", *found.span(), value)
    test = TEST.search(lower) or SERVICE.search(lower)
    if test and (done := _DONE.search(lower, *statement.piece_at(test.start()))) and not RESULT.search(lower):
        piece = statement.piece_at(test.start())
        is_intended = _UNDONE.search(lower, piece.start, done.start()) or INTENDED.search(
            lower, piece.start, done.start()
        )
        if (
            not is_intended
            and statement.assertion(test.start()) in (Assertion.AFFIRMED, Assertion.NEGATED)
            and not re.search(r"\bto $", lower[: done.start()])
        ):
            later = next(
                (each.start for each in statement.pieces if each > piece and FOLLOW_UP.search(lower, *each)),
                len(lower),
            )
            action = "report" if test.re is TEST else "seen"
            yield Fact("result", _awaited(test), action, *trimmed(lower, piece.start, later))


def _awaited(found: re.Match[str]) -> str:
    return found[1] or found[2] if found.re is SERVICE else canonical(found[0], TESTS | ANALYTES)


def follow_up_facts(statement: Statement, piece: Span) -> Iterator[Fact]:
    lower = statement.lower
    text = lower[slice(*piece)]
    cue = FOLLOW_UP.search(text)
    if not cue and (statement.section != "follow-up" or piece.start or not content_words(text) - {"none", "nil"}):
        return
    things = [found for pattern in (TEST, ANALYTE, SERVICE, _LEVEL) for found in pattern.finditer(text)]
    word = cue[0] if cue else ""
    is_vague = re.match(r"check|order|request|due|repeat|pending|await|schedul|book|arrange|surveil|not|outst", word)
    is_over = re.search(
        r"\b(?:show\w+|reveal\w+|normal|was|stable|unchanged|here for|presents|seen for|thank)\b", text
    ) or RESULT.search(text)
    is_unneeded = re.search(r"\bno (?:\w+ ){0,3}$|not (?:need|require)", text[: cue.start()] if cue else "") or (
        re.search(r"not (?:needed|required)|\b(?:if|prn|as needed)\b", text) and days_in(text) is None
    )
    is_conditional = re.match(r"\s*if\b", lower)
    is_unknown = is_vague and not things and days_in(text) is None and not EVENT.search(text)
    if (
        (is_unknown and not _AWAITED.fullmatch(text))
        or (is_over and not _UNDONE.search(text) and days_in(text) is None)
        or is_unneeded
        or is_conditional
    ):
        return
    if re.match(r"f/u|follow", word) and not things and days_in(text) is None and not re.search(r"with|\d", text):
        return
    fallback = (
        "visit"
        if not is_vague and not word.startswith(("refer", "2ww", "listed"))
        else " ".join(sorted(content_words(text)))
    )
    for subject in dict.fromkeys(map(_awaited, things)) or [fallback]:
        yield Fact(
            "follow-up", subject, "awaited" if is_unknown else "open", *trimmed(lower, *piece), days=days_in(text)
        )
