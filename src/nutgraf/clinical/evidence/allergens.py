"""A reaction is quoted with as much of its note as it takes to name what may have caused it."""

import re
from bisect import bisect_right
from typing import NamedTuple

from nutgraf.clinical.drugs.formulary import DRUG_SECTIONS, Drug
from nutgraf.clinical.evidence.context import Found
from nutgraf.clinical.findings.allergies import is_remedy, may_name_a_brand, names_an_agent, unlisted_causes
from nutgraf.clinical.prose.statements import Placed

_NAMES_ITS_CAUSE = re.compile(
    r"\b(?:allerg|anaphyla|intoleran|react|sensitiv)\w*(?: (?:to|of|with|after|includes?) |: ?)"
    r"(?!it\b|th(?:is|at|em|ese|e (?:drug|tablet|medic|infusion|injection|antibiotic|first|second))|[\w ]*list)"
    r"|\b(?!(?:an|as|to|the|his|her|drug|true|new|this|under|and|possible|likely|severe)\b)[a-z]+"
    r"[ -](?:allerg(?:y|ic(?! reaction))|intoleran)|\b(?:eat\w*|ate|stung)\b"
)
# The sentences in which a cause is looked for, as steps from the reaction.
_FOR_A_SUSPICION, _FOR_A_REACTION = (-1, -2, 1), (-1, -2, -3, 1, -4, -5, 2, 3, 4)


def with_allergens(found: list[Found], statements: list[Placed], drugs: list[list[Drug]]) -> list[Found]:
    """Of one note, with the drugs of each statement. A suspicion that has no substance near it is dropped."""
    told = [each for each in found if each.fact.kind == "allergy" and each.fact.action != "none"]
    if not told:
        return found
    note = _Note(statements, drugs)
    vague = {each for each in told if note.lacks_cause(each)}
    explained = {each.start for each in told if each not in vague}
    completed = (note.completed(each, explained) if each in vague else each for each in found)
    return [each for each in completed if each]


class _Note(NamedTuple):
    statements: list[Placed]
    drugs: list[list[Drug]]

    def lacks_cause(self, found: Found) -> bool:
        if found.fact.subject or found.section == "allergies":
            return False
        placed = self.statements[self._number(found)]
        lower = placed.statement.lower
        is_named = _names_substance(placed, []) or unlisted_causes(lower) or _NAMES_ITS_CAUSE.search(lower)
        return found.fact.action == "suspected" or not (is_named or may_name_a_brand(placed.statement.text))

    def completed(self, found: Found, explained: set[int]) -> Found | None:
        """`explained` holds the starts of the statements that are shown with their causes."""
        fact, number = found.fact, self._number(found)
        is_suspicion = fact.action == "suspected"
        steps = _FOR_A_SUSPICION if is_suspicion else _FOR_A_REACTION
        near = {n: self.statements[n] for step in steps if 0 <= (n := number + step) < len(self.statements)}
        if fact.action == "uncertain" and any(each.start in explained for each in near.values()):
            return found
        named = (
            each
            for n, each in near.items()
            if each.start in explained or _names_substance(each, self.drugs[n], n > number)
        )
        other = next(named, None)
        if (is_suspicion and not other) or (other and other.start in explained):
            return None if is_suspicion else found
        # The cause may be on no list, and then the sentence before is the best guess. The first is a header.
        other = other or self.statements[number - (number > 1)]
        offset = other.start - found.start
        start, end = min(fact.start, offset), max(fact.end, offset + len(other.statement.text))
        action = "uncertain" if is_suspicion else fact.action
        return found._replace(fact=fact._replace(action=action, start=start, end=end))

    def _number(self, found: Found) -> int:
        return bisect_right(self.statements, found.start, key=lambda each: each.start) - 1


def _names_substance(placed: Placed, drugs: list[Drug], is_after: bool = False) -> bool:
    """Not a remedy, nor an item of a drug list."""
    statement = placed.statement
    if statement.section in DRUG_SECTIONS:
        return False
    lower = statement.lower
    is_drug = any(not is_remedy(lower, drug, 0 if is_after else len(lower)) for drug in drugs)
    return is_drug or names_an_agent(lower)
