"""Alerts, and a recorded death."""

import re
from collections.abc import Iterator

from nutgraf.clinical.findings.allergies import EMPTY, OTHERS
from nutgraf.clinical.prose.facts import Fact, content_words
from nutgraf.clinical.prose.statements import Statement
from nutgraf.language.assertions import Assertion
from nutgraf.language.triggers import RELATIVES

_ALERT = re.compile(
    r"\b(?:dnr|dni|dnar|dnacpr|do not (?:attempt )?(?:resuscitat\w+|intubate)|not for (?:cpr|resus\w*)"
    r"|full code|polst"
    r"|respect form|advance (?:directive|decision)|comfort (?:care|measures)|mrsa|vre|cpe|esbl"
    r"|difficult (?:airway|intubation)"
    r"|malignant hyperthermia|g6pd|jehovah|(?:high )?falls? risk|safeguarding|pacemaker|icd in situ"
    r"|aspleni\w+|long qt|alert(?=:| -|!)"
    r"|steroid.dependent|suicid\w+|contraindicated|(?:weeks|currently|is|now) pregnant|heparin.induced"
    r"|never (?:have|take) \w+ again|no (?:more )?\w+ (?:ever|under any circumstances)|alert added"
    r"|(?:never|do not|must not|should not|not to) (?:be (?:given|prescribed|re-?challenged)|give"
    r"|prescribe|receive|re-?challenge))\b"
)
_SCREENED_CLEAR = re.compile(
    r"(?: (?:nares|nasal|swabs?|screen|pcr|is|was))*:? (?:neg(?:ative)?|normal|not detected)\W*(?:$|[-,;>]|so\b)"
)
_DEATH = re.compile(
    r"\b(?:died|deceased|passed away|(?:patient|pt|he|she) expired|(?:pronounced|found|declared) dead|rip"
    r"|(?:time|date|cause|verification|certification) of death|death (?:was )?(?:verified|certified"
    r"|confirmed|pronounced))\b"
)


def alert_facts(statement: Statement) -> Iterator[Fact]:
    lower = statement.lower
    if statement.section == "alerts" and content_words(lower) - EMPTY:
        yield Fact("alert", "", "active", 0, len(lower))
    elif (found := _ALERT.search(lower)) and not _SCREENED_CLEAR.match(lower, found.end()):
        is_order = re.match("d[no]|no|never|must|should|alert added", found[0])
        if (
            statement.assertion(found.start() if is_order else found.end() - 1)
            in (Assertion.AFFIRMED, Assertion.HISTORICAL)
            or is_order
        ):
            yield Fact("alert", "", "active", 0, len(lower))
    if (found := _DEATH.search(lower)) and statement.section not in ("family", "social"):
        is_stated = statement.assertion(found.start()) in (Assertion.AFFIRMED, Assertion.HISTORICAL)
        before = lower[: found.start()]
        is_named = re.search(
            r"\b(?:patient|pt|mrs?\.? \w+|ms\.? \w+) (?:has |had |sadly |\w+ly )*$", before
        ) or re.match("time|verif|certif|death", found[0])
        is_other = (
            OTHERS.search(before)
            or re.search(r"\b(?:nearly|almost|who|have) $", before)
            or re.match(r" (?:\w+ )?(?:donor|" + RELATIVES + ")", lower[found.end() :])
        )
        if is_stated and (is_named or not is_other) and not (" of death" in found[0] and OTHERS.search(before)):
            yield Fact("death", "", "recorded" if is_named else "implied", 0, len(lower))
