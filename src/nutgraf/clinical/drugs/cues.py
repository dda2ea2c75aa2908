"""The verbs that start, stop, hold and change a drug, and the words that make one a denial or a plan."""

import re
from typing import NamedTuple

from nutgraf.clinical.dates import DATE, DURATION, MAY, MONTH

_WHOM = r"(?:(?:him|her|them|it|himself|herself|pt|the patient|patient) )?"
_CUES = {
    "restart": rf"""re-?(?:start|commenc|introduc|instat|establish|initiat|add(?=ed|ing|\b))\w*|resum\w+|un-?h[oe]ld
        |(?:(?:gone|went|go|is|now) |(?<=then )|(?<!\w ))back to|reverted to
        |(?:put {_WHOM}|(?:went|gone) )?back (?:on(?:to)?|(?:in )?at(?= \d))|go back in
        |(?:is|been|now) on(?= (?:it|them) again)""",
    "hold": r"""on hold|hold(?:ing)?(?: off)?|held|with-?h[oe]ld\w*|suspend\w*|paus(?:e|ed|ing)|omit\w*
        |w/h|interrupted|(?:drug|treatment) (?:holiday|break)|(?:break|holiday) from""",
    "finish": r"complet(?:e|ed|es|ing|ion)|finish\w*|ended|ends? today|(?<=all )over(?= *(?:[.,;]|$))"
    r"|(?:last|final) dose|expired"
    r"|(?:took|had|takes?) (?:his |her |the )?(?:last|final)(?! (?:week|night|month|year|time))(?: dose)?"
    r"|(?:(?<=course )|(?<=course is ))(?:done|over)(?= *(?:[.,;]|$))",
    "stop": rf"""(?:self-)?(?:stop\w*|discontinu\w+|ceas\w+|d/c(?:'?e?d|'?ing)?|dc(?:'?e?d)?)|cessation
        |disc|dced|withdraw(?:n|ing|al(?= of))?|withdrew|de-?prescrib\w+|cancel\w*|quit|g[ai]ven? up
        |wash-?out(?: of| from)?|(?:never|not(?: to| be)*) re-?challenged?(?: with)?|halted
        |(?:be|been|was) dropped
        |inactive|terminated|abandon(?:ed)?|ditched|binned|rid of|retired?(?= the)|run (?:its|their) course
        |done with|knocked off|d/c of|(?:tak\w+|took
        |c[oa]m\w+|wean\w*|taper\w*|tail\w*|titrated|leave|left|went|gone) {_WHOM}(?:\w+ly )?off|weaned from
        |(?:weaned|tapered|reduced|down) to (?:zero|nil|nothing|off)|remov(?:e|ed)
        |crossed off
        |no longer (?:needed|required|indicated|necessary|needs|needing|requires|requiring)|not (?:needed
        |required) any ?more""",
    "off": r"""off|r[au]n out|previously(?: on| took| taking| used)?(?! tried| treated| stopped| held)
        |last took|formerly|except(?: for)?|apart from|used to (?:take|be on|use)|avoid\w*|instead of
        |in (?:place|lieu) of|(?:takes?|took) the place of|rather than
        |no more|no further|nil further|not for
        |failed|contraindicated|(?<!missed )(?<!misses )(?<!skipped )(?<!skips )no(?! longer| changes? to)|dropped""",
    "switch": r"""switch\w*|chang(?:e|ed|ing)|swap\w*|exchanged|convert\w*|transition\w*|replac(?:e|ed|es|ing)
        |substitut\w+|simplif\w+|rotated|(?:rotat\w+|conversion)(?=[ ]from)
        |(?:narrow(?:ed)?|broaden(?:ed)?|de-?escalated?|stepped down)(?= (?:[\w/-]+ )?(?:to|from) )
        |cross-?(?:taper|titrat)\w*|moved (?:him|her)(?= (?:over |on ?)?to )|(?:move[ds]?|went|step(?:ped)? \w+
        |(?:de-?)?escalated?)(?= (?:over |him |her )?(?:from|on ?to))""",
    "change": r"""(?:in|de)creas\w+|reduc\w+|(?:up|down)?-?titrat\w+|halv\w+|doubl\w+|lower(?:ed)?
        |raised?|taper\w*|wean\w*|cut(?: back| down)?|adjust\w*|upped|trimmed|bump(?:ed)?|incr?|decr?|step(?:ped)? (?:up
        |down)|go(?:es)?(?: up| down)?(?= to \d)
        |(?:down|back(?: up| down)?|(?:de-?)?escalated
        |intensified|spaced(?: out)?|extended)(?= to (?:q?\d|every|weekly))""",
    "past": r"""(?:was|were|had been) (?:previously |initially )?(?:on|taking|using)|took|tried|trialled
        |received|given|gave|(?<!is )(?<!being )treated with|administered""",
    "start": r"""start\w*|commenc\w+|beg[aiu]n|initiat\w+|add(?:ed|ing)?|prescrib\w+|rx|trial|try
        |introduc\w+|issued?|(?:put|placed) on|inserted|fitted|new|give|recommend\w*
        |(?:put|pick(?:ed)?)(?= [\w ]+ (?:back|up again)\b)""",
    "take": r"""(?:remains )?in (?:place|situ)(?! of)
        |continu\w+|con'?t(?:'?d)?|c/w|ct|tak(?:e|es|en|ing)|on|us(?:e|es|ing)|remains?|refill\w*|renew\w*
        |maintain\w*|keep|needs?(?! to)|requires?|tolerating|receiv(?:es|ing)|stay|carr(?:y|ies) on|unchanged
        |(?:treatment|tablets|medications?|medicines|regimen)(?: now)? (?:is|are)(?= )|no changes? to
        |carries|collect(?:s|ing)|gives (?:him|her)self|inject(?:s|ing)
        |treated with|(?:compliant|adherent) (?:with|to)""",
}
_CUE = re.compile(
    r"(?<![\w/])(?:"
    + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _CUES.items()).replace("\n        ", "")
    + r")(?![\w/])|(?P<arrow>-+>|=>|→)|(?P<step>[↑↓])"
)
_PAST = re.compile(
    r"ed\b|'d\b|cd\b|held|drawn|drew|quit|gave|given|took|taken|came|went|gone|began|begun|on hold"
    r"|inactive|no longer|^had |^ends? |^(?:done|over)$"
)
_LINK = r"""to|be|been|being|yet|currently|presently|wants?|wish|need|ever|suddenly|abruptly|actually|now
    |going|have|on|for|keen|plans?|planning|advised|reason|indication|him|her|any|really|go|able|willing
    |safe|a|it|him|should|will|we"""
