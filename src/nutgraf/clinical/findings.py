"""The problems, events, results and follow-ups that a statement holds."""

import re
from collections.abc import Iterator

from nutgraf.clinical.dates import ANY_DATE, days_in
from nutgraf.clinical.drugs import DRUG_SECTIONS, Drug
from nutgraf.clinical.facts import Fact, content_words, trimmed
from nutgraf.clinical.statements import Statement
from nutgraf.clinical.terms import (
    ANALYTE,
    ANALYTES,
    CONDITION,
    CONDITIONS,
    EVENT,
    SERVICE,
    SYMPTOM,
    TEST,
    TESTS,
)
from nutgraf.document import Span
from nutgraf.language.assertions import Assertion

_UNIT = r"(?:%|(?:[mµμunpk]?(?:g|mol|eq|iu|u)|ml|x ?10\S{1,3}|cells|copies)/[\w/.²]*\w|mm ?hg|kg|lbs?)"
_VALUE = rf"(?P<value>[<>]?\d+(?:[.,]\d+)?(?:/\d{{2,3}}(?!/))?)(?: ?(?:-+>|→|to) ?(?P<then>\d+(?:\.\d+)?))?(?!\d|[./-]\d)(?: ?{_UNIT})?"
_LINK = r"(?:[ :=|(]|- |\b(?:was|is|of|now|today|level|levels|at|to|up|down|rose|fell|has|risen|fallen|improved|stable|came back|remains|dropped|increased|decreased|from \d[\d.]*)\b)*+"
_RESULT = re.compile(
    rf"(?P<name>{ANALYTE.pattern}|\b[a-z]+ level|\b[a-z][\w-]+(?=[ :]+[\d.]+ ?[mµμunp]?(?:g|mol|iu"
    rf"|u)/[dm]?l\b)){_LINK}{_VALUE}(?! ?(?:mg|mcg|meq|g|units|days?|weeks?|months?|years?|times|x)\b)"
)
_INTRODUCED = re.compile(
    r"\b(?:diagnos(?:ed with|is of)|(?<!day )(?<!week )(?<!month )(?<!\d )(?:history|hx) (?:of"
    r"|significant for|notable for)|h/o|known(?: case of)?(?! to)|suffers from"
    r"|background of|(?:y\.?/?o\.?|old)(?: \w+){0,2} with(?! a (?:past|hist|\d)| (?:pmh|h/o|hx|history))"
    r"|pmhx?(?: of| significant for)?) "
)
_LIST_END = re.compile(
    r"\b(?:who|which|presents?|presenting|presented|here|comes?|came|seen|admitted|returns?|attends?|is"
    r"|was)\b|;"
)
_AND = re.compile(r"\([^()]*\)|( and | & )")
_RESOLVED = re.compile(
    r"\b(?:resolved|resolution|cleared|healed|settled|cured|in remission|recovered|gone|no longer has)\b"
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
    r"|instructions?)\b"
)
_GUARDED = re.compile(
    r"\b(?:risk|prevent\w*|prophyla\w+|screen\w*|vaccin\w+|jab|test(?:ed|ing)? for|against|protect\w*"
    r"|worr\w+|fear\w*|avoid|leaflet|immuni[sz]\w+|assessment of)\b"
)
_FOLLOW_UP = re.compile(
    r"\b(?:follow[ -]?up (?:in|with|on|at|after|\d|ct|mri|scan|appoint)|f/u|fu (?:in|\d)|(?:review|r/v|rv"
    r"|see (?:her|him|again)|return|rtc|see)(?: \w+){0,3} (?:in )?(?:\d|one|two|three|four|six|a (?:week"
    r"|month|year))"
    r"|re-?check(?!ed)|repeat(?! presc| med)|refer(?:ral|red)?\b|due(?! to)|overdue|pending|await\w*"
    r"|outstanding|scheduled?|book(?:ed)?|arranged?|order(?:ed)?"
    r"|request(?:ed)?|listed for|not (?:yet )?(?:been )?(?:done|performed|booked|scheduled|attended)"
    r"|needs? (?:an? )?(?=\w+(?:scopy|gram)|ct|mri|echo)|check(?= )|will (?:obtain|get)|surveillance|2ww)"
)
_UNDONE = re.compile(r"\b(?:not|never|overdue|pending|await\w*|outstanding|missed|dna|still|yet)\b")
_DONE = re.compile(
    r"\b(?:show\w*|reveal\w*|demonstrat\w+|confirm\w+|found|normal|clear|negative|positive|done|performed"
    r"|completed|unremarkable|stable|unchanged|seen|saw|attended|benign|had|underwent|no longer needed)\b|:"
)
_INTENDED = re.compile(
    r"\b(?:will|plan\w*|consider\w*|schedul\w+|await\w*|listed|recommend\w*|discuss\w+|declin\w+|candidate"
    r"|may|might|need\w*|refer\w*|book\w*|upcoming|before|prior to|pre-op|option|offered"
    r"|for (?:an? )?(?:\w+ )?$)"
)
_LEVEL = re.compile(r"\b[a-z]{6,} level\b")
_LONG_PIECE = 60


