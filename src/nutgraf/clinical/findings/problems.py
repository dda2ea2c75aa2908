"""The problems that a statement holds, and whether each is the patient's."""

import re
from collections.abc import Iterator

from nutgraf.clinical.dates import ANY_DATE
from nutgraf.clinical.drugs.formulary import DRUG_SECTIONS, Drug
from nutgraf.clinical.findings.results import RESULT
from nutgraf.clinical.prose.facts import Fact, content_words, trimmed
from nutgraf.clinical.prose.statements import Statement
from nutgraf.clinical.prose.terms import (
    ANALYTE,
    CONDITION,
    CONDITIONS,
    EVENT,
    FOLLOW_UP,
    SYMPTOM,
    TEST,
    canonical,
)
from nutgraf.document import Span
from nutgraf.language.assertions import Assertion
from nutgraf.language.triggers import RELATIVES

_INTRODUCED = re.compile(
    r"\b(?:diagnos(?:ed with|is of|tic of)|newly diagnosed(?! with)|found to have|meets? criteria for"
    r"|(?<!day )(?<!week )(?<!month )(?<!\d )(?:history|hx) (?:of"
    r"|significant for|notable for)|h/o|(?<!no )(?<!nil )known(?: case of)?(?! to)"
    r"|k/c/o|dx(?! of)|imp|suffers from"
    r"|background of|(?:y\.?/?o\.?|old)(?: \w+){0,2} with(?! a (?:past|hist|\d)| (?:pmh|h/o|hx|history))"
    r"|pmhx?(?: of| significant for)?) "
)
LIST_END = re.compile(
    r"\b(?:who|which|presents?|presenting|presented|here|comes?|came|seen|admitted|returns?|attends?|is"
    r"|was)\b|;"
)
_PROSE = re.compile(r"(?:in|on|at|since|after|over|during|the|this|he|she|his|her|overall|today|however)\b")
_AND = re.compile(r"\([^()]*\)|( and | & )")
_RESOLVED = re.compile(
    r"\b(?:resolved|resolution|cleared|healed|settled|cured|in remission|recovered|subsided|corrected"
    r"|gone|no longer has)\b"
    r"|(?<=\| )(?:completed|inactive)\b"
)
_RESOLVED_AFTER = re.compile(
    r"[ ,.-]+(?:now |since )?resolved\W*$|(?:, [\w-]+(?: [\w-]+){0,2})*,? and (?:[\w-]+ ){1,3}have (?:\w+ )?resolved"
)
# "Breast cancer, stage 2, ER positive" is one problem.
_QUALIFIER = re.compile(
    r" ?(?:[\w/-]+[ -](?:positive|negative)|[cp]?t\d\w*|(?:stage|grade|class) \w+"
    r"|\w+ly \w+ed|(?:small|large) vessel)\W*"
)
_NOT_RESOLVED = re.compile(
    r"\b(?:not|n't|never|until|once|if|when|partially|partly|almost|nearly|mostly|largely|ensure|confirm"
    r"|check)\b"
)
_NO_PROBLEM = re.compile(
    r"\b(?:nil|none|well|stable|improv\w+|better|unchanged|normal|unremarkable|continue\w*|review\w*"
    r"|discuss\w+|advis\w+|plan|patient|pt"
    r"|will|we|i|he|she|visit|exam\w*|annual|routine|above|otherwise|fit|healthy|controlled|signed|see"
    r"|as before|check|monitor|refer\w*"
    r"|reassur\w+|encourag\w+|is|was|are|were|has|have|start\w*|stop\w*|off|good|doing|dr|regards|yours"
    r"|follow|return|order\w*|diet|safety|medical|testing|counsel\w+|education|treatment|agreements?"
    r"|instructions?|eu[a-z]+(?:ic|oid)|normo[a-z]+|afebrile|asymptomatic|free|dn[ri]|dnacpr|full code"
    r"|remission|discharged|please|on file|unclear|unknown)\b|^\w+ed(?: in \d|\W*$)"
)
# The name of a problem is a noun phrase. These words make a remark of it: "her second in a year", "keen to cut down".
_REMARK = re.compile(
    r"^(?:his|her|their|its|this|that|now|still|also|both|all)\b|\b(?:it|him|they|says|said|told|wants?|would)\b"
    r"|(?<!due )(?<!secondary )(?<!related )(?<!refractory )(?<!resistant )(?<!metastatic )(?<!injury )\bto [a-z]"
    r"|^\w+ for (?:years|months|weeks|now)\b"
)
_GUARDED = re.compile(
    r"\b(?:risk|prevent\w*|prophyla\w+|screen\w*|vaccin\w+|jab|test(?:ed|ing)? for|against|protect\w*"
    r"|during(?= (?:\w+ )?$)|discussed|counsell?ed|warned|worr\w+|fear\w*|avoid|leaflet"
    r"|immuni[sz]\w+|immun(?:e|ity) to|assessment of"
    r"|ask\w* (?:about|re|whether|if)|too early|if any"
    r"|(?:not|n't) (?:think|believe|support|suggest|meet|fit)|doubt|rebound|could|would"
    r"|(?:work-?up|evaluat\w+|check\w*|look\w*|assess\w*|investigat\w+) for|nothing (?:\w+ ){0,3}(?:to|suggests)"
    r"|were s?he to|should s?he|chances? of|probability|educat\w+"
    r"|warning (?:signs?|symptoms)|exposure to|exposed to|contact with"
    r"|(?:may|can|might) (?:cause|lead|trigger|worsen)"
    r"|effects (?:include|such)|never (?:\w+ )?diagnosed)\b"
)
_OTHER = rf"\b(?:{RELATIVES}|partner|spouse|friend|coworker|colleague|relative)s?\b"
_OF_ANOTHER = re.compile(
    rf"{_OTHER}(?:'s|,? who (?:has|had|is|was)|(?: with| w/| had| has))(?: (?!s?he |and |about )[\w'-]+){{0,3}} $"
)
_OF_A_SPOUSE = re.compile(r"(?:\bwife\b.*\bshe|\bhusband\b.*\bhe) (?:has|had) (?:\w+ ){0,2}$")
_TESTED_CLEAR = re.compile(r"[\w-]+(?: [a-e])? (?:neg|nr|non[ -]?reactive|-ve)\b")
_IN_ANOTHER = re.compile(rf"[\w' -]{{1,30}} in (?:an?|one|two|both|his|her) (?:\w+ )?{_OTHER}")
_EXCLUDED = re.compile(r"(?<!not )(?<!to )\brul(?:e[sd]|ing) out (?:[\w-]+ ){0,3}$")
_DOUBTED = re.compile(
    r"\?|\b(?:vs|versus|consider(?:ed)?|differentials?|ddx|indeterminate|equivocal|possibility|initially thought"
    r"|wonder\w*|concern(?:ed|s)? (?:about|that|for|s?he)|question of)\b"
)
# However a doubt or a denial is put, it seldom does without one of these.
_HEDGE = re.compile(
    r"n't|\b(?:no|not|nothing|none|never|neither|nor|nil|without|whether|if|unless|may|might|can|should|than|less|little"
    r"|about|re|out|against|free of|clear of|negative for|unlikely|mimic\w*|like|asks?|asked|convinced|idea|getting"
    r"|(?<!i )(?<!we )(?:believes?|thinks?|thought)|suspici\w+|suggest\w*|raises?|raised the|query|queried|read"
    r"|googl\w+|scared|afraid|anxious|frightened|terrified|develop(?:ing)?|reassur\w+|prone|predispos\w+|carrier"
    r"|exclu\w+|mistaken|mis\w+osed|label\w*)\b"
)
_VERDICT = re.compile(
    r"\b(?:(?:was|is|were|been|now|since) (?:not|never|\w+ out|\w+ed as)(?! (?:well )?contr)|unlikely|unproven"
    r"|unconfirmed|(?:was|is|were) negative"
    r"|excluded|disproved|discounted|dismissed|refuted|withdrawn|wrong|in error|runs in|scare"
    r"|a (?:possibility|worry|concern|risk)|not (?:seen|found|present|confirmed|shown|supported|met))\b"
)
_NEW_CLAUSE = re.compile(r"\b(?:(?:and|as|because) (?:s?he |also )*(?:has|had|is)|confirm\w*|due to)\b")
_RELATIVE_LEADS = re.compile(rf"(?:[\w'-]+ ){{0,3}}{_OTHER}(?! (?:report|say|said|state|note|think|tell|feel|describ))")
_PATIENT = re.compile(r"\b(?:s?he|him|his|her|patient|pt)\b")
_SAMPLED = re.compile(rf"{TEST.pattern} of (?:[\w-]+ ){{0,3}}$")
_NAMES_A_TEST = re.compile(r"hiv|tb|hepatitis|covid(?:-19)?|flu|influenza|co?eliac")
_ORDERING = re.compile(r"\b(?:sen[dt]|order(?:ed)?|request(?:ed)?|(?:re)?check|drawn?|pending)\b")
_SAYS_NOTHING = re.compile(r"(?:lesion|flare|exacerbation|infection)s?")  # without a place or an illness
_LONG_PIECE = 60