_DENIED = re.compile(
    r"(?:\bnot|n't|\bnever|\bno longer|\bno|\bnil|\bwithout|\bavoid|\bdeclin\w+|\brefus\w+|\breluctant"
    r"|\bunwilling|\bunable"
    r"|\bagainst|\bdenies|\bcannot|\bdont|\brather than|\binstead of|\bh[oe]ld(?:ing)? off|\bdefer\w*"
    r"|\byet to|\btoo early|\bno account|\bno circumstances)"
    rf"(?: (?:{''.join(_LINK.split())}))* $"
)
_MOOTED = re.compile(
    rf"\b(?:consider\w*|{MAY}|might|could|would(?! (?:recommend|suggest|advise|be grateful))|discuss\w*"
    r"|anticipat\w+|expect\w*|intend\w*"
    r"|option|possib\w+|think\w*|thought"
    r"|wants?|wish\w*|keen|ask(?:s|ing|ed (?:about|if|whether))|whether|hop\w+|aim\w*|plan(?:s|ned"
    r"|ning)? (?:is )?(?:to|for|on)"
    r"|due to(?= (?:be )?$)|before|prior to|risks? of|eventually|candidate|offered|likely|probably"
    r"|threshold|sick.day"
    r"|review(?= $)|assess|re(?= $)|about(?= $)|at which point|decide (?:on|about))\b|\?\s*$"
)
_DECIDED = re.compile(r"\b(?:agreed?|decided|decision|so|therefore|and will|and we|please|you)\b")
_CONDITION = (
    r"(?<!see )(?<!grateful )(?<!even )(?<!check )(?<!as )(?![\w ]{4,40}(?:runs? out|used up))"
    r"\b(?:if|unless|once(?! (?:a|per|daily|weekly))"
    r"|when(?:ever)?|should (?:he|she|they|you|there)|in case|in the event)\b"
)
_CONDITIONAL = re.compile(_CONDITION)
_LATER = re.compile(
    rf"\b(?:(?:in|after|at) (?:about |another |a further )?{DURATION}"
    rf"|(?:for (?:the )?)?(?:{DURATION}|\d+ ?h(?:ou)?r?s?) (?:before|prior|pre|after|post)"
    rf"|(?:on|from|by) (?:{DATE}|\d\d?/\d\d?\b|\d\d?(?:st|nd|rd|th)? {MONTH}|{MONTH} \d)|(?:in|by"
    rf"|end of) (?:{MONTH}|20\d\d)|next (?:week|month|year|visit|review)"
    r"|(?:before|prior to|ahead of|around|pre-?) ?(?:\w+ ){0,3}(?:surgery|op|operation|procedure|\w+(?:scopy|ectomy"
    r"|plasty|gram)|biopsy|scan|conception|extraction|replacement|repair|ablation|injection|contrast)"
    r"|after (?:\w+ ){0,2}(?:course|delivery|surgery|cycles?)|at the end|at age"
    r"|(?:on )?(?:the )?(?:morning|day|night) (?:of|before)|that (?:morning|day|night)"
    r"|for (?:sbp|bp|hr|pulse|systolic|glucose|rr) ?(?:<|under|below|less)"
    r"|sick.day|date\b|on (?!all|both)\w+ days|during (?:any"
    r"|acute) )"
)
_FROM_NOW = re.compile(r"[^,;]*, (?:starting|beginning|from|i\.e\.) (?:from )?(?:today|tonight|now)\b")
_LEAVE = re.compile(r"(?:^ *|\b(?:s?he|you|patient|pt) )may (?:now )?(?:go )?$")
_AT_ONCE = re.compile(r"\b(?:now|tonight|this \w+day|\d[\d.]* ?(?:mg|mcg|g|units))\b")
# In "start X after a 36h washout" it is another drug that is washed out.
_AFTER_WASHOUT = re.compile(r"\b(?:after|following) (?:an? )?(?:\d+[ -]?\w+ )?wash-?out$")
_MOOTED_REACH = 6
_AGREED = re.compile(r"^(?:(?!against|not to).)*(?<!not )\b(?:agreed|agrees|done so|ok with this)\b")
_POLITE = re.compile(
    r"\b(?:(?:could|would) you|you (?:could|would)|would need to|could (?:the|his|her) \w+"
    r"|would like (?:him|her|you)|i(?: would|'d) like|(?:we|s?he) should|would be (?:sensible|best|wise))\b"
)
_CONDITION_IS_OVER = re.compile(
    r"\b(?:so|when seen|was (?:advised|told|asked))\b|\b(?:return|call|review|seek|tcb|rtc)\b[^,]*\bif\b"
)
_AWAITED = re.compile(r"\b(?:after|following|pending|provided|tomorrow|at (?:next|follow|review)|by (?:the )?gp)\b")
_ONLY_THE_DRUG = re.compile(
    r"(?:[ (/&]|,(?= +(?:and |only |but ))|\d[\w.]*|(?:the|his|her|your|it|this|them|both|all|and|or|but"
    r"|only|taking|mg|mcg|od|bd|daily|dose|tablets?"
    r"|medications?|therapy|treatment|altogether|completely|immediately|temporarily|again|at|back"
    r"|\w+ing dose)\b)*+"
)
_AFTER_A_TIME = re.compile(rf"(?:{DURATION}|until [\w /-]+)[ ,]*(?:and )?then (?:to )?$")


