"""The results, follow-ups, events and problems that a statement holds."""

import re
from collections.abc import Iterator

from nutgraf.clinical.drugs.formulary import Drug
from nutgraf.clinical.findings.follow_ups import follow_up_facts
from nutgraf.clinical.findings.problems import LIST_END, is_a_relatives, listed_problems, problem_facts
from nutgraf.clinical.findings.results import INTENDED, result_facts
from nutgraf.clinical.prose.facts import Fact, content_words, trimmed
from nutgraf.clinical.prose.statements import Statement
from nutgraf.clinical.prose.terms import (
    EVENT,
)
from nutgraf.language.assertions import Assertion

_STRENGTH = re.compile(r"\d ?(?:m?g|i?u)/ml")  # of a drug, whose level in blood has smaller units


def finding_facts(statement: Statement, drugs: list[Drug]) -> Iterator[Fact]:
    if statement.section in ("family", "allergies", "alerts") or statement.lower.endswith(":"):
        return
    lower = statement.lower
    names = {drug.start for drug in drugs}
    for result in result_facts(statement):
        if not (result.start in names and _STRENGTH.search(lower, result.start, result.end)):
            yield result
    listed = list(listed_problems(statement))
    for piece in statement.pieces:
        follow_ups = list(follow_up_facts(statement, piece))
        yield from follow_ups
        event = EVENT.search(lower, *piece)
        if (
            not follow_ups
            and (event or (statement.section == "procedures" and not LIST_END.search(lower)))
            and content_words(lower[slice(*piece)]) - {"none", "nil"}
        ):
            place = event.start() if event else piece.start
            is_real = statement.assertion(place) in (Assertion.AFFIRMED, Assertion.HISTORICAL)
            if (
                is_real
                and not is_a_relatives(lower, place)
                and not INTENDED.search(lower[piece.start : place])
                and not lower.endswith("since the ", 0, place)
                and not re.search(r"\b(?:planned|next|declined|deferred|cancell?ed)\b", lower[place : piece.end])
                and not re.search(r"\b(?:against|declined|refused|bridge to) (?:\w+ )?$", lower[:place])
            ):
                item = next((each for each in listed if each.start <= place < each.end), piece)
                yield Fact("event", "", "past", *trimmed(lower, *item))
    yield from problem_facts(statement, drugs, listed)
