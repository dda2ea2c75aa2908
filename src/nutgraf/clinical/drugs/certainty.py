"""Whether the words around a drug are understood. Only a list of harmless words fails safe."""

import re

from nutgraf.clinical.dates import DATE, DURATION, MONTH
from nutgraf.clinical.drugs.formulary import DOSE, FORMS, SCHEDULE
from nutgraf.clinical.drugs.grammar import HABIT, NO_OBJECT
from nutgraf.clinical.prose.terms import ANALYTE, CONDITION, EVENT, SYMPTOM, TEST
from nutgraf.language.stopwords import ENGLISH

_HARMLESS = frozenset(
    f"""{FORMS} a an the his her their your my he she we i you pt patient patient's him it this them
    they is are am has have having be been being will should must to of on in at as and or with by per
    since also both all plus now still currently current today usual usually regular regularly same
    unchanged ongoing remains remain remaining continue continues continued continuing cont stay stays
    keep keeps take takes taking taken use uses using used need needs needed required given gets
    receives received receiving took start starting started commenced commencing increase increased
    reduced reducing decreased higher lower dose doses dosing dosage mg mcg units unit puff puffs iv im
    sc subcutaneous inhaler inhalers inhaled injections infusions spacer sachet sachets morning evening
    night nights bedtime day days week weeks month months year years hour hourly once twice times each
    every food meals breakfast dinner lunch eye eyes left right well good better best fine ok great
    excellent happy stable steady controlled control improved improving improvement help helps helped
    helping helpful working works effective effect benefit benefits response responding responded
    tolerated tolerates tolerating settled remission free therapeutic normal range target level levels
    trough monitoring monitor check checked recheck repeat review reviewed adherent adherence compliant
    compliance technique supply supplied script prescription refill refilled issued lifelong long term
    indefinitely maintenance therapy treatment cycle doing feels feeling much very really quite mild
    slight slightly occasional occasionally rarely sometimes some only alone mood sleep sleeping
    appetite pressure sugars readings home reports says finds discussed explained counselled counseled
    advised education importance about re regarding side effects due next cover prophylaxis rescue
    reliever preventer carries clinic plan meds medication medications rpt rx dh dhx d p high low raised
    elevated life despite while whilst interaction satisfactory any c please can agreed decided like ask
    asked suggest recommend recommended advise gp dr team then therefore again further reduce titrate
    titrated uptitrated halved doubled restarted resumed recommenced added prescribed changed switched
    mum mother parents daughter son wife husband carer staff would grateful could arranged discharged
    discharge admission nausea cardiology hospital managed maintained established cont'd con't goal
    reasonable reasonably nicely adequate adequately thriving comfortable that for renal provided
    encouraged directed breakthrough between lot refills symptomatically instructed incr decr ct
    escalated down intensified spaced extended provides gives partial relief wishes three four
    pharmacy medicines jr meanwhile made carry through pump t am pm w chart
    managing confirmed other actually what these occasional together place corrected five six light
    first second third fourth site sites look looks within collecting
    request adjusted less than spotting quiet suppressed reauthorised reauthorized""".split()
)
_NOTHING_WRONG = r"""(?:side.effects?|problems?|issues?|changes?|concerns?|complaints?|adverse \w+|missed|\0)"""
_UNDERSTOOD = re.compile(
    rf"\b(?:no|nil|denies|without) (?:(?:further|more|new|any) )?{_NOTHING_WRONG}"
    rf"|\w*(?:not|never|n't) miss\w*|\b(?:miss|skip)\w* no\b"
    rf"|\0 (?:has|have) (?:stopped|gone)"
    rf"|\b(?:as before|in date|the edge off|wear\w* off|from today|on top of|until (?:at least )?age)\b"
    r"|\bnow and (?:then|again)\b|\b(?:when|if) (?:required|needed|(?:you|s?he) needs? it)"
    rf"|\blast (?:night|week|month|year)\b|{DATE}|\b{MONTH}|\b{DURATION}|(?:\bx ?)?\d[\w./%]*"
    r"|\b(?:goes )?up to\b"
    r"|\b(?:mon|tues|wednes|thurs|fri|satur|sun)days\b|\bon (?:and|&) off\b|\bwas (?:increas|reduc|start|add|refill)\w*"
)
_PURPOSE = re.compile(r"\bfor (?!the (?:last|final|chop|bin))(?:[\w'/-]+ ?){1,3}")
# Ways to say that something is over which are too loose to be read as a stop.
_MAY_END = re.compile(
    r"\b(?:no longer|any ?more|bin(?:ned)?|scrap\w*|ax(?:e|ed)|ditch\w*|dropp\w+|abandon\w*|thr[eo]wn?|lapsed"
    r"|(?:until|till|up to) (?:last|recently|yesterday|today|now|this|admission|s?he (?:was|\w+ed))|pulled"
    r"|(?:not|never|n't) (?:\w+ ){0,2}(?:collect|fill|pick|start|tak|took|us[ei]"
    r"|dispens|giv|renew|resum)\w*"
    r"|(?:must|should|(?:needs?|has|have) to|(?<=  )to) go(?= *(?:[.,;]|$))"
    r"|cut (?:it|this|them) out|cut out(?= (?:the |his |her )? )"
    r"|(?:told|advised|warned) (?:him |her )?(?:not to|against)(?=\W*$)"
    r"|struck|deleted|discard\w*|rescind\w*|revoked|halted|declin(?:ed|es)|refus\w+|historic\w*|used +for [\w ]+ only"
    rf"|(?:19|20)\d\d ?(?:-|to) ?20\d\d|ex(?=  )|through \w+day|took [^,;]* for {DURATION}"
    r"|to (?:zero|nil|nothing)|(?<![.,])0 ?mg|in the past|used to|behind (?:him|her)|(?<= -)free)\b"
)
_QUALIFIED = re.compile(r"\b(?:if|unless|in which case|more than|with (?:food|alcohol)|driv\w+|together|same time)\b")
_PRONOUN = re.compile(
    r"\b(?:it|them|the (?:drug|tablets?|pills?|medic\w+|latter|former))\b"
    r"|\b(?:this|that|these|which|they|both)(?:'s"
    r"| (?:is|was|are|were|has|have|can|will|should|must|we|s?he|i))\b"
)
# However an ending is put, it seldom does without one of these small words.
_PARTICLE = re.compile(
    r"\b(?:without|enough|nothing|none|off|out|away|until|till|break|gone|over$|not?(?=\W*$| (?:now|more)))\b"
)
_LEFT_HANGING = re.compile(r"\b(?:(?:leave|left|come|stay|keep|now) off|without|enough|no more)\W*$")
_TURN = re.compile(r"\b(?:but|however|although|though)\b")
_ENDING = re.compile(
    r"\b(?:stop\w*|discontinu\w+|ceas\w+|withdr[ae]wn?|held|hold|withh[eo]ld|suspend\w*|paused|finished|completed?"
    r"|ended|end(?= (?:date|\d))|d/c\w*|deprescrib\w+|g[ai]ven? up|(?:took|taken) (?:\w+ ){0,2}away|wean\w*|omit\w*"
    r"|cancel\w+|(?<!on and )(?<!on & )(?<!on/)(?<!-)(?<!edge )(?<!wears )(?<!wearing )"
    r"off(?! to | work| sick| school| and on))\b"
    rf"|{_MAY_END.pattern}"
)
TREATMENT = re.compile(
    r"\b(?:(?<!physical )(?<!speech )(?<!occupational )(?<!talking )(?<!group )(?<!oxygen )(?<!radiation )"
    r"(?:therapy|treatment(?! plan))|(?<!iv )(?<!illicit )(?<!street )(?<!recreational )(?<!using )"
    r"drugs?(?! (?:use|abuse|screen|test|level|allerg|chart))|investigational \w+"
    r"|tablets?|pills?|meds|medications?|medicines?|injections?|infusions?|drops|patch(?:es)?|creams?"
    r"|ointments?|enemas?|suppositor\w+|pessar\w+|gels?|syrup|sachets|nebs|sprays?|depot|supplements?"
    r"|agents?|regimen|painkillers?|analgesi\w+|\w+ (?:inhibitor|blocker)s?"
    r"|all (?:of )?the above|everything(?: else)?)\b"
)
_ITS_OBJECT = re.compile(
    rf"{_PRONOUN.pattern}|{TREATMENT.pattern}|\b(?:both|course|dose|taking|using|script|repeat|date|over)"
)
_REACH = 7  # words from a verb to its object
_NEGATION = re.compile(r"(?:\b(?:not|never|no|nobody|cannot)\b|n't)")
_KEPT = re.compile(r"\b(?:stay\w*|continu\w+|remain\w*|keep\w*|carry on|persever\w+|persist\w*|stick\w*)\b")
_DIRECTIVE = re.compile(r"\b(?:must|should|(?:needs|has) to|told|asked|advised|agreed|promised|will(?= do))\b")
_POINTS_BACK = re.compile(r"^ *which\b|\bthis (?:needs|out|on|up)\b|\bwithout\W*$")
_FORBIDDEN_TO_STOP = re.compile(r"\b(?:not to|must not|should not|do not|don't|never) (?:be )?(?:stop|discontinu)")
_AGREES = re.compile(
    r"\b(?:done|in error|by mistake|disposal|left-?over|turned in|^old \w+$"
    r"|none (?:has|was|taken|given)|(?:not|never) (?:had|been given)|hasn't had)\b"
)
_CARRIED_ON = re.compile(
    r"\bbut (?:\w+ ){0,3}(?:(?:still|been|kept) (?:taking|takes|using|on) (?:it|them)\b"
    r"|carried on\W*$|it (?:had|was) not\W*$)"
)
_ADVISED_AGAINST = re.compile(
    r"(?:\b(?:but|and|however)|[;-]) (?:i |we |was )?(?:\w+ly )?(?:advised|counsell?ed|told) (?:him |her )?"
    r"(?:against(?: it| this)?|not to)\W*$"
)
_WISHED = re.compile(
    r"\b(?:want\w*|wish\w*|ask\w*|request\w*|keen|like|suggest\w*|advis\w+|recommend\w*|thought|tempted|tried"
    r"|told|meant|supposed|nearly|almost|propos\w+|queried|wonder\w*|consider\w*|discuss\w*)\b"
)


