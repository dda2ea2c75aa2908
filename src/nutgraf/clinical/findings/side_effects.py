"""The net under the allergy rules: any harm that a sentence lays at the door of a drug or substance."""

import re
from collections.abc import Iterator

from nutgraf.clinical.drugs.certainty import is_plain
from nutgraf.clinical.drugs.cues import find_cues
from nutgraf.clinical.drugs.formulary import Drug
from nutgraf.clinical.findings.allergies import AGENT, REACTION, is_own, is_remedy, is_taught, unlisted_causes
from nutgraf.clinical.prose.facts import Fact
from nutgraf.clinical.prose.statements import Statement
from nutgraf.clinical.prose.terms import CONDITION, SYMPTOM
from nutgraf.language.assertions import Assertion

_HARM = re.compile(
    r"\b(?:side.effects?|adverse|\w*toxicity|dystoni\w+|oculogyric|akathisia|jaundice\w*|flush\w+|vomit\w+|sick"
    r"|unwell|nause\w+|confused|hallucinat\w+|faint\w*|swell\w*|swollen|peel\w+|arrest\w*|rigors?|wheals?"
    r"|(?:lips?|tongue|throat|face) (?!as\b)[a-z]+(?:s|ed)"
    r"|bumps|spots|redness|erythema\w*|breathless|(?:could ?n[o']t|unable to) breathe?|rupture\w*|shock)\b"
)
_BLAMED_AFTER = re.compile(
    r"[ -](?:(?:(?!and )\w+ ){0,3}(?:caus\w+|gave|gives|ma[dk]es?|making|brought|brings|triggers?|sets? off|worsen\w*"
    r"|triggered|provoked|led to"
    r"|resulted in|left (?:him|her))\b|induced|related|associated"
    r"|(?:do|does|did) ?n[o']t (?:agree|suit))"
)
_BLAMED_BEFORE = re.compile(
    r"\b(?:(?:due|secondary|attribut\w+|(?:is|was|it|this|put|be|all) down|related) to"
    r"|2/2|caused by|because of|blamed on|effects? of)"
    r" (?:the |his |her )?$"
)
_WITH = re.compile(r"\b(?:after|following|from|with|during(?! which)|into|on|when|since)(?: \w+){0,4} $")
_BANNED = re.compile(
    r" ?[-:(=](?:[^;]{4,60}\b(?:avoid|never again|not again)\W*$| ?(?:severe|bad|awful|terrible|intolerable) )"
)
# These frames tell of a harm whatever it is called.
_SUFFERED = re.compile(
    r"(?<!never )(?<!not )\b(?:had|develop\w+|got|gets|suffer\w+|experienc\w+)"
    r" (?!no |been |a course|good|success)(?:[\w-]+ ){1,4}"
    r"(?:with|after|from|following|whil(?:e|st) (?:on|taking)) (?:taking |the )?$"
    r"|\w (?:whenever|every time|each time) (?:s?he|they) (?:takes?|took|has|had|uses?) $"
)
_WENT_WITH_IT = re.compile(
    r"(?<!not )\b(?:resolved|cleared|settled|gone|disappeared|subsided|went away)(?: \w+)? "
    r"(?:off|(?:after|since|on) (?:stopping|discontinuing|coming off)) (?:the )?$"
)
_NAMED_FOR_IT = re.compile(
    r" (?:cough|myopathy|myalgias?|hepatitis|pneumonitis|nephritis|colitis)\b(?! was (?:considered|excluded|ruled))"
)  # "statin myopathy"
_EPISODE = re.compile(r"(?!was|been|started|previously)(?:[\w-]+ ){1,3}(?:with|after|on) ")
_BACK_THEN = re.compile(r" \(?(?:in (?:19|20)\d\d|previously|in the past|last time|as a child|[\w ]{1,12} ago)")
_CAUSE = re.compile(r"\b(?:after|following|from|while taking|whilst taking) (?:taking |the |his |her )?$")
_ONWARD = re.compile(r"(?: \d[\w.]*(?: \w+){0,2})? (?:to|onto) (?:\w+ )?")
_ROUTINE = re.compile(r"\d|\b(?:benefit|gain|review|recheck|level|bloods|apart|aside|home|away|mouth|fine)")
_RELIEF = re.compile(
    r"\b(?:better|improv\w+|settl\w+|resolv\w+|controlled|stable|immune|help\w*|relie\w+|eas\w+|treat\w+|free|well"
    r"|less|managed|respon\w+|despite|stopp\w+|stop|switch\w*|chang\w+)\b"
)
_SKIN = re.compile(
    r"\b(?:rash|blister\w*|dermatitis|itch\w*|swell\w*|swollen|reacts?)\b[\w ]{0,16}? (?:(?:after|when\w*|if)"
    r" (?:s?he )?(?:eat|ate|us|touch|wear|tak|contact|expos)|where |under the |from )"
    r"|^(?:s?he is |pt )?(?:very )?sensitive to (?!light|noise|sound|touch|cold|heat|crit)"
)


