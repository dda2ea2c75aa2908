"""Measured values, and the reports of tests."""

import re
from collections.abc import Iterator

from nutgraf.clinical.prose.facts import Fact, trimmed
from nutgraf.clinical.prose.statements import Statement
from nutgraf.clinical.prose.terms import (
    ANALYTE,
    ANALYTES,
    FOLLOW_UP,
    SERVICE,
    TEST,
    TESTS,
    canonical,
)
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
UNDONE = re.compile(r"\b(?:not|never|overdue|pending|await\w*|outstanding|missed|dna|still|yet)\b")
_DONE = re.compile(
    r"\b(?:show\w*|reveal\w*|demonstrat\w+|confirm\w+|found|normal|clear|negative|positive|done|performed"
    r"|completed|unremarkable|stable|unchanged|seen|saw|attended|benign|reassuring"
    r"|satisfactory|had|underwent|no longer needed)\b|:"
)
INTENDED = re.compile(
    r"\b(?:will|plan\w*|consider\w*|schedul\w+|await\w*|listed|recommend\w*|discuss\w+|declin\w+|candidate"
    r"|may|might|need\w*|refer\w*|book\w*|upcoming|before|prior to|pre-op|option|offered"
    r"|for (?:an? )?(?:\w+ )?$)"
)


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
        is_intended = UNDONE.search(lower, piece.start, done.start()) or INTENDED.search(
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
            yield Fact("result", name_of_test(test), action, *trimmed(lower, piece.start, later))


def name_of_test(found: re.Match[str]) -> str:
    return found[1] or found[2] if found.re is SERVICE else canonical(found[0], TESTS | ANALYTES)
