"""A reaction is quoted with as much of its note as it takes to name what may have caused it."""

import re
from bisect import bisect_right

from nutgraf.clinical.drugs.formulary import DRUG_SECTIONS, Drug
from nutgraf.clinical.evidence.context import Found
from nutgraf.clinical.findings.allergies import AGENT, is_remedy, unlisted_causes
from nutgraf.clinical.prose.statements import Placed

_NAMES_ITS_CAUSE = re.compile(
    r"\b(?:allerg|anaphyla|intoleran|react|sensitiv)\w*(?: (?:to|of|with|after|includes?) |: ?)"
    r"(?!it\b|th(?:is|at|em|ese|e (?:drug|tablet|medic|infusion|injection|antibiotic|first|second))|[\w ]*list)"
    r"|\b(?!(?:an|as|to|the|his|her|drug|true|new|this|under|and|possible|likely|severe)\b)[a-z]+"
    r"[ -](?:allerg(?:y|ic(?! reaction))|intoleran)|\b(?:eat\w*|ate|stung)\b"
)
# The sentences in which a cause is looked for, as steps from the reaction.
_FOR_A_SUSPICION, _FOR_A_REACTION = (-1, -2, 1), (-1, -2, -3, 1, -4, -5, 2)


def with_allergens(found: list[Found], statements: list[Placed], drugs: list[list[Drug]]) -> list[Found]:
    """Of one note, with the drugs of each statement. A suspicion that has no substance near it is dropped."""
    completed = (_completed(each, statements, drugs) if _lacks_cause(each) else each for each in found)
    kept = [each for each in completed if each]
    reactions = [each for each in kept if each.fact.kind == "allergy" and each.fact.action in ("active", "side effect")]
    return [each for each in kept if not (_is_doubtful(each) and any(_overlap(each, other) for other in reactions))]


def _lacks_cause(found: Found) -> bool:
    fact = found.fact
    return fact.kind == "allergy" and fact.action != "none" and not fact.subject and found.section != "allergies"


def _is_doubtful(found: Found) -> bool:
    return found.fact.kind == "allergy" and found.fact.action == "uncertain"


def _overlap(*pair: Found) -> bool:
    return max(each.start + each.fact.start for each in pair) < min(each.start + each.fact.end for each in pair)


def _completed(found: Found, statements: list[Placed], drugs: list[list[Drug]]) -> Found | None:
    fact = found.fact
    number = bisect_right(statements, found.start, key=lambda each: each.start) - 1
    lower, is_suspicion = statements[number].statement.lower, fact.action == "suspected"
    is_named = _names_substance(statements[number], []) or unlisted_causes(lower) or _NAMES_ITS_CAUSE.search(lower)
    if is_named and not is_suspicion:
        return found
    near = [number + step for step in (_FOR_A_SUSPICION if is_suspicion else _FOR_A_REACTION)]
    named = [n for n in near if 0 <= n < len(statements) and _names_substance(statements[n], drugs[n], n > number)]
    if is_suspicion and not named:
        return None
    # The cause may be on no list, and then the sentence before is the best guess.
    other = statements[named[0] if named else max(number - 1, 0)]
    offset = other.start - found.start
    start, end = min(fact.start, offset), max(fact.end, offset + len(other.statement.text))
    return found._replace(fact=fact._replace(action="uncertain" if is_suspicion else fact.action, start=start, end=end))


def _names_substance(placed: Placed, drugs: list[Drug], is_after: bool = False) -> bool:
    """Not a remedy, nor an item of a drug list."""
    statement = placed.statement
    if statement.section in DRUG_SECTIONS:
        return False
    lower = statement.lower
    is_drug = any(not is_remedy(lower, drug, 0 if is_after else len(lower)) for drug in drugs)
    return is_drug or bool(AGENT.search(lower.replace("infusion", "")))