def is_plain(words: str, has_purpose: bool = False) -> bool:
    """Whether no word could end a drug. With `has_purpose`, a few words of any kind may follow "for"."""
    words = _PURPOSE.sub(" ", words) if has_purpose else words
    if _HARMLESS.issuperset(re.findall(r"[a-z][a-z']*", words)):  # as most are, and quicker
        return True
    for known in (CONDITION, SYMPTOM, ANALYTE, TEST, DOSE, SCHEDULE):
        words = known.sub("\0", words)
    return _HARMLESS.issuperset(re.findall(r"[a-z][a-z']*", _UNDERSTOOD.sub(" ", words)))


def tells_a_state(words: str) -> bool:
    """As in "heart rate 72 on bisoprolol", where the words before "on" are about the patient."""
    is_measured = re.search(r"\d", words) or any(each.search(words) for each in (CONDITION, SYMPTOM, ANALYTE))
    return bool(is_measured) and not re.search(r"\b(?:was|were|had|when|while|whilst|previous\w*)\b", words)


def may_end(words: str) -> bool:
    return bool(_MAY_END.search(words)) and not _QUALIFIED.search(words)


def trails_off(words: str) -> bool:
    """Whether the rest of a sentence holds a word of absence that belongs to nothing known."""
    for known in (CONDITION, SYMPTOM):
        words = known.sub("\0", words)
    return bool(_PARTICLE.search(_UNDERSTOOD.sub(" _ ", words))) and not _QUALIFIED.search(words)


