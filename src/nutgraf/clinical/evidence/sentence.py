"""Everything that one sentence says by itself."""

import re
from collections.abc import Iterator

from nutgraf.clinical.drugs.certainty import TREATMENT, ended_initials, ends_unnamed
from nutgraf.clinical.drugs.formulary import DRUG_SECTIONS, Drug
from nutgraf.clinical.drugs.names import ALL, UNNAMED
from nutgraf.clinical.drugs.orders import ENDINGS, Orders
from nutgraf.clinical.findings.alerts import alert_facts
from nutgraf.clinical.findings.allergies import allergy_facts
from nutgraf.clinical.findings.narrative import finding_facts
from nutgraf.clinical.findings.side_effects import side_effects
from nutgraf.clinical.findings.suspicions import suspicions
from nutgraf.clinical.prose.facts import Fact, trimmed
from nutgraf.clinical.prose.sections import LISTS
from nutgraf.clinical.prose.statements import Statement

NO_ORDERS = ("allergies", "family", "social")  # sections
NOT_IN_A_TITLE = ("problem", "event", "follow-up")
_TITLE = re.compile(
    r"\b(?:(?<!admission )note|clinic|cent(?:er|re)|institute|associates|partners|group|specialists|department|unit"
    r"|services?|program(?:me)?|progress|follow-up|consult\w*|review|visit)\b",
    re.IGNORECASE,
)
_ENUMERATION = 3  # A sentence that tells of so many drugs being taken may tell of them all.
_SMALL_WORD = re.compile(r"\b(?!of|and|for|the|up)[a-z]{2}")
_THE_TREATMENT = re.compile(rf"\b(?:to|from|with|after|on) (?:the|his|her) (?:\w+ )?{TREATMENT.pattern}")
_OTHERS_TOO = re.compile(r"\b(?:stop\w*|off|discontinu\w+|ceas\w+)(?: \w+ and)? (?:all but|the other|the rest)\b")
_NO_OTHERS = re.compile(
    r"\bonly (?:\w+ )?(?:med|drug|tablet)|^(?:now |s?he is )?(?:continue|takes|taking|on)\b[^;]* only\W*$"
    r"|\bonly (?:takes|taking|on)\b|\bnothing else\b|\bno other (?:regular )?med|\bmonotherapy\b"
    r"|^(?:his|her) (?:current )?(?:tablets|medications|medicines) are\b"
)


def facts_in(statement: Statement, drugs: list[Drug], after_drug: bool) -> list[Fact]:
    allergies = list(allergy_facts(statement, drugs, after_drug))
    for net in (side_effects, suspicions):
        if statement.section != "allergies" and all(each.action in ("sign", "none") for each in allergies):
            allergies += net(statement, drugs)
    findings = [
        each for each in finding_facts(statement, drugs) if each.kind not in NOT_IN_A_TITLE or not _is_title(statement)
    ]
    return [*allergies, *alert_facts(statement), *_orders(statement, drugs, allergies), *findings]


def _orders(statement: Statement, drugs: list[Drug], allergies: list[Fact]) -> list[Fact]:
    allergens = {fact.subject for fact in allergies if fact.action not in ("side effect", "uncertain")}
    orders = [
        fact
        for fact in Orders(statement, drugs).facts()
        # A drug that is named as an allergen is not thereby taken.
        if fact.action in (*ENDINGS, "doubt")
        or not (fact.subject in allergens - {""} or statement.section == "allergies")
    ]
    blamed = {fact.subject for fact in allergies if fact.action != "uncertain"}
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
    taken = {fact.subject for fact in orders if fact.action == "take"}
    is_whole = len(taken) >= _ENUMERATION and statement.section not in DRUG_SECTIONS
    if is_whole or (taken and _NO_OTHERS.search(statement.lower)) or _OTHERS_TOO.search(statement.lower):
        orders.append(Fact("medication", ALL, "unclear", 0, len(statement.lower)))
    return orders if statement.section in NO_ORDERS else [*orders, *_unnamed(statement, drugs, orders, allergies)]


def _unnamed(statement: Statement, drugs: list[Drug], orders: list[Fact], allergies: list[Fact]) -> Iterator[Fact]:
    """The doubts that a sentence casts on drugs that it does not name."""
    lower = statement.lower
    # "Allergic to the new tablets", which an earlier note may name.
    is_blamed = any(fact[1:3] == ("", "active") for fact in allergies) and _THE_TREATMENT.search(lower)
    if is_blamed or (not drugs and ends_unnamed(lower)):
        yield Fact("medication", UNNAMED, "doubt", 0, len(lower))
    elif drugs and not any(fact.action in (*ENDINGS, "doubt", "plan") for fact in orders if fact.subject):
        for start, end in statement.pieces:  # "Eye drops stopped, continue aspirin"
            if not any(start <= drug.start < end for drug in drugs) and ends_unnamed(lower[start:end]):
                yield Fact("medication", UNNAMED, "doubt", *trimmed(lower, start, end))
    for word in ended_initials(statement.text):
        if not any(word in lower[drug.start : drug.end] for drug in drugs):
            yield Fact("medication", UNNAMED, "doubt", 0, len(lower), word)


def _is_title(statement: Statement) -> bool:
    """As "Valley Transplant Clinic" is, which tells of no transplant."""
    text = statement.text
    is_capitalized = not _SMALL_WORD.search(text.partition(": ")[2] or text) and not text.endswith(".")
    return is_capitalized and statement.section not in LISTS and bool(_TITLE.search(text))
