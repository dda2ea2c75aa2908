"""The last net: wording of an allergy that no rule has accounted for is shown all the same."""

import re
from collections.abc import Iterator

from nutgraf.clinical.drugs.cues import find_cues
from nutgraf.clinical.drugs.formulary import DOSE, DRUG_SECTIONS, SCHEDULE, Drug
from nutgraf.clinical.findings.allergies import (
    AGENT,
    EMPTY,
    OTHERS,
    REACTION,
    is_denied,
    is_hay_fever,
    is_remedy,
    is_telltale,
    may_name_a_brand,
    without_denials,
)
from nutgraf.clinical.prose.facts import Fact, content_words
from nutgraf.clinical.prose.statements import AFTER_ALLERGIES, Statement
from nutgraf.language.assertions import Assertion

_PLAIN = re.compile(
    r"\b(?:al+erg(?!ic (?:rhin|conj|asthma|bronch)|ist|ex)\w*|anaph[yi]la\w+|angio-?o?edema|adrs?\b|yellow card"
    r"|medic.?alert|red (?:wrist|arm)?band|(?<!glucose )(?<!exercise )(?<!cold )(?<!heat )intoleran\w+)"
)
# These tell of an allergy only beside a substance.
_LOOSE = re.compile(
    r"\b(?:react(?:ions?|ed|s)?\b|adverse|(?:hyper|de)sensiti\w+|re-?challeng\w+|re-?expos\w+|intolerable|ever\W*$"
    r"|(?:never|not|\w+n't) (?:\w+ ){0,3}(?:tak|hav|giv|receiv|us|prescri|tr|touch|offer|expos)\w*"
    r"[^,;]{0,40}\b(?:again|in (?:the )?future)\b|(?:not|never) (?:to |be |for )*re-?challeng"
    r"|(?:must|should|is|to) (?:never|not) (?:to )?"
    r"(?:have|receive|be (?:given|prescribed))|avoid\w*\b[^,;]{0,40}\b(?:future|life\w*|for good|permanently)"
    r"|alert (?:added|placed|on|set)|flagged|tryptase|(?:c[oa]mes? (?:up|out)|covered) in|dress\b(?= on| from| to)"
    r"|(?:needed|required|given|im) (?:im )?(?:adrenaline|epinephrine|epi)\b|(?:suit|agree with) (?:him|her))"
)
# These are seldom named for any other reason, unless they are prescribed.
_NOTORIOUS = re.compile(r"\b(?:penicillin|pcn|sul(?:f|ph)a|latex|(?:pea|tree )nuts?|shellfish|wasps?|suxamethonium)\b")
_FORESEEN = re.compile(
    r"\b(?:(?:warn|counsel|advi[sc]|educat|watch|monitor|observ|look|ask|check|screen)\w*(?: \w+){0,2}"
    r" (?:about|re|regarding|of|for|on)|risks? of|if|report any|in case of|in the event of|(?:can|may) cause"
    r"|to prevent)(?: (?!his |her |known )[\w/-]+,?){0,5} $"
)
_THEIRS = re.compile(
    rf"{OTHERS.pattern}(?:'s| (?:also |who )?(?:is|was|are|has|had|have|gets|with|died|carries)\b|\W*$| ?[-:])"
    r"(?!.*\b(?:s?he|him|patient|pt|noticed|told|said|reported|found|seen)\b)"
)
_HARMLESS = re.compile(r"tolerat|sensitive|susceptible|resistant|\bnot? |negative|butter|\bmeds\b|medications")
_ROUTINE = frozenset("status list checked check season clinic test tests testing shots symptoms".split())


def suspicions(statement: Statement, drugs: list[Drug]) -> Iterator[Fact]:
    """`uncertain` stands by itself. `suspected` needs a substance in a sentence nearby."""
    lower = without_denials(statement.lower)
    is_beside_allergies = statement.section == AFTER_ALLERGIES and (drugs or AGENT.search(lower))
    if is_beside_allergies and not _is_given(lower) and not _HARMLESS.search(lower):
        yield Fact("allergy", "", "uncertain", 0, len(lower))
        return
    for pattern in (_PLAIN, _LOOSE, REACTION, _NOTORIOUS):
        for found in pattern.finditer(lower):
            if _is_accounted_for(statement, drugs, found):
                continue
            names = [drug.name for drug in drugs if not is_remedy(lower, drug, found.start())]
            is_named = names or AGENT.search(lower) or may_name_a_brand(statement.text)
            action = "uncertain" if is_named or pattern in (_PLAIN, _NOTORIOUS) else "suspected"
            yield from (Fact("allergy", name, action, 0, len(lower)) for name in names or [""])
            return


def _is_accounted_for(statement: Statement, drugs: list[Drug], found: re.Match[str]) -> bool:
    """Only where it is plainly denied, foreseen, a relative's or being treated."""
    lower, before = found.string, found.string[: found.start()]
    if is_denied(before) or _is_foreseen(drugs, found) or _THEIRS.search(before) or statement.section == "family":
        return True
    if found.re is _PLAIN:
        is_label = (
            lower != statement.lower and not (found.start() or drugs) and re.fullmatch(r"[\w ]+:? {4,}\W*", lower)
        )
        return bool(is_label) or not content_words(lower) - EMPTY - _ROUTINE or is_hay_fever(lower, found, drugs)
    if found.re is _NOTORIOUS:
        return bool(_is_given(lower) or _HARMLESS.search(lower)) or statement.section in (*DRUG_SECTIONS, "plan")
    is_absent = statement.assertion(found.start()) == Assertion.NEGATED
    if found.re is _LOOSE:
        return is_absent and not re.match(r"never|not|\w+n't|must|should|is |to |re-?ch|ever|avoid", found[0])
    return is_absent or not is_telltale(found) or bool(re.search(r"\bfor (?:\w+ ){0,3}$", before))


def _is_foreseen(drugs: list[Drug], found: re.Match[str]) -> bool:
    """ "Warned about rash" is. "Advised re penicillin allergy" tells of one that is known."""
    warning = _FORESEEN.search(found.string, 0, found.start())
    if not warning or re.search(r"\b(?:previous|prior|last time)\b", found.string):
        return False
    is_specific = any(warning.start() < drug.start < found.start() for drug in drugs)
    return not (is_specific and (found.re is _PLAIN or warning[0].startswith("if")))


def _is_given(lower: str) -> bool:
    return any(cue.action != "off" for cue in find_cues(lower)) or bool(DOSE.search(lower) or SCHEDULE.search(lower))