def goes_on_about_it(words: str) -> bool:
    """Whether what follows a drug turns back to it in words that are not understood."""
    found = _PRONOUN.search(words) or _TURN.search(words)
    if not found or _QUALIFIED.search(words):
        return False
    opening = max(words.rfind(mark, 0, found.start()) for mark in ",;") + 1
    return not is_plain(_TURN.sub(" ", words[opening:]), has_purpose=True)


def orders_it(words: str) -> bool:
    """Whether what is not understood about a drug is an order or a promise: "which she has been asked to forgo"."""
    return any(
        _DIRECTIVE.search(clause)
        and (_PRONOUN.search(clause) or _POINTS_BACK.search(clause))
        and not is_plain(_DIRECTIVE.sub(" ", clause.replace("which", "")), has_purpose=True)
        and not _QUALIFIED.search(clause)
        and not _NEGATION.search(clause)
        for clause in re.split(r"[,;]", words)
    )


def refers_back(sentence: str) -> bool:
    """The same, of the next sentence."""
    is_terse = len(sentence.split()) < 7 and (may_end(sentence) or bool(_LEFT_HANGING.search(sentence)))
    pronoun = _PRONOUN.search(sentence)
    # Far into a sentence, "it" has had other things to stand for.
    is_early = pronoun is not None and len(sentence[: pronoun.start()].split()) <= _REACH
    return is_terse or (is_early and goes_on_about_it(sentence) and not _FORBIDDEN_TO_STOP.search(sentence))