def side_effects(statement: Statement, drugs: list[Drug]) -> Iterator[Fact]:
    lower = statement.lower
    suspects = [*drugs, *(Drug(*each.span(), "") for each in AGENT.finditer(lower))]
    found = _SKIN.search(lower)
    if found and (not drugs or found[0].endswith(("where ", "under the "))) and _is_real(statement, found.start()):
        yield Fact("allergy", drugs[-1].name if drugs else "", "side effect", 0, len(lower))
        return
    if REACTION.search(lower) or _HARM.search(lower):
        suspects += unlisted_causes(lower)
    for drug in suspects:
        # "From morphine to oxycodone" tells of a switch, whatever it is called.
        is_left = lower.endswith("from ", 0, drug.start) and any(
            _ONWARD.fullmatch(lower, drug.end, each.start) for each in drugs
        )
        if (not is_left or REACTION.search(lower) or _HARM.search(lower)) and _is_blamed(statement, drug):
            yield Fact("allergy", drug.name, "side effect", 0, len(lower))
            return


def _is_blamed(statement: Statement, drug: Drug) -> bool:
    lower = statement.lower
    after, before = _BLAMED_AFTER.match(lower, drug.end), _BLAMED_BEFORE.search(lower, 0, drug.start)
    if (
        after
        and not _RELIEF.search(lower[after.end() : after.end() + 24])
        and not lower.startswith(" no ", after.end())
    ):
        return not re.search(r"\b(?:can|may|might|could|no|not)\b", after[0]) and is_own(statement, drug.start)
    if _NAMED_FOR_IT.match(lower, drug.end) and drug.name and _is_real(statement, drug.start):
        return True
    is_told = _SUFFERED.search(lower, 0, drug.start) or (
        _EPISODE.fullmatch(lower, 0, drug.start) and _BACK_THEN.match(lower, drug.end)
    )
    if (
        _WENT_WITH_IT.search(lower, 0, drug.start)
        or _BANNED.match(lower, drug.end)
        or (is_told and drug.name and not _RELIEF.search(lower, 0, drug.start) and _is_real(statement, drug.start))
    ):
        return True
    link = _WITH.search(lower, 0, drug.start)
    signs: tuple[re.Pattern[str], ...] = (REACTION, _HARM, SYMPTOM, CONDITION) if before else (REACTION, _HARM)
    if cause := _CAUSE.search(lower, 0, drug.start):
        signs = (*signs, SYMPTOM, CONDITION)
        lead = lower[: cause.start()]
        is_brief = len(lead.split()) < 7 and not _RELIEF.search(lead) and not _ROUTINE.search(lead)
        if is_brief and not is_plain(lead) and not find_cues(lead) and _is_real(statement, drug.start):
            return True
    if link and re.search(r"\b(?:develop\w+|had|got|gets|severe|previous)\b", lower[: drug.start]):
        signs = (*signs, SYMPTOM, *[CONDITION] * (not link[0].startswith("on ")))
    for found in (each for pattern in signs for each in pattern.finditer(lower)):
        first, last = sorted((found.start(), drug.start))
        is_paired = (before or link or cause) if found.start() < drug.start else found.re in (REACTION, _HARM)
        is_treated = re.search(r"\b(?:for|prevent|against|prn)\b|;", lower[first:last]) or (
            _RELIEF.search(lower, first, last) and not before
        )
        is_harmless = is_treated or is_taught(lower, found) or is_remedy(lower, drug, first)
        if is_paired and not is_harmless and _is_real(statement, found.start()):
            return True
    return False


def _is_real(statement: Statement, place: int) -> bool:
    return statement.assertion(place) != Assertion.NEGATED and is_own(statement, place)