def condition_named(text: str) -> str:
    """The name under which statements about one problem are gathered."""
    terms = [found[0] for found in CONDITION.finditer(text)]
    if not terms:
        bare = _RESOLVED.sub("", ANY_DATE.sub("", re.split(r"\(| - |:", text)[0]))
        return " ".join(sorted(content_words(bare) - {"now", "fully", "likely", "possible", "probable"}))
    return canonical(terms[0], CONDITIONS)


def listed_problems(statement: Statement) -> Iterator[Span]:
    """The items that a section or a phrase such as "history of" gives as problems, whatever their words."""
    lower, section = statement.lower, statement.section
    start, end = 0, len(lower)
    if section not in ("problems", "resolved") or _PROSE.match(lower) or LIST_END.search(lower.replace(";", "")):
        found = _INTRODUCED.search(lower)
        is_heading = section == "assessment" and len(lower.split(" - ")[0].split(":")[0].split(",")[0].split()) < 7
        if found:
            closing = LIST_END.search(lower, found.end())
            start, end = found.end(), closing.start() if closing else end
        elif (is_heading or section in ("problems", "resolved")) and not _PROSE.match(lower):
            end = len(re.split(r" - |[:,;]", lower)[0])
        else:
            return
    pieces: list[Span] = []
    for piece in statement.pieces:
        if pieces and _QUALIFIER.fullmatch(lower, *piece) and not CONDITION.search(lower, *piece):
            piece = Span(pieces.pop().start, piece.end)
        pieces.append(piece)
    for piece in pieces:
        first, last = max(piece.start, start), min(piece.end, end)
        for found in _AND.finditer(lower, first, max(first, last)):
            if found[1]:
                yield Span(first, found.start())
                first = found.end()
        if first < last:
            yield Span(first, last)
            if start and not section and SYMPTOM.search(lower, first, last):
                return  # "A boy with asthma, fever since Monday, pulling his ear" has come to the complaint.


