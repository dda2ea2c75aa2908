"""Allergies, in their section or in the narrative. A doubtful one is shown, never dropped."""

import re
from collections.abc import Iterator

from nutgraf.clinical.drugs.formulary import Drug, classes_of, is_rare_name
from nutgraf.clinical.prose.facts import Fact, content_words, trimmed
from nutgraf.clinical.prose.statements import Statement
from nutgraf.language.assertions import Assertion
from nutgraf.language.triggers import RELATIVES

_NONE_KNOWN = re.compile(
    r"\b(?:nk[df]?a|n\.k\.d?\.?a|(?:no|nil|denies|denied|without|not have)(?: (?:any|known|other|new"
    r"|drugs?|medications?"
    r"|medicine|food|or|and|history|of|significant|reported|documented|active))* (?:allerg(?:y|ies)"
    r"|adrs?)(?! to (?!med|drug|any))"
    r"|allerg\w+ (?:box|field|status|section)[\w ]*\W+(?:none|nil)(?: known)?"
    r"|not allergic to any\w*|allergies[ -]+(?:none|nil|no)\b)\b"
)
_NONE_HERE = re.compile(r"(?:none|nil) (?:known|recorded|listed|documented) (?:on|in|to|at|by)\b(?!.*\bbut\b)[\w ]+\W*")
_LABEL = re.compile(r"(?:drug )?allerg\w+ (?!to\b)[\w ]*(?::| reads| says| is) ")
EMPTY = frozenset(
    """none nil no not known nk n na denies denied reported recorded documented drug drugs
    medication medications allergies allergy patient pt file listed unknown reviewed unchanged see
    updated today date confirmed per states reports information above previously verified note food
    environmental aware significant""".split()
)
_ALLERGY = re.compile(
    r"\b(?:allerg(?!ic (?:rhin|conj|asthma|bronch)|ist|y (?:clinic|test|shot|season|(?:list|status) (?:rev"
    r"|unch|upd)|referral|med|symptom)|en|ex)\w*"
    r"|anaphyla\w+|angio-?o?edema|hypersensitivity(?! pneum)|stevens.johnson|sjs\b|dress syndrome"
    r"|toxic epidermal|adverse (?:effect|event)s?:(?! ?n[oi])|adrs?\b"
    r"|(?<!glucose )(?<!exercise )(?<!cold )(?<!heat )intoleran\w+|(?:adverse|drug|infusion|severe|bad"
    r"|skin) reaction"
    r"|react(?:ion|ions|ed|s)(?: \w+ly)? (?:to|with|after|following)(?! light)|sensitiv(?:e"
    r"|ity) to (?=latex|adhesive|iodine|nickel|tape)"
    r"|(?:latex|adhesive|iodine|drug) sensitiv\w+|drug.(?:rash|eruption|fever|induced)|serum sickness"
    r"|(?:patch|prick|rast|ige)\b(?= test| pos|:)(?:(?!neg|\bno)[^;]){0,30}?(?:positive|\d\+|\d mm)"
    r"|positive (?:\w+ )?(?:patch|prick) test|carries an epi-?pen)"
)
_NOT_TOLERATED = re.compile(
    r"(?:not|n't|unable to|never|poorly) tolerat\w+|(?:can(?:no|')t|could ?n[o']t|unable to) (?:take|have|stomach)"
    r"|sensitiv(?:e|ity)"
    r"|\bma[dk]es? (?:him|her|them|me) (?:\w+ )?(?:sick|vomit|ill|unwell|nause|throw|confus|halluc)|disagree"
)
REACTION = re.compile(
    r"\b(?:rash(?:es)?|hives|urticari\w+|welts|wh?eals|itch\w*|prurit\w+|bronchospasm|wheez\w+|blister\w*\b(?!.pack)"
    r"|eruption|stridor"
    r"|erythema multiforme|(?:lips?|tongue|throat|face|facial|eyes?|mouth)\b[\w ]{0,24}?(?:swell\w*"
    r"|swollen|clos\w+|tingl\w+|tight\w*|o?edema|puff\w+)"
    r"|(?:swelling|swollen|o?edema)[\w ]{0,12}?(?:lips?|tongue|throat|face|eyes)|went red"
    r"|br(?:oke|eaks) out(?! in (?:a )?(?:cold )?sweat)"
    r"|swell(?:s|ed) up"
    r"|red man"
    r"|reaction|collapsed?"
    r"|(?:difficulty|trouble) breathing|exanthem\w*|went into shock|triggers? (?:\w+ )?asthma|blotch\w+"
    r"|hypotensive(?= (?:after|during|with))|agranulocytosis|rhabdo\w*)"
)
AGENT = re.compile(
    r"\b(?:contrast|dye|iodine|latex|(?:pea|wal|hazel|coco)?nuts?|cashews?|almonds?|fish|milk|soya?|wheat|nickel|shellfish|shrimp|prawns?|eggs?|sesame|kiwi|strawberr\w+"
    r"|stings?|bees?|wasps?"
    r"|plasters?|adhesives?|tape|chlorhexidine"
    r"|vaccin\w+|jab|io(?:hex|pamid|dixan|vers)ol|gado\w+|ana?esthe\w+|suxamethonium"
    r"|infusion)\b"
)
_CAUSED = re.compile(
    r"\b(?:after|with|on|from|to|following|when\w*|since|caus\w+|gave|gives?|made|makes?|induced"
    r"|develop\w+|out in|got|gets"
    r"|if|post|during|into|within|trigger\w*|led|2/2|last time|attribut\w+|related|w|by|while|whilst|due"
    r"|secondary|likely|think|suspect\w*|stop\w*|discontinu\w+|ceased?)\b|\?|\s-\s|>|→|[(:=]"
)
_UNLISTED = re.compile(r"\b(?:after|following|from|with|to) (?:the |taking |using )?([a-z]{5,})")
_TELLING = re.compile(
    r"hives|urticari|welts|.*(?:lip|tongue|throat|face|facial).*(?:swel|swol|clos)|sw.*(?:lip|tongue)"
)
_SPECIALTY = re.compile(
    r"ology (?:and|&) allergy\b(?! to|:| -)"
    r"|^(?:\w+ ){1,3}(?:and|&) allergy(?:, \w+)?$|\ballergy (?:and|&) (?:asthma|immunology) \w+$"
)
_COMMON = re.compile("wheez|itch|prurit|collaps|blister|diffic|trouble|reaction")
_OVER = re.compile(
    r" (?:has |is |now |long )*(?:healed|subsided|cleared|gone|(?:never|not) recurred)"
    r"(?! (?:after|since|on|off|once|when))"
)
_WARNING = re.compile(r"[ -](?:days?|note|leave|warnings?|precautions|advice|counsell?ing|risks?)\b")
_TAUGHT = re.compile(
    r"(?: (?:effects|profile|and \w+|were|was))* (?:discussed|explained|reviewed|counsell?ed|covered)\b"
)
_OWN_CAUSE = re.compile(r"allerg(?!ic reaction)|intoleran|\b(?:eat\w*|ate|food|stung|touch\w*)\b")
_FILED = re.compile(
    r"(?:\w+ )?(?:added|documented|recorded|coded|listed|flagged|labell?ed) (?:to|as|in|under|for) (?:\w+ )?"
    r"(?:allerg|intoleran|anaphyla|adr)\w*(?: list)?\W*|allergy(?: \w+)? (?:\w+ed|given)\W*"
)
_RELIEVERS = ("epinephrine", "salbutamol", "antihistamine", "emollient", "inhaler", "hydrocortisone")
_ONSET = re.compile(
    r"\b(?:develop\w+|out in|within|minutes|hours|later|afterwards?|then|after|since|appeared|erupted)\b"
)
_DENIED = re.compile(
    r"(?:\bno|\bnot|n't|\bnever|\bnil|\bdenies|\bdenied|\bwithout|\bnegative for)"
    r"(?: (?:any|known|a|an|true|other|drug|history|hx|evidence|signs?|features|symptoms|of|had|have|been"
    r"|prior|previous"
    r"|further|meet|criteria for|to be|\w+ or|\w+cillin))* $"
)
_WARNED = re.compile(
    r"\b(?:warn\w*|counsel\w*|advis\w+|risks?|watch|monitor\w*|if|in case|should|educat\w+|side.effects"
    r"|signs of|check\w*|ask\w*)\b(?:(?!\b(?:but|however|now|today|that the|developed|had)\b)[^;])*$"
)
_HABITUAL = re.compile(
    r"\b(?:gets|breaks out|comes out|swells|becomes|allergic to|(?<!if s)(?<!if )he is allergic|(?:as|of"
    r"|to) (?:\w+ ){0,2}allerg\w+|(?:her|his|known|given) (?:\w+ )?allergy)\b"
)
_OWN = re.compile(
    r"\b(?:he|she|him|patient|pt|child|too|also|think\w*|recall\w*|mention\w*|remember\w*|rang|called"
    r"|phoned|noticed|told)\b"
)
OTHERS = re.compile(
    rf"\b(?:{RELATIVES}|partner|spouse|friend|neighbou?r|dog|cat|pet|child|baby|twin|relative|family"
    r"|coworker|parent|grand\w+|colleague|bereave\w+)s?\b"
)
_CHILD, _PARENT, _SPOUSE = "daughter|son|child(?:ren)?", "m[ou]m|mother|dad|father", "wife|husband|partner"
# A relative calls the patient by their own tie: "her daughter adds that her mother reacted to Macrobid".
_RELAYED = re.compile(
    "|".join(
        rf"\b(?:{speaker})\b.*\b(?:that|\w+s|said|told \w+|\w+ed) (?:her |his |their |my )?(?:{patient})\b"
        for speaker, patient in ((_CHILD, _PARENT), (_PARENT, _CHILD), (_SPOUSE, _SPOUSE))
    )
)