def ends_unnamed(sentence: str, thing: re.Pattern[str] = TREATMENT) -> bool:
    """As "eye drops stopped" does."""
    return any(
        (named := thing.search(clause))
        and (found := _ENDING.search(clause))
        and len(clause[found.end() : named.start()].split()) < _REACH
        and not _NEGATION.search(clause, 0, found.start())
        and not re.search(r"\b(?:if|in which case|review\w*|reconcil\w+|consider\w*|before|list)\b", clause)
        for clause in re.split(r"[,;]", sentence)
    )


def ended_initials(sentence: str) -> list[str]:
    """The abbreviations that may be of a drug that is over, as in "CBZ stopped"."""
    lower = sentence.lower()
    if not _ENDING.search(lower):
        return []
    return [
        word
        for word in map(str.lower, re.findall(r"\b[A-Z]{3,4}\b", sentence))
        if word not in ENGLISH
        and not any(known.fullmatch(word) for known in (CONDITION, SYMPTOM, ANALYTE, TEST, SCHEDULE, EVENT, _ENDING))
        and ends_unnamed(lower, re.compile(rf"\b{word}\b"))
    ]


def contested(lead: str, tail: str) -> str:
    """What becomes of a stop, given the words before and after it: take, doubt, or nothing if it stands."""
    if _WISHED.search(lead) and _ADVISED_AGAINST.search(tail):
        return "take"
    if _WISHED.search(lead) and (turn := _TURN.search(tail) or re.search(r";| - ", tail)):
        rest = tail[turn.end() :]
        if kept := _KEPT.search(rest):
            is_sure = _TURN.search(turn[0]) and not _NEGATION.search(rest, 0, kept.start())
            return "take" if is_sure else "doubt"
        if re.search(
            r"\b(?:against|declin|refus|disagree|overrul|persuad|still)"
            r"|(?:did|has|would) ?n[o']t",
            rest,
        ):
            return "doubt"
    if _CARRIED_ON.search(tail):
        return "doubt"
    clause = re.split(r"[,;:(>]|\s-\s|\b(?:and|so|but|since|after|therefore|hence|as|because|now)\b", lead)[-1]
    if re.search(
        r"(?:not|n't) (?:want|wish|like|agree|consent|allow)\w*"
        r"(?: (?:to|have|be|the|his|her))* *$",
        clause,
    ):
        return "take"
    if re.search(r"(?:not|n't|never) (?:be |to )*\w+ n?or $", clause):
        return "take"
    is_denied = re.search(
        r"(?:not|n't|never) (?:\w+ )?(?:think|feel|believe"
        r"|recommend|advise|ready|prepared|time|intend|true|to)\b"
        r"|\b(?:nobody|no one|no (?:reason|need|plans?|question|intention)"
        r"|refus\w+|declin\w+|against|oppos\w+"
        r"|reluctant|resist\w*|afraid|worried|denies|mistakenly|wrongly)\b",
        clause,
    )
    return "doubt" if is_denied else ""


def has_ending(words: str) -> bool:
    return bool(_ENDING.search(words))


def agrees_with_ending(words: str) -> bool:
    """Too loose to stop a drug, as "prednisone done" is, yet no contradiction of its stop."""
    found = _AGREES.search(words) or _MAY_END.search(words)
    return found is not None and not _NEGATION.search(words, 0, found.start())


def has_loose_ending(lower: str) -> bool:
    """Whether a word of ending is neither denied nor plainly about something else."""
    return any(
        (found := _ENDING.search(clause))
        and not _NEGATION.search(clause, 0, found.start())
        and not _QUALIFIED.search(clause)
        and "to be completed" not in clause
        and not _is_about_other(clause[: found.start()].split()[-3:], clause[found.end() :].split()[:3])
        for clause in re.split(r"[,;]", lower)
    )


def _is_about_other(before: list[str], after: list[str]) -> bool:
    """As "the bleeding has stopped" and "stopped smoking" are, but not "stopped for bleeding"."""
    subject = " ".join(before)
    if any(each.search(subject) for each in (SYMPTOM, TEST, HABIT, EVENT)) and not _PRONOUN.search(subject):
        return True
    return bool(after) and not NO_OBJECT.match(" ".join(after)) and not _ITS_OBJECT.search(" ".join(after))