def problem_facts(statement: Statement, drugs: list[Drug], listed: list[Span]) -> Iterator[Fact]:
    lower, section = statement.lower, statement.section
    seen = set()
    for term in CONDITION.finditer(lower):
        if term[0] in ("cap", "caps") and not statement.text[term.start() : term.end()].isupper():  # a capsule
            continue
        item = next((each for each in listed if each.start <= term.start() < each.end), None)
        span = item or statement.piece_at(term.start())
        seen.add(span)
        if item is None and _is_a_test(statement, term):
            continue
        # In "biopsy of the lesion excludes melanoma" the finding is the second term.
        if _SAMPLED.search(lower, span.start, term.start()) and CONDITION.search(lower, term.end(), span.end):
            continue
        is_crowded = (
            any(span.start <= drug.start < span.end for drug in drugs) or span.end - span.start > 2 * _LONG_PIECE
        )
        action = _standing(statement, span, term.start(), item is not None)
        if action == "hedged":
            span = Span(0, len(lower))
        elif is_crowded and action not in ("uncertain", "resolved", "excluded", "denied"):
            # The name alone, so that a drug that was later stopped is not quoted as part of a problem.
            before = re.search(
                r"(?:\b(?:type \w+|chronic|acute|severe|left|right|recurrent|paroxysmal|pressure|breast|lung"
                r"|\w+-induced"
                r"|prostate|colon|bowel|bladder|kidney|liver|skin|thyroid|ovarian|stage \w+|\w+(?:al|ic|ary)) )*$",
                lower[span.start : term.start()],
            )
            span = Span(term.start() - len(before[0] if before else ""), term.end())
            action = action and "mentioned" if item is None else action
            action = "" if _SAYS_NOTHING.fullmatch(lower, *span) else action
        if action == "resolved" and not _RESOLVED.search(lower, *span) and section != "resolved":
            span = Span(span.start, len(lower))
        if action:
            yield Fact("problem", canonical(term[0], CONDITIONS), action, *trimmed(lower, *span))
    for item in listed:
        start, end = trimmed(lower, *item)
        if first_drug := next((drug for drug in drugs if item.start <= drug.start < item.end), None):
            cut = re.compile(r" on | - |\(").search(lower, start, first_drug.start)
            end = cut.start() if cut else start
        text = lower[start:end]
        head = re.split(r"\(| - ", text)[0]
        is_remark = _NO_PROBLEM.search(head) or (_REMARK.search(head) and not SYMPTOM.search(head))
        is_other = is_remark or any(each.search(text) for each in (EVENT, RESULT, FOLLOW_UP, TEST))
        if item not in seen and not is_other and re.search("[a-z]{2}", text) and (name := condition_named(text)):
            last_word = start + len(re.split(r"\(| - | likely| resolved", text)[0].rstrip(" .")) - 1
            is_denied = re.match(r"(?:no|not|nil|denies|never)\b", text)
            if not is_denied and (action := _standing(statement, Span(start, end), last_word, True)):
                seen.add(item)
                is_symptom = SYMPTOM.search(text) and section not in ("problems", "resolved")
                yield Fact(
                    "problem",
                    name,
                    "reported" if is_symptom and action in ("listed", "history") else action,
                    *trimmed(lower, start, end),
                )
    if section not in (*DRUG_SECTIONS, "examination", "plan", "follow-up"):
        for piece in statement.pieces:
            symptom = SYMPTOM.search(lower, *piece)
            is_free = not any(
                start < piece.end and piece.start < end for start, end in (*seen, *(each[:2] for each in drugs))
            )
            if is_free and symptom and symptom[0] not in ("symptom", "symptoms", "sx", "fit", "period"):
                if lower.startswith(" free", symptom.end()):
                    continue
                action = _standing(statement, piece, symptom.start(), False)
                if action in ("stated", "history", "resolved"):
                    yield Fact(
                        "problem",
                        symptom[0],
                        action if action == "resolved" else "reported",
                        *trimmed(lower, *piece),
                    )
    if (
        not seen
        and not drugs
        and (found := _RESOLVED.search(lower))
        and not _NOT_RESOLVED.search(lower, 0, found.start())
    ):
        piece = statement.piece_at(found.start())
        yield Fact("problem", condition_named(lower[slice(*piece)]), "resolved", *trimmed(lower, *piece))