def allergy_facts(statement: Statement, drugs: list[Drug], after_drug: bool) -> Iterator[Fact]:
    """`after_drug` tells that the sentence before names a drug, which a reaction here may be to."""
    lower = statement.lower
    denial = _NONE_KNOWN.search(lower)
    rest = without_denials(lower)
    if statement.section == "allergies":
        is_question = re.match(
            r"(?:no(?=.* (?:allerg|reaction))|denies|not allergic|tolerat\w+)\b(?!.*\b(?:but|except"
            r"|other than|apart|besides|aside))[^,;(-]*$",
            lower,
        )
        is_none = _NONE_HERE.fullmatch(lower) and not drugs and not AGENT.search(lower)
        if content_words(rest) - EMPTY and not is_question and not is_none:
            start = denial.end() if denial and not denial.start() and re.match(r"[,;]", rest[denial.end() :]) else 0
            yield from _allergy(lower, start, len(lower), [d for d in drugs if not _is_tolerated(lower, d)])
        elif denial or re.match(r"(?:none|nil|not? known|no$|nk)\b", lower):
            yield Fact("allergy", "", "none", 0, len(lower))
        return
    if denial and re.search(
        r"\b(?:except|other than|apart from|besides|aside from|but)\b", rest[denial.end() : denial.end() + 16]
    ):
        yield from _allergy(lower, denial.start(), len(lower), [d for d in drugs if d.start > denial.start()])
        return
    if denial:
        yield Fact("allergy", "", "none", *trimmed(lower, *statement.piece_at(denial.start())))
    label = denial and _LABEL.fullmatch(lower, 0, denial.start())  # "Allergy status on the chart: NKDA"
    for found in _ALLERGY.finditer(rest, label.end() if label else 0):
        if is_own(statement, found.start()) and content_words(rest) - EMPTY and not is_hay_fever(lower, found, drugs):
            yield from _reaction(statement, drugs, found.start(), after_drug)
            return
    agents = drugs or AGENT.search(lower)
    if drugs and (found_ := _NOT_TOLERATED.search(lower)) and not re.search(r"\bif\b|culture|coli|msu", lower):
        yield from _reaction(statement, drugs, found_.start(), False)
        return
    for found in REACTION.finditer(lower):
        is_treated = re.search(r"\bfor (?:\w+ ){0,3}$", lower[: found.start()]) and not re.match(
            r"[\w ]{0,16}? (?:from|after|following|due to|caused by) ", lower[found.end() :]
        )
        # "No fever, rash since amoxicillin" is a list of denials only if an "or" says so.
        piece = statement.piece_at(found.start())
        is_apart = agents and piece.start and not re.search(r"\b(?:n?or|no|nil|denies)\b", lower[piece.start :])
        is_absent = statement.assertion(found.start()) == Assertion.NEGATED and not is_apart
        is_sign = (not is_absent or "resol" in lower) and is_own(statement, found.start())
        if not is_sign or is_treated or is_taught(lower, found):
            continue
        is_caused = _is_caused(lower, drugs, found) if agents else after_drug and _ONSET.search(lower)
        # Some signs are an allergy's whatever brought them on.
        is_told = (not drugs and _CAUSED.search(lower)) or re.search(r"\bcaus\w+", lower[: found.start()])
        has_suspect = any(each.start < found.start() and not is_remedy(lower, each, found.start()) for each in drugs)
        is_caused = is_caused or (_TELLING.match(found[0]) and (has_suspect or is_told))
        if is_caused:
            yield from _reaction(statement, drugs, found.start(), after_drug)
            return
        if re.match("hives|urticari|welts", found[0]):
            yield from _reaction(statement, [], found.start(), after_drug)
        if is_telltale(found):
            yield Fact("allergy", "", "sign", 0, len(lower))
            return


