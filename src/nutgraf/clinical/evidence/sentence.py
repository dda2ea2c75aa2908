"""Everything that one sentence says by itself."""

import re

from nutgraf.clinical.drugs.formulary import DRUG_SECTIONS, Drug
from nutgraf.clinical.drugs.names import ALL
from nutgraf.clinical.drugs.orders import ENDINGS, Orders
from nutgraf.clinical.findings.alerts import alert_facts
from nutgraf.clinical.findings.allergies import allergy_facts
from nutgraf.clinical.findings.narrative import finding_facts
from nutgraf.clinical.findings.side_effects import side_effects
from nutgraf.clinical.prose.facts import Fact
from nutgraf.clinical.prose.statements import Statement

_NO_OTHERS = re.compile(
    r"\bonly (?:\w+ )?(?:med|drug|tablet)|^(?:now |s?he is )?(?:continue|takes|taking|on)\b[^;]* only\W*$"
    r"|\bonly (?:takes|taking|on)\b|\bnothing else\b|\bno other (?:regular )?med|\bmonotherapy\b"
)


def facts_in(statement: Statement, drugs: list[Drug], after_drug: bool) -> list[Fact]:
    allergies = list(allergy_facts(statement, drugs, after_drug))
    allergies = (
        allergies if any(each.action != "sign" for each in allergies) else [*allergies, *side_effects(statement, drugs)]
    )
    allergens = {fact.subject for fact in allergies if fact.action != "side effect"}
    orders = [
        fact
        for fact in Orders(statement, drugs).facts()
        # A drug that is named as an allergen is not thereby taken.
        if fact.action in (*ENDINGS, "doubt")
        or not (fact.subject in allergens - {""} or statement.section == "allergies")
    ]
    blamed = {fact.subject for fact in allergies}
    orders = [
        fact._replace(action="mention")
        if fact.subject in blamed
        and fact.action == "take"
        and not fact.value
        and statement.section not in DRUG_SECTIONS
        and " on " not in statement.lower
        else fact
        for fact in orders
    ]
    if statement.section == "medications" and re.fullmatch(r"(?:none|nil)(?: regular| currently)?\W*", statement.lower):
        orders.append(Fact("medication", ALL, "off", 0, len(statement.lower)))
    # A drug that did harm may have been dropped without a word.
    unsettled = {each.subject for each in allergies if each.action == "side effect"} - {
        each.subject for each in orders if each.action not in ("mention", "aside")
    }
    orders += [Fact("medication", name, "unclear", 0, len(statement.lower)) for name in sorted(unsettled) if name]
    if any(fact.action == "take" for fact in orders) and _NO_OTHERS.search(statement.lower):
        orders.append(Fact("medication", ALL, "unclear", 0, len(statement.lower)))
    return [*allergies, *alert_facts(statement), *orders, *finding_facts(statement, drugs)]
