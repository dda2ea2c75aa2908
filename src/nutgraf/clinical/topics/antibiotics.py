"""An antibiotic with no length and no end. Silence alone does not make it a finished course."""

import re

from nutgraf.clinical.dates import days_between
from nutgraf.clinical.drugs.formulary import classes_of
from nutgraf.clinical.evidence.runs import Run
from nutgraf.clinical.prose.terms import ACUTE, CONDITION
from nutgraf.clinical.topics.drug_state import DrugState

_USUAL_COURSE = 42  # days
_NEAR = 300  # characters within which an illness may be the reason for a drug
LONG_TERM = re.compile(r"(?:prophyla|long.term|lifelong|indefinite|suppress|maintenance)", re.IGNORECASE)
_LABEL = re.compile(rf"{LONG_TERM.pattern}[\w ]*:(?:[^.\n]|\.\d)*$")
_AS_PREVENTION = re.compile(
    r"(?<!twice )(?<!times )\b(?:daily|od|qd|once|nocte|nightly|at night|qhs|mane|mwf|mon\w*|weekly|(?:a|per) week)\b"
)


def lapsed_status(drug: DrugState, seen: Run, last_date: str | None) -> str:
    """Empty unless the drug is an antibiotic that may have run out since it was last `seen`."""
    if "antibiotic" not in (drug.name, *classes_of(drug.name)):
        return ""
    lead = drug.lead or seen
    is_long_term = LONG_TERM.search(lead.text) or _LABEL.search(_around(lead, 0))
    if is_long_term or days_between(seen.last_date, last_date) <= _USUAL_COURSE:
        return ""
    is_acute = any(each[0] in ACUTE for each in CONDITION.finditer(_around(lead, _NEAR)))
    is_kept_up = _AS_PREVENTION.search(lead.text.lower()) or days_between(lead.date, seen.last_date) > _USUAL_COURSE
    return "course" if drug.name == "antibiotic" or (is_acute and not is_kept_up) else "unconfirmed"


def _around(run: Run, after: int) -> str:
    note = run.note
    return note.text[max(run.start - _NEAR, note.start) : min(run.start + after, note.end)].lower()