class Cue(NamedTuple):
    start: int
    end: int
    action: str
    word: str

    @property
    def is_past(self) -> bool:
        return bool(_PAST.search(self.word))


def find_cues(lower: str) -> list[Cue]:
    """In "continue to hold" the last verb counts, and in "stopped taking" the first."""
    cues: list[Cue] = []
    for found in _CUE.finditer(lower):
        action = {"arrow": "switch", "step": "change"}.get(found.lastgroup or "", found.lastgroup or "")
        cue = Cue(*found.span(), action, found[0])
        if cue.word.startswith("wash") and _AFTER_WASHOUT.search(lower, 0, cue.end):
            continue
        last = cues[-1] if cues else None
        # In "will not put warfarin back on" the first word is the verb, and the last only its particle.
        if last and last.word == "put" and cue.word.startswith("back") and lower[last.end : cue.start].count(" ") < 4:
            continue
        if last and re.fullmatch(r" (?:to |of |be |with |him |her )?", lower[last.end : cue.start]):
            is_discharge = last.word.startswith(("d/c", "dc")) and cue.word == "on"
            is_timed = cue.word == "on" and last.action not in ("start", "restart", "take") and "off" not in last.word
            if is_discharge:
                cues.pop()
            elif is_timed:
                pass
            elif last.word != "no" and (
                cue.action == "take" or (cue.word == "off" and last.action not in ("take", "start"))
            ):
                cues[-1] = last._replace(end=cue.end)
                continue
            elif last.action in ("take", "start", "off") or "off" in last.word:
                cues.pop()
            elif last.action == "switch" and cue.action == "start":
                continue
        cues.append(cue)
    return cues


