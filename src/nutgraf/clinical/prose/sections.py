"""A note's passages, each with the kind of section that it stands in."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nutgraf.clinical.chart import Note

_DRUGS = r"(?:med\w*s|medication|meds?|drugs?|rx|prescriptions?|therapy|treatments?|repeats?)"
# The first that matches a heading names its section.
_SECTIONS = {
    "family": r"(?<!with )\bfamily|\bfhx?\b",
    "allergies": r"allerg|intoleran|sensitivit|adverse|\badrs?\b|^all$|reactions",
    "alerts": r"alert|warning|directive|code status|resus",
    "restarted": r"\bre(?:start|sume|commence)",
    "started": r"\bstart|commenced|^new(?! (?:prob|diag|pat))|\badded",
    "held": r"\b(?:hold|held|withheld|paused?|suspended)\b",
    "stopped": (
        r"\b(?:away|off|ended|finished|withdrawn|deprescribed|given up|cancelled)\b|^previously (?:tried|taken|used)$|"
        r"\bstop|discontinue|ceased|removed|\bd/?c'?d\b|no longer|not take|^d/c$|(?:past|previous|prior|former"
        rf"|inactive|old|failed) {_DRUGS}$|{_DRUGS} (?:\w+ )?(?:tried|failed|completed|in the past|avoid)$"
    ),
    "given": r"ana?esthesia$|administered$",
    "earlier medications": rf"(?=.*{_DRUGS}).*(?:admission|arrival)|^preadmission",
    "plan": (
        r"change|instructions|planned|^(?:plan|p|mx|management|recommendations?|instructions?|adv(?:ice)?"
        r"|actions?|rx"
        r"|treatment)\b|continue"
    ),
    "medications": r"\b(?:med\w*ions?|medicines?|meds?|drugs?|dhx?|tt[oa]s?|repeats?|prescriptions?)\b"
    r"|script$|^(?:present|current) t(?:reatment|herapy)$|^dispensed|^reconciled|^verified|^e?mar\b"
    r"|(?<!continue )\btaking(?: now)?$|^current(?: chart)?$|(?:home|discharged) on$",
    "resolved": r"resolved|inactive",
    "procedures": r"^(?!.*medical).*(?:surg|procedure|operation|\bpshx?\b)",
    "social": r"social|\bshx?\b",
    "assessment": r"assessment|impression|^(?:imp|a|a ?[/&] ?p|ass)$",
    "complaint": r"complaint|^(?:cc|pc)$|reason",
    "problems": (
        r"problem|diagnos[ie]s|\b(?:pmhx?|dx|background|b/?g)\b|(?:past|medical) (?:medical|surgical"
        r"|history|hx)|morbid"
        r"|condition|concerns"
    ),
    "follow-up": r"follow|f/u|pending|outstanding|to do|\bgp\b",
    "results": r"result|\blabs?\b|laboratory|bloods|investigation|\bix\b|imaging|vital|\bobs\b",
    "examination": r"exam|\b(?:o/e|oe|ros|pe|o)\b|systems|objective",
}
_WORDS = frozenset(
    """a/p a&p a p s o o/e oe e ros pe hpi hpc cc pc imp ix mx rx dx hx dh dhx fh fhx sh shx pmh
    pmhx psh pshx bg b/g tto ttos tta ttas adr adrs f/u d/c d/c'd d/cd dc'd gp all & / and or of on
    at to for the these this those your following were was have has been be are in during with from
    do not no longer please patient active acute added additional admission advance adverse advice
    action actions alert alerts allergy allergies arrival assessment background bloods care ceased
    change changed changes chief chronic clinical code comorbidities commenced complaint complaints
    concerns conditions continue continued course current diagnoses diagnosis directive directives
    discharge discontinue discontinued drug drugs environmental exam examination family final
    findings follow follow-up followup food former held history hold home hospital illness imaging
    impression impressions inactive instructions interval intolerance intolerances investigations
    known lab laboratory labs list main major management med medical medication medications
    medicine medicines meds new objective obs ongoing operation operations other outpatient
    outstanding past pause paused pending performed physical plan postoperative preadmission
    preoperative prescription prescriptions present presenting previous primary principal prior
    problem problems procedure procedures reaction reactions reason recommendation recommendations
    regular relevant repeat repeats requested resolved result results resuscitation review reviewed
    secondary sensitivities signs significant social start started status stay stop stopped
    subjective summary surgeries surgical suspended systems take taking temporarily therapy today
    treatment treatments unchanged up visit vital vitals warning warnings withheld
    resume resumed restart restarted recommence recommenced
    previously tried taken used adv ass old failed planned anesthesia anaesthesia administered""".split()
)
_WEAK = frozenset("and or of on at to for the this was in with no not patient today other new known review".split())
LISTS = frozenset(
    ("allergies", "alerts", "family", "started", "restarted", "held", "stopped", "earlier medications", "medications",
     "resolved", "procedures", "problems", "social", "complaint", "follow-up", "given")
)  # fmt: skip
_SPACED_LISTS = ("medications", "earlier medications", "problems", "allergies", "stopped", "held")
_BULLET = re.compile(r"(?:[-*•●▪◦‣–+>#]+|\(?(?:\d\d?|[a-z])[.)](?=\s)|\|)\s*")
_LABEL = re.compile(
    r"(?:^|(?<=[.;,|)\d]\s)|(?<=\s\s)|(?<=\t)|(?<=\s)(?=[A-Z]))"
    r"[*_]*([A-Za-z][A-Za-z/&' ,()-]{0,70}?(?:\([^()]{1,40}\))?)[*_]*"
    r"(?::[*_]*|\s[-–—|](?=\s))\s*"
)
_SHORTHAND = re.compile(r"(?:pmhx?|dhx?|fhx?|shx?|imp|hpc|o/e|meds|plan(?! to| is| for))\b[ -]+", re.IGNORECASE)
_INNER_LABEL = re.compile(r"\b(?<!seasonal )(allergies|pmhx?|dhx?|meds|plan|imp|fhx?|shx?):\s*", re.IGNORECASE)
_RUNS_ON = re.compile(
    r"(?:,|\b(?:an?|the|of|in|(?<!mg )(?<!mcg )on|at|to|by|for|from|with|and|or|is|are|was|were|be|been"
    r"|not|his|her))$"
)
# These make a heading of any label: "Medicines we have stopped and why:", "Reconciled medications:"
_DESCRIBED = re.compile(
    r"(?:(?:the|your|his|her|following|these) )*(?:medic\w+s|meds|drugs|tablets|allergies|med(?:ication)? list"
    r"|(?:stopped|removed) (?:in|by|on|from))\b"
    r"|(?:reconciled|verified|confirmed|updated|usual|daily|scheduled|prn|rpt|currently|actually|transfer|facility|referral)"
    r" (?:medic\w+|meds|med list|list|taking)\b"
    r"|(?:\w+ ){0,2}script$|dispensed\b|reconciled\b|verified with\b"
    r"|home meds\b|e?mar\b|taking now$|(?:current|drug|medication) chart$"
)
# "Do not take until seen by cardiology:", on a line of its own
_WITHHELD = re.compile(
    r"(?:please )?(?:(?:do not|don't) (?:take|restart|resume)|stop(?: taking)?|(?:on |with)?h[oe]ld|paused?)"
    r"(?: (?:these|the|following|med\w+|drugs|tablets))* (?:until|pending|while|before)\b[^.:]*:",
    re.IGNORECASE,
)
_NOT_YET = re.compile(
    r"\b(?:not?|after|once|when|if|until|later|pending|follow|follow-up|review|planned|h[oe]ld|stop)\b"
)
_NUMBERED = re.compile(r"#|\(?\d\d?[.)]")
_SALUTATION = re.compile(r"Dear [\w .'-]{1,40},")
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_VERB_AT_END = re.compile(r"\b(?:(?:re)?start|stop|discontinu|hold|held|continu|tak|resum|switch|chang|off)\w*$")
_NARROWEST_WRAP, _WIDEST_WRAP = 50, 125


class Passage(NamedTuple):
    start: int
    end: int
    section: str
    heading: int  # where its section's heading starts


class Outliner:
    """Remembers how each line divides, since most of a record is copied."""

    def __init__(self) -> None:
        self._parts: dict[str, list[tuple[int, int, str | None]]] = {}

    def passages(self, note: Note) -> Iterator[Passage]:
        text = note.body
        section, heading, previous_end, items, is_inline, is_item = "", 0, 0, 0, False, False
        for start, end in _lines(text):
            line, gap = text[start:end], text[previous_end:start]
            previous_end = end
            was_item, is_item = is_item, _is_item(line, gap)
            is_prose = _is_prose(line, was_item) and section != "allergies"
            if section == "assessment" and is_inline and items and not _NUMBERED.match(line):  # "Imp: gout"
                section = ""
            if section in LISTS and items and not is_item and (is_prose or _ends_list(line, gap, section, is_inline)):
                section = ""
            if line.endswith(":") and line.isupper():  # a heading that is on no list
                section = ""
            if line not in self._parts:
                self._parts[line] = list(_parts(line))
            for first, last, opened in self._parts[line]:
                if opened is not None:
                    section, heading, items, is_inline = opened, start + first, 0, last < len(line)
                else:
                    items += 1
                    offset = note.start + start
                    yield Passage(offset + first, offset + last, section, note.start + heading)


def _is_item(line: str, gap: str) -> bool:
    return gap.endswith((" ", "\t")) or (line[0] != "#" and _BULLET.match(line) is not None)


def _is_prose(line: str, is_under_bullets: bool) -> bool:
    """A sentence under a list of bullets is not one of them, and a paragraph is no item of any list."""
    words = len(line.split()) if line.endswith(".") else 0
    if is_under_bullets:
        return words > (5 if re.search(r"\d", line) else 3)
    return words > 14 and bool(re.search(r"[a-z]{3}\. [A-Z]", line))


def _ends_list(line: str, gap: str, section: str, is_inline: bool) -> bool:
    if gap.count("\n") > 1 or line.endswith(":"):
        # A list may be double-spaced, but its lines are not sentences.
        is_short = len(line) < 50 and line[-1] not in ".:," and not re.search(r"\bDr\b|^Yours|regards", line)
        return is_inline or not is_short or section not in _SPACED_LISTS
    if not is_inline:
        return False
    if section == "allergies":
        return not re.fullmatch(r"[A-Za-z-]{3,30}|[A-Za-z -]{3,30}(?:\(| [-–] )[A-Za-z ,]+\)?\.?", line)
    return section not in ("medications", "earlier medications") or not re.match(r"[\w -]{3,30} \d", line)


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """Wrapped lines are joined. Others are not, even in lower case: they are shorthand or a list."""
    lines = list(_LINE.finditer(text))
    width = max((len(line[0]) for line in lines), default=0)
    start = None
    for number, line in enumerate(lines):
        start = line.start() if start is None else start
        ahead = [each[0] for each in lines[number + 1 : number + 4]]
        is_adjacent = ahead and text.count("\n", line.end(), lines[number + 1].start()) == 1
        if not (is_adjacent and _is_wrapped(line[0], ahead, width)):
            yield start, line.end()
            start = None


def _is_wrapped(line: str, ahead: list[str], width: int) -> bool:
    following = ahead[0]
    if line[-1] in ".:!?" or _BULLET.match(following) or re.match(r"[\w/&]+(?: \w+){0,2}:(?:\s|$)", following):
        return False
    if _RUNS_ON.search(line[-16:]):
        return not _SALUTATION.fullmatch(line)
    is_full = _NARROWEST_WRAP <= len(line) <= _WIDEST_WRAP and len(line) > 0.7 * min(width, _WIDEST_WRAP) - 12
    is_entry = re.match(r"[a-zA-Z-]+ \d[\d.]* ?(?:mg|mcg|g|units)\b", following) and not _VERB_AT_END.search(line)
    # Prose comes to a full stop, and a wrapped line of it seldom opens with a capital.
    is_prose = any(re.search(r"\.(?: |$)", each) for each in ahead)
    return is_full and is_prose and not is_entry and (not following[0].isupper() or bool(_VERB_AT_END.search(line)))


def _parts(line: str) -> Iterator[tuple[int, int, str | None]]:
    """The headings of a line, each with its section, and the text between them, with None."""
    bullet = _BULLET.match(line)
    start = bullet.end() if bullet else 0
    body = line[start:]
    is_item = bullet is not None and line[0] not in "#*"
    whole = None if is_item or body.endswith(".") else _section(body.strip("*_=#:- "), ":" in body[-3:])
    whole = "held" if not is_item and _WITHHELD.fullmatch(body.strip("*_")) else whole
    # "Stopped" under a drug is no heading unless it looks like one.
    is_verb = whole in ("stopped", "held", "started", "resolved") and body.isalpha() and not body.isupper()
    if whole is not None and not is_verb:
        yield start, len(line), whole
        return
    labels = [*_LABEL.finditer(body)] if ":" in body else [*filter(None, [_LABEL.match(body)])]
    found = {
        each.start(): (each.end(), _section(each[1], ":" in each[0]))
        for each in labels
        if ":" in each[0] or not each.start()
    }
    found = {place: each for place, each in found.items() if each[1] is not None}
    for each in (*_INNER_LABEL.finditer(body), *filter(None, [_SHORTHAND.match(body)])):
        if not any(place <= each.start() < end for place, (end, _) in found.items()):
            found[each.start()] = each.end(), _section(each[0].strip(":- \t\r\n"))
    position = start
    for place, (end, section) in sorted(found.items()):
        if line[position : start + place].strip():
            yield position, position + len(line[position : start + place].rstrip()), None
        yield start + place, start + end, section or ""
        position = start + end
    if position < len(line):
        yield position, len(line), None


def _section(label: str, is_label: bool = False) -> str | None:
    """None for what is no heading, such as "Warfarin stopped", and "" for a heading of no special kind."""
    if len(label) > 80:
        return None
    words = re.sub(r"\(s\)|[(),]|(?<=\w\w)/|/(?=\w\w)", " ", label.lower()).split()
    is_described = _DESCRIBED.match(" ".join(words)) and not re.search(
        r"\b(?:if|not|no|when|consider|may)\b", label.lower().partition("(")[0]
    )
    if not words or not (_WORDS.issuperset(words) or (is_described and is_label)) or _WEAK.issuperset(words):
        return None
    name = " ".join(words)
    if re.search(r"\bno (?!longer)|\bnot (?!take)|(?<!vitals )(?<!mar )reviewed", name) and ":" not in label:
        return "allergies" if name.startswith("allergies") else None
    section = next((section for section, pattern in _SECTIONS.items() if re.search(pattern, name)), "")
    # "Resume home medications" is an order, and so is what a condition or a denial heads.
    return None if section == "restarted" and (not is_label or _NOT_YET.search(name)) else section