def without_denials(lower: str) -> str:
    """With each "no known allergies" blanked, so that places stay the same."""
    return _NONE_KNOWN.sub(lambda found: " " * len(found[0]), lower)


def names_an_agent(lower: str) -> bool:
    """An infusion is not one until its drug is named."""
    return bool(AGENT.search(lower.replace("infusion", "")))


def is_taught(lower: str, harm: re.Match[str]) -> bool:
    """Whether a harm is only warned of, as in "rash warning given" and "sick day rules"."""
    is_general = harm[0].startswith(("side", "adverse"))
    return bool(_WARNING.match(lower, harm.end()) or (is_general and _TAUGHT.match(lower, harm.end())))


def is_telltale(sign: re.Match[str]) -> bool:
    """Whether a sign points to an allergy by itself. Some mostly have other causes, and some are over."""
    return not (_COMMON.match(sign[0]) or _OVER.match(sign.string, sign.end()) or is_taught(sign.string, sign))


def is_hay_fever(lower: str, found: re.Match[str], drugs: list[Drug]) -> bool:
    """ "Congestion from her allergies" names no allergen, nor does the name of a clinic."""
    if _SPECIALTY.search(lower):
        return True
    if found[0] != "allergies" or not found.start() or AGENT.search(lower):
        return False
    if lower.endswith("seasonal ", 0, found.start()):
        return True
    is_named = any(found.start() - 3 < drug.end and drug.start < found.end() + 4 for drug in drugs)
    is_listed = re.match(r"\s*(?:[:(=-]|to\b|incl|are\b|were\b)", lower[found.end() :])
    return not (is_named or is_listed or re.search(r"\b(?:drug|food|medication|multiple) $", lower[: found.start()]))