def is_denied(lower: str, cue: Cue) -> bool:
    return bool(_DENIED.search(lower, max(cue.start - 60, 0), cue.start))


def is_unrealized(masked: str, cue: Cue, opening: int, closing: int) -> bool:
    """Whether a verb is only weighed, planned or conditional. Its clause runs from `opening` to `closing`.

    Only words close to the verb count, since a stop that is taken for a plan would pass as current.
    In `masked` the names of drugs are blank.
    """
    lead, tail = masked[opening : cue.start], masked[cue.end : closing]
    if cue.is_past and not re.search(r"\bbe (?:\w+ )?$|\b(?:(?:will|would) need|wants?) +$", lead):
        return bool(re.search(r"(?:\?|\b(?:if|whether|unless) +(?:\w+ +){0,3})$", lead))
    if cue.word == "off" and not re.search(r"\b(?:be|get|trial|wants?) $", masked[: cue.start]):  # a state
        return False
    if cue.word.endswith("ing") and re.search(r"\b(?:since|after|on|following) $", lead):
        return False
    if re.match(
        r"[\w ]{0,20}? (?:was|is|has been) (?:also )?(?:discussed|considered|an option|not (?:advis|recomm))",
        tail,
    ):
        return True
    if cue.action == "restart" and re.search(r"\bthen (?:to )?$", lead):
        return True
    is_now = bool(re.match(r"[^,;]*\b(?:today|now)\b", tail) or _FROM_NOW.match(masked, cue.end))
    near = " ".join(re.split(r"\s-\s|[:>]", lead)[-1].split()[-_MOOTED_REACH:]) + " "
    mooted = [*_MOOTED.finditer(near)]
    is_decided = not mooted or _DECIDED.search(near, mooted[-1].end()) or _POLITE.search(lead) or _AGREED.search(tail)
    # "She may go back on it at 10 mg" gives leave.
    is_allowed = cue.action == "restart" and _LEAVE.search(lead) and (is_now or _AT_ONCE.search(near + tail))
    if not is_decided and not is_allowed and not (is_now and mooted[-1][0].startswith(("plan", "may"))):
        return True
    sentence = masked[masked.rfind(";", 0, cue.start) + 1 : cue.start]
    if _CONDITIONAL.search(sentence) and not _CONDITION_IS_OVER.search(sentence):
        return True
    if _follows_closely(_CONDITIONAL, tail) and not re.search(r"\band (?:once|when|if)\b", tail):
        return True
    if cue.action in ("start", "change") or is_now:
        return False
    if cue.action == "restart" and (_CONDITIONAL.search(tail.partition(",")[0]) or _AWAITED.search(tail)):
        return True
    is_fronted = _LATER.match(sentence.lstrip()) or _AFTER_A_TIME.search(sentence)
    return bool(is_fronted) or _follows_closely(_LATER, tail)


def _follows_closely(pattern: re.Pattern[str], tail: str) -> bool:
    """In "stop aspirin and review in 2 weeks" the time is another verb's."""
    found = pattern.search(tail)
    return found is not None and _ONLY_THE_DRUG.fullmatch(tail, 0, found.start()) is not None
