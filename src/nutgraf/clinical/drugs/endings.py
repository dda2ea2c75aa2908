"""A word of ending may be about less than its drug. Then the drug is in doubt, and is not called stopped."""

import re

from nutgraf.clinical.dates import DURATION
from nutgraf.clinical.drugs.cues import Cue
from nutgraf.clinical.drugs.formulary import Drug
from nutgraf.clinical.drugs.names import CLASS_NAMES

# A clause also ends where its reason begins.
_CLAUSE_END = re.compile(
    r"[,;:(]|\s-\s|\b(?:and|so(?! far)|but|because|due|as(?! stop| discont)|after|since|until|when"
    rf"|following|owing|in view|for(?! {DURATION}))\b"
)
# What the drug's name only describes: "the warfarin review was cancelled".
_OTHER_THING = re.compile(
    r" (?:dose )?(?:levels?|education|teaching|counsell?ing|agreement|consent|review|monitoring|referral|appointment"
    r"|(?:prior )?auth\w*|brand|prescribing|(?:up-?)?titration|loading|increases?|reductions?)\b"
)
_ONE_CYCLE = re.compile(r"\bcycle \d+\b(?! of \d|/)")
# "100 mg was stopped; now on 200 mg" names no other drug.
_NEW_DOSE = re.compile(r"[,;] now (?:on |taking |takes )?\d[\d.]* ?(?:mg|mcg|units)\W*$")
_WEAN = re.compile(r" (?:taper|wean)\b")
_LESS_THAN_ALL = re.compile(
    # one dose
    r"\b(?:lunchtime|midday|afternoon|tonight's|today's|(?:morning|evening|one|single|next) dose)\b"
    # an interruption that is over, or a course that is not
    r"|\b(?:briefly|occasionally|sometimes|twice(?! (?:a|per|daily|weekly))|overnight|so far|long enough)\b"
    rf"|\br[au]n out [\w ]*for {DURATION}|\blast dose[\w ]*(?:this morning|last night|hours ago|at \d\d?:?\d\d)"
    rf"|\b(?:(?:was|were) (?:off|held|withheld|paused|suspended)|interrupted) +for {DURATION}"
    # a slip
    r"|\b(?:in error|by mistake|accidentally|wrongly|inadvertently|omitted from [\w ]*(?:list|chart|summary|letter))\b"
    # an idea
    r"|\b(?:attempts?|dangers?|abrupt|sudden|goal is)\b|^ *stopping [\w ]*\b(?:would|can|could|may|might)\b"
)
# "Do not take it with alcohol" and "did not take it today" leave it in use.
_OCCASION = re.compile(
    r"\b(?:(?<!from )today|this morning|yet|with (?:alcohol|food|milk|grapefruit)|within|before \w+ing|on an empty)\b"
)
_AT_A_DOSE = re.compile(
    r"(?: +(?:the|his|her|dose))* +(?:at|to) (?:the )?(?:[1-9][\d.]* ?(?:mg|mcg|g|units)|current|same)\b"
)
_ROUTE = re.compile(r"\b(?:topical|nasal|intranasal|vaginal|rectal|eye|ear|drops|gel|cream|ointment|spray|iv)\b")


def is_partial(lower: str, masked: str, cue: Cue, drugs: list[Drug]) -> bool:
    """In `masked` the names of drugs are blank."""
    start = max((each.end() for each in _CLAUSE_END.finditer(masked, 0, cue.start)), default=0)
    closing = _CLAUSE_END.search(masked, cue.end)
    clause = masked[start : closing.start() if closing else None]
    own = [each for each in drugs if each.start >= start]
    is_paused = cue.action == "hold" or cue.word == "abandoned"  # A wean that is stopped may have reached its end.
    return bool(
        _LESS_THAN_ALL.search(clause)
        or _NEW_DOSE.search(masked, cue.end)
        or (cue.action == "finish" and _ONE_CYCLE.search(clause))
        or (cue.word.startswith(("tak", "avoid", "us")) and cue.action != "stop" and _OCCASION.search(clause))
        or ((cue.action == "hold" or "dropped" in cue.word) and _AT_A_DOSE.match(masked, cue.end))
        or any(_OTHER_THING.match(lower, each.end) or (is_paused and _WEAN.match(lower, each.end)) for each in own)
        # A class by one route is not the class by another.
        or (any(each.name in CLASS_NAMES for each in drugs) and _ROUTE.search(clause))
    )