def _is_caused(lower: str, drugs: list[Drug], reaction: re.Match[str]) -> bool:
    """Not where the drug is the treatment, as in "wheeze, start salbutamol"."""
    for start, end in (
        *((drug.start, drug.end) for drug in drugs if not is_remedy(lower, drug, reaction.start())),
        *(each.span() for each in AGENT.finditer(lower)),
    ):
        between = lower[reaction.end() : start] if start > reaction.start() else lower[end : reaction.start()]
        if (
            len(between) < 4
            or _CAUSED.search(between)
            or re.search(r"\b(?:after|since|when|if|on|with|following)\b", lower[:start])
        ):
            return True
    return False


def unlisted_causes(lower: str) -> list[Drug]:
    """Rare words that stand where the cause of a reaction would."""
    return [Drug(*each.span(1), "") for each in _UNLISTED.finditer(lower) if is_rare_name(each[1])]


def may_name_a_brand(text: str) -> bool:
    """A rare word with a capital, that opens no sentence and follows no title."""
    words = re.findall(r"(?<!\bDr)(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<=[a-z]) ([A-Z][a-z]{3,})", text)
    return any(is_rare_name(word.lower()) for word in words)


def is_remedy(lower: str, drug: Drug, reaction: int) -> bool:
    before = lower[reaction : drug.start] if reaction < drug.start else ""
    is_given = re.search(
        r"\b(?:treated|settl\w+|improv\w+|resolv\w+|respon\w+|reliev\w+|better|controlled|need(?:s|ed)|requir\w+"
        r"|start|continue|try|trial|use|apply|(?:cleared|healed)(?= with| and [\w ]*(?:done|finish))"
        r"|give|prescribe\w*|switch\w*|chang\w+|(?:so|and|,) (?:started|given|gave))\b[^,;]*$"
        r"|[,;] (?:started|given|on|takes) $|[>→] ?$",
        before,
    )
    is_reliever = drug.name in _RELIEVERS or (
        bool(before) and "," in before and "antihistamine" in classes_of(drug.name)
    )
    # "Changed to Breo because of wheeze"
    is_answer = re.search(r"\b(?:chang|switch|swap)\w+ [\w ]*\bto $", lower[: drug.start]) and re.search(
        r"\b(?:because of|due to) (?:\w+ )?$", lower[drug.end : reaction]
    )
    return bool(is_given or is_answer) or (is_reliever and "allerg" not in lower) or _is_tolerated(lower, drug)