def finding_facts(statement: Statement, drugs: list[Drug]) -> Iterator[Fact]:
    if statement.section in ("family", "allergies", "alerts"):
        return
    lower = statement.lower
    yield from _results(statement)
    listed = list(_listed(statement))
    for piece in statement.pieces:
        follow_ups = list(_follow_ups(statement, piece))
        yield from follow_ups
        event = EVENT.search(lower, *piece)
        if (
            not follow_ups
            and (event or statement.section == "procedures")
            and content_words(lower[slice(*piece)]) - {"none", "nil"}
        ):
            place = event.start() if event else piece.start
            is_real = statement.assertion(place) in (Assertion.AFFIRMED, Assertion.HISTORICAL)
            if (
                is_real
                and not _INTENDED.search(lower[piece.start : place])
                and not re.search(r"\b(?:planned|next|declined)\b", lower[place : piece.end])
            ):
                item = next((each for each in listed if each.start <= place < each.end), piece)
                yield Fact("event", "", "past", *trimmed(lower, *item))
    yield from _problems(statement, drugs, listed)


def condition_named(text: str) -> str:
    """The name under which statements about one problem are gathered."""
    terms = [found[0] for found in CONDITION.finditer(text)]
    if not terms:
        bare = _RESOLVED.sub("", ANY_DATE.sub("", re.split(r"\(| - |:", text)[0]))
        return " ".join(sorted(content_words(bare) - {"now", "fully", "likely", "possible", "probable"}))
    return _canonical(terms[0], CONDITIONS)


def _canonical(term: str, table: dict[str, str]) -> str:
    return table.get(term) or table.get(term.removesuffix("s")) or term.replace("ae", "e")


def _listed(statement: Statement) -> Iterator[Span]:
    """The items that a section or a phrase such as "history of" gives as problems, whatever their words."""
    lower, section = statement.lower, statement.section
    start, end = 0, len(lower)
    if section not in ("problems", "resolved") or _LIST_END.search(lower.replace(";", "")):
        found = _INTRODUCED.search(lower)
        is_heading = (
            section == "assessment" and len(lower.split(" - ")[0].split(":")[0].split(",")[0].split()) < 7
        )
        if found:
            closing = _LIST_END.search(lower, found.end())
            start, end = found.end(), closing.start() if closing else end
        elif is_heading or section in ("problems", "resolved"):
            end = len(re.split(r" - |[:,;]", lower)[0])
        else:
            return
    for piece in statement.pieces:
        first, last = max(piece.start, start), min(piece.end, end)
        for found in _AND.finditer(lower, first, max(first, last)):
            if found[1]:
                yield Span(first, found.start())
                first = found.end()
        if first < last:
            yield Span(first, last)


def _problems(statement: Statement, drugs: list[Drug], listed: list[Span]) -> Iterator[Fact]:
    lower, section = statement.lower, statement.section
    seen = set()
    for term in CONDITION.finditer(lower):
        item = next((each for each in listed if each.start <= term.start() < each.end), None)
        span = item or statement.piece_at(term.start())
        seen.add(span)
        is_crowded = (
            any(span.start <= drug.start < span.end for drug in drugs)
            or span.end - span.start > 2 * _LONG_PIECE
        )
        action = _standing(statement, span, term.start(), item is not None)
        if is_crowded and action not in ("uncertain", "resolved", "excluded"):
            # The name alone, so that a drug that was later stopped is not quoted as part of a problem.
            before = re.search(
                r"(?:\b(?:type \w+|chronic|acute|severe|left|right|recurrent|paroxysmal|breast|lung"
                r"|prostate|\w+(?:al|ic|ary)) )*$",
                lower[span.start : term.start()],
            )
            span = Span(term.start() - len(before[0] if before else ""), term.end())
            action = action and "mentioned" if item is None else action
        if action == "resolved" and not _RESOLVED.search(lower, *span) and section != "resolved":
            span = Span(span.start, len(lower))
        if action:
            yield Fact("problem", _canonical(term[0], CONDITIONS), action, *trimmed(lower, *span))
    for item in listed:
        start, end = trimmed(lower, *item)
        if first_drug := next((drug for drug in drugs if item.start <= drug.start < item.end), None):
            cut = re.compile(r" on | - |\(").search(lower, start, first_drug.start)
            end = cut.start() if cut else start
        text = lower[start:end]
        is_other = _NO_PROBLEM.search(re.split(r"\(| - ", text)[0]) or any(
            each.search(text) for each in (EVENT, _RESULT, _FOLLOW_UP, TEST)
        )
        if (
            item not in seen
            and not is_other
            and re.search("[a-z]{2}", text)
            and (name := condition_named(text))
        ):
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
                start < piece.end and piece.start < end
                for start, end in (*seen, *(each[:2] for each in drugs))
            )
            if is_free and symptom and symptom[0] not in ("symptoms", "sx", "fit", "period"):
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
    if assertion in (Assertion.FAMILY, Assertion.HYPOTHETICAL) or _GUARDED.search(
        lower, 0 if "immuni" in lower else span.start, place
    ):
        return ""
    if re.match(
        r"[\w' -]{0,24}? (?:risk|prevention|prophylaxis|screen|vaccin|jab|test\b|(?:self.)?(?:management"
        r"|care) plan|nurse|clinic\b|antibod|antigen|serolog)",
        lower[place : span.end],
    ):
        return ""
    ending = _RESOLVED.search(lower, *span) or re.compile(r"[ ,.-]+(?:now |since )?resolved\W*$").match(
        lower, span.end
    )
    if statement.section == "resolved" or (
        ending and not _NOT_RESOLVED.search(lower, span.start, ending.start())
    ):
        return "resolved"
    if assertion == Assertion.NEGATED:
        return "excluded" if re.search(r"ruled out|excluded", lower[slice(*span)]) else "denied"
    if assertion == Assertion.UNCERTAIN or re.search(
        r"\?|\b(?:vs|versus|consider|differentials?|ddx)\b", lower[span.start : span.end + 1]
    ):
        return "uncertain"
    if assertion == Assertion.HISTORICAL and statement.section != "problems":
        return "history"
    return "listed" if is_listed else "stated"


