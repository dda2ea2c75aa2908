"""The words that may stand between a verb and its drug."""

import re

_MODIFIERS = r"""the|his|her|their|your|my|a|an|all|both|any(?:\smore)?|of|with|oral|po|iv|im|sc|regular|home|usual
    |current|daily|prn|otc|low|high|dose|doses|dosage|course|further|long-term|topical|inhaled
    |\d[\w./%-]*|mg|mcg|micrograms?|milligrams?|units|day|days|week|weeks|months?|years?|cycles?|him|pt|patient|patient's|back
    |also|now|today|evening|morning|night|nightly|baby|sodium|basal|mealtime|low-dose|high-dose|use
    |treatment|therapy|remaining|other|empiric|empirical|prophylactic|maintenance|short|over-the-counter
    |some|weekly|monthly|old|temporarily|permanently|immediately|completely|gradually|slowly|again|only|full
    |one|two|three|four|five|six|seven|eight|ten|twelve|fourteen
    |for\snow|loop|tablets?|t|tab|cap|inj|up|soluble|liquid|dual|slow-release"""
FILLER = rf"(?:[\s:*\]-]|(?:{''.join(_MODIFIERS.split())})\b)*+"
BEFORE_OBJECT = re.compile(FILLER)
LINK = re.compile(rf"(?:(,)|\b(?:and|or|nor|plus|as well as|along with)\b|[&+/]|^-$)(?: (?:then|later))?{FILLER}$")
BRACKETS = re.compile(r"\([^()]*\)")
CLAUSE_OPENING = re.compile(r".*(?:[,;:(|>→]|\s-|\b(?:and|but|so|then|therefore|which|that|until|before)\b)")
# What may stand between the opening of a clause and its verb without being another subject.
NO_SUBJECT = frozenset(
    """was were is are has have had been being be will would should can could must may might to now
    since then also already just not never no longer do does did don't doesn't didn't hasn't isn't
    wasn't both all it this these they them he she we i you pt patient the his her gp team us
    advised asked told decided agreed elected chose plan planned needs need please dose doses
    dosage course treatment therapy medication drug tablets later again still remains today thus
    hence therefore status for consider considering due about take cardiology trial if so self a""".split()
)
OTHER_OBJECT = re.compile(
    r" (?:(?!taking|using|following|owing|pending|during|starting|morning|evening|dosing"
    r"|awaiting)[a-z]+ing\b|home\b"
    r"|(?:the|a|an|his|her|all|my) (?!medic|drug|tablet|dose|course|day|week|morning|same|next|follow|prev"
    r"|evening|treat|inj|latter|chart|list|repeat)"
    r"|(?:work|alcohol|summary|letter|meds|physio|therapy|diet|exercise|school|fluids|cpap|oxygen|pt"
    r"|surgery|plan)\b)"
)
HABIT = re.compile(
    r"\b(?:smok|cig|tobacco|drink|driv|work|alcohol|vap|cannabis|physio|exercis|breastfe|surgery|catheter|fluids"
    r"|oxygen)"
)
PRONOUN = re.compile(
    r" (?:it|this|that|them|these|both|(?:the|this|that) (?:medic\w+|drug|tablets?"
    r"|latter))\b(?! (?:morning|week|month|year|admission))"
)
NO_OBJECT = re.compile(
    r"\s*(?:$|[^\w\s]|\d|(?:\w+ly|now|today|yesterday|last|as|at|by|on|in|(?<!off )to|for|from|due|because|after"
    r"|before|and|until"
    r"|pending|since|given|following|dose|a|two|three|altogether|again|when|if|with|during)\b)"
)
REFERRING = ("stop", "hold", "restart", "finish")
PLURAL = re.compile(r"\b(?:were|are|both|all|them|these|they|have been)\b")
PASSIVE = re.compile(r"\b(?:was|were|is|are|been|be) (?:\w+ly |then |also |now )?$")
ONLY_BEFORE = re.compile(
    r"on|no|avoiding|previously|formerly|except|except for|apart from|needs?|requires?|no more|no further"
    r"|not for|failed|dropped|instead of"
    r"|in (?:place|lieu) of|.* the place of|rather than|new|rx|trial|try|give|gave|took"
    r"|tried|received|treated with|c/w|ct|remains?|stay|keep|us(?:e|es|ing)|lower|raised|last dose"
    r"|recommend\w*|was on|.*(?:back|reverted) to|put|carries|pick\w*|\w+ (?:is|are)"
)
DESCRIPTION = re.compile(
    r"(?: (?!(?:as|due|because|for|with|on|in|at|to|after|before|since|while|when|if|by|from|but|so|until"
    r"|is|was|home|now)\b)"
    r"[a-z'-]+){1,5},? \(?"
)
# What stands between a verb and the list that it heads: "Resume at discharge: A, B"
HEADING = re.compile(
    rf" (?:\([^()]*\)|(?:at|on|before|after|for|from|when|once|due|during|in|as)\b[\w /-]{{0,40}}:){FILLER}"
)
MODIFIED = re.compile(
    r"[ -](?:induced|related|associated|level|toxicity|clinic|allerg|resistan|sensitiv|deficien|naive"
    r"|intoleran|withdrawal|overdose|nurse|team|service|side.effect)"
)
OWN_CLAUSE = re.compile(r" (?:is|was|will|should|can|has|helps|works)\b")  # "Stop A and B will do"
PREPOSITION = re.compile(r"\b(?:by|with|on|for|to) $")
OCCASION = re.compile(r"\b(?:after|before|during|while) \w+ing$")  # "after weaning"
ECHO = re.compile(
    r"(?:\bas (?:was|were|is|has)|(?:along|together) with|and so (?:was|were|is|has)) (?:the |his |her )?"
)
SETTING = re.compile(r"\b(?:alongside|on top of|in addition to|(?:while|whilst|now|is) on|with) (?:\w+ )?$")
TARGET = re.compile(rf"(?:\b(?:to|onto|for|with|by|w/)|>|→){FILLER}$")
# People move on to other things than drugs, and to a new drug while they keep the old.
LOOSE_SWITCH = re.compile(r"(?:move[ds]?|went) (?:him |her )?(?:over |on )?to ")