def _standing(statement: Statement, span: Span, place: int, is_listed: bool) -> str:
    """Empty for a problem that is not the patient's."""
    lower, assertion = statement.lower, statement.assertion(place)
    opening = 0 if "immuni" in lower else min(span.start, statement.piece_at(place).start)
    if assertion in (Assertion.FAMILY, Assertion.HYPOTHETICAL) or _GUARDED.search(lower, opening, place):
        return ""
    if _OF_ANOTHER.search(lower, 0, place) or _OF_A_SPOUSE.search(lower, 0, place) or _IN_ANOTHER.match(lower, place):
        return ""
    if re.match(
        r"[\w' -]{0,24}? (?:risk|prevention|prophylaxis|screen|vaccin|jab|shot|test\b|(?:self.)?(?:management"
        r"|care) plan|nurse|educat|team|clinic\b|antibod|antigen|serolog)",
        lower[place : span.end],
    ):
        return ""
    ending = _RESOLVED.search(lower, *span) or _RESOLVED_AFTER.match(lower, span.end)
    # In "the rash cleared and is unrelated to her epilepsy" it is not the epilepsy that cleared.
    ending = None if ending and len(lower[ending.end() : place].split()) > 3 else ending
    if statement.section == "resolved" or (ending and not _NOT_RESOLVED.search(lower, span.start, ending.start())):
        return "resolved"
    if (
        assertion == Assertion.NEGATED
        or _EXCLUDED.search(lower, span.start, place)
        or _TESTED_CLEAR.match(lower, place)
    ):
        return "excluded" if re.search(r"rule[sd] out|exclude[sd]", lower[slice(*span)]) else "denied"
    if assertion == Assertion.UNCERTAIN or _DOUBTED.search(lower, span.start, span.end + 1):
        return "uncertain"
    if assertion == Assertion.HISTORICAL and statement.section != "problems":
        return "history"
    if re.match(r"[\w'-]+ (?:tablets|medic|drugs|treatment)", lower[place:]) and not is_listed:
        return "mentioned"
    if not is_listed and is_a_relatives(lower, place):
        return ""
    if statement.section != "problems" and _is_hedged(statement, span, place):
        return "hedged"
    return "listed" if is_listed else "stated"


def _is_a_test(statement: Statement, term: re.Match[str]) -> bool:
    """Whether an illness names the test for it, as in "send HbA1c, LFT and HIV"."""
    if not _NAMES_A_TEST.fullmatch(term[0]):
        return False
    listed = statement.lower[statement.lower.rfind(":", 0, term.start()) + 1 :]  # "CXR: TB" is a result.
    items = [each.strip(" .") for each in re.split(r"[,;+]| and | & ", _ORDERING.sub(",", listed))]
    is_among_tests = any(known.fullmatch(item) for item in items for known in (TEST, ANALYTE))
    return term[0] in items and (is_among_tests or bool(_ORDERING.match(statement.lower)))


def is_a_relatives(lower: str, place: int) -> bool:
    """Whether a sentence opens with a relative, and has not yet turned to the patient."""
    relative = _RELATIVE_LEADS.match(lower)
    return relative is not None and relative.end() <= place and not _PATIENT.search(lower, relative.end(), place)


def _is_hedged(statement: Statement, span: Span, place: int) -> bool:
    """Whether its clause holds a word of denial or doubt that no rule has accounted for."""
    lower = statement.lower
    lead = _NEW_CLAUSE.split(lower[statement.piece_at(place).start : place])[-1]
    tail = re.split(r"\b(?:and|with|which|so|on|since|after|as)\b", lower[place : span.end])[0]
    is_own = re.search(r"\b(?:his|her|your) (?:\w+ )?$", lead)
    return bool((_HEDGE.search(lead) and not is_own) or _VERDICT.search(tail))