def _is_tolerated(lower: str, drug: Drug) -> bool:
    is_before = re.search(
        r"(?<!not )(?<!n't )(?<!to )\b(?:tolerat\w+|ok with|fine with|carries|use) (?:\w+ )?$",
        lower[: drug.start],
    )
    return bool(is_before or re.match(r" (?:is |was )?(?:tolerated|ok|fine)", lower[drug.end :]))


def is_denied(before: str) -> bool:
    """Negation is read narrowly: "no meds, allergic to latex" denies no allergy."""
    return bool(_DENIED.search(before[-70:]))


def is_own(statement: Statement, place: int) -> bool:
    before = statement.lower[:place]
    if is_denied(before) or (_WARNED.search(before) and not _HABITUAL.search(statement.lower)):
        return False
    if statement.section == "family":
        return bool(re.search(r"\b(?:patient|pt)\b", before))
    if _RELAYED.search(before):
        return True
    relative = [*OTHERS.finditer(before)]
    is_subject = relative and re.fullmatch(r" (?:is|was|are)(?: \w+ly)? ", before[relative[-1].end() :])
    is_subject = is_subject or re.fullmatch(
        r"(?:\w+ )?(?<!per )(?:sister|brother|sibling|twin|cousin) (?:also )?", before
    )
    is_theirs = (is_subject or statement.assertion(place) == Assertion.FAMILY) and not (
        relative and _OWN.search(statement.lower, relative[-1].end())
    )
    return not is_theirs


def _reaction(statement: Statement, drugs: list[Drug], place: int, after_drug: bool) -> Iterator[Fact]:
    lower = statement.lower
    piece = statement.piece_at(place)
    # A drug in a later clause is the cause only where a word says so: not in "allergic rash, so cefalexin".
    suspects = [
        drug
        for drug in drugs
        if not is_remedy(lower, drug, place) and (drug.start < piece.end or _CAUSED.search(lower, place, drug.end + 12))
    ]
    near = [drug for drug in suspects if piece.start <= drug.start < piece.end]
    # The drug meant is the one closest to the reaction, with any that are listed beside it.
    if near or (suspects and not AGENT.search(lower, *piece)):
        chosen = [min(near or suspects, key=lambda drug: abs(drug.start - place))]
        for drug in suspects:
            if (
                drug.start > chosen[-1].start
                and re.fullmatch(r"(?: \(.*\))?(?:,? and|,| or|/) ?", lower[chosen[-1].end : drug.start])
                and not re.match(r" ?\d", lower[drug.end :])
            ):
                chosen.append(drug)
        suspects = chosen
    else:
        suspects = []
    is_named = (
        suspects
        or any(not lower.endswith("with ", 0, each.start) for each in unlisted_causes(lower))
        or names_an_agent(lower)
        or (_OWN_CAUSE.search(lower) and not _FILED.fullmatch(lower))
    )
    is_listed = statement.section in ("problems", "medications") and near
    start, end = (piece.start, max(piece.end, suspects[-1].end)) if is_listed else (0, len(lower))
    if not is_named and (after_drug or _FILED.fullmatch(lower)):
        yield Fact("allergy", "", "reaction", start, end)
    else:
        yield from _allergy(lower, start, end, suspects)


def _allergy(lower: str, start: int, end: int, drugs: list[Drug]) -> Iterator[Fact]:
    for name in dict.fromkeys(drug.name for drug in drugs) or [""]:
        yield Fact("allergy", name, "active", *trimmed(lower, start, end))