def _results(statement: Statement) -> Iterator[Fact]:
    lower = statement.lower
    for found in _RESULT.finditer(lower):
        before = lower[statement.piece_at(found.start()).start : found.start()]
        is_aim = re.search(
            r"\b(?:target|goal|aim\w*|keep|until|if|when|once|baseline|vitamin|vit)\b", before
        ) or re.match(r" ?(?:-\d|target|goal)", lower[found.end() :])
        if (
            not is_aim
            and not re.fullmatch(r"(?:19|20)\d\d", found[0][-4:])
            and statement.assertion(found.start()) != Assertion.FAMILY
        ):
            value = found["then"] or found["value"]
            if "/" in value and not found["name"].startswith("b"):  # "HbA1c 3/12" is in three months
                continue
            yield Fact("result", _canonical(found["name"], ANALYTES), "latest", *found.span(), value)
    test = TEST.search(lower) or SERVICE.search(lower)
    if (
        test
        and (done := _DONE.search(lower, *statement.piece_at(test.start())))
        and not _RESULT.search(lower)
    ):
        piece = statement.piece_at(test.start())
        is_intended = _UNDONE.search(lower, piece.start, done.start()) or _INTENDED.search(
            lower, piece.start, done.start()
        )
        if (
            not is_intended
            and statement.assertion(test.start()) in (Assertion.AFFIRMED, Assertion.NEGATED)
            and not re.search(r"\bto $", lower[: done.start()])
        ):
            later = next(
                (each.start for each in statement.pieces if each > piece and _FOLLOW_UP.search(lower, *each)),
                len(lower),
            )
            action = "report" if test.re is TEST else "seen"
            yield Fact("result", _awaited(test), action, *trimmed(lower, piece.start, later))


def _awaited(found: re.Match[str]) -> str:
    return found[1] or found[2] if found.re is SERVICE else _canonical(found[0], TESTS | ANALYTES)


def _follow_ups(statement: Statement, piece: Span) -> Iterator[Fact]:
    lower = statement.lower
    text = lower[slice(*piece)]
    cue = _FOLLOW_UP.search(text)
    if not cue and (
        statement.section != "follow-up" or piece.start or not content_words(text) - {"none", "nil"}
    ):
        return
    things = [found for pattern in (TEST, ANALYTE, SERVICE, _LEVEL) for found in pattern.finditer(text)]
    word = cue[0] if cue else ""
    is_vague = re.match(
        r"check|order|request|due|repeat|pending|await|schedul|book|arrange|surveil|not|outst", word
    )
    is_over = re.search(
        r"\b(?:show\w+|reveal\w+|normal|was|stable|unchanged|here for|presents|seen for|thank)\b", text
    ) or _RESULT.search(text)
    is_unneeded = (
        re.search(r"\bno (?:\w+ ){0,3}$|not (?:need|require)", text[: cue.start()] if cue else "")
        or (re.search(r"not (?:needed|required)|\b(?:if|prn|as needed)\b", text)
        and days_in(text) is None)
    )
    is_conditional = re.match(r"\s*if\b", lower)
    if (
        (is_vague and not things and days_in(text) is None and not EVENT.search(text))
        or (is_over and not _UNDONE.search(text) and days_in(text) is None)
        or is_unneeded
        or is_conditional
    ):
        return
    if (
        re.match(r"f/u|follow", word)
        and not things
        and days_in(text) is None
        and not re.search(r"with|\d", text)
    ):
        return
    fallback = (
        "visit"
        if not is_vague and not word.startswith(("refer", "2ww", "listed"))
        else " ".join(sorted(content_words(text)))
    )
    for subject in dict.fromkeys(map(_awaited, things)) or [fallback]:
        yield Fact("follow-up", subject, "open", *trimmed(lower, *piece), days=days_in(text))
