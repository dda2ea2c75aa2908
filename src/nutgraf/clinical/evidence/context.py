"""The facts of one note, with each "it" and bare verb tied to the drug of an earlier sentence."""

import re
from collections.abc import Iterator

from nutgraf.clinical.chart import Note
from nutgraf.clinical.dates import DATE
from nutgraf.clinical.drugs.certainty import ended_initials, ends_unnamed, refers_back
from nutgraf.clinical.drugs.formulary import DRUG_SECTIONS, Drug, Formulary, classes_of
from nutgraf.clinical.drugs.names import UNNAMED
from nutgraf.clinical.drugs.orders import ENDINGS
from nutgraf.clinical.evidence.sentence import facts_in
from nutgraf.clinical.findings.allergies import OTHERS
from nutgraf.clinical.findings.problems import condition_named
from nutgraf.clinical.prose.facts import Fact
from nutgraf.clinical.prose.sections import LISTS
from nutgraf.clinical.prose.statements import Placed, Statement
from nutgraf.clinical.prose.terms import ANALYTES

_ALSO = re.compile(r"(?:and|also|likewise|same for|ditto)\b[\w ]{0,30}\W*$")
_BAN = re.compile(r"challeng|again|give|prescribe|contraindicated")
_CULPRIT = re.compile(r"culprit|caus|blam|responsible|due to|suspect")
_HEADER = re.compile(
    rf"(?:\S+ ){{0,3}}\(?{DATE}\W*(?:(?:\w+ ){{1,2}}(?<!admission )note\W*)?|discharge \w+(?:, [\w ]+)?", re.IGNORECASE
)
_TITLE = re.compile(
    r"\b(?:(?<!admission )note|clinic|cent(?:er|re)|institute|associates|partners|group|specialists|department|unit"
    r"|services?|program(?:me)?|progress|follow-up|consult\w*|review|visit)\b",
    re.IGNORECASE,
)
_STATEMENTS_APART = 3
_NEVER = -_STATEMENTS_APART - 1  # the number of a statement that is too far back to count
_NEAR = 240  # characters within which "it" may stand for a drug


class NoteReader:
    def __init__(self, formulary: Formulary) -> None:
        self._formulary = formulary
        self._read: dict[tuple[Statement, bool], tuple[list[Drug], list[Fact]]] = {}
        self._initials: dict[Statement, list[Fact]] = {}
        self._subjects: dict[tuple[str, str], list[str]] = {}

    def coded(self, note: Note) -> Iterator[tuple[Fact, int, str, int]]:
        assert note.code
        kind, status, name, value = note.code
        if (kind, name) not in self._subjects:
            lower = name.lower()
            drugs = [drug.name for drug in self._formulary.find(lower)] if kind in ("medication", "allergy") else []
            other = (
                "" if kind == "allergy" else condition_named(lower) if kind == "problem" else ANALYTES.get(lower, lower)
            )
            self._subjects[kind, name] = list(dict.fromkeys(drugs)) or [other]
        for subject in self._subjects[kind, name]:
            yield Fact(kind, subject, status, 0, len(note.text), value), 0, "", 0

    def written(self, note: Note, statements: list[Placed]) -> Iterator[tuple[Fact, int, str, int]]:
        """Each fact, with the start of its statement, its section and the start of that section's heading."""
        before: Placed | None = None  # the last statement that named a drug
        named: list[Fact] = []
        # The last statements of a rash or swelling that name no cause, and that give one.
        sign = explained = _NEVER
        for number, placed in enumerate(statements):
            statement, start, heading = placed
            is_near = before is not None and start - before.start - len(before.statement.text) < _NEAR
            is_next = is_near and statements[number - 1] is before and before.statement.section not in DRUG_SECTIONS
            is_recent = is_near and before in statements[max(number - _STATEMENTS_APART, 0) : number]
            # The story of a reaction may take a few sentences.
            is_told = is_recent and number - sign <= _STATEMENTS_APART and statements[sign] is before
            drugs, facts = self._facts(statement, (is_next or is_told) and bool(named))
            if (number < 2 and _HEADER.fullmatch(statement.text)) or _is_title(statement):
                facts = [fact for fact in facts if fact.kind not in ("problem", "event", "follow-up")]
            is_explained = any(fact.kind == "allergy" and fact.action == "active" for fact in facts)
            if is_explained:
                sign, explained = _NEVER, number
            # "Stop aspirin. Also ramipril."
            if is_next and named and named[-1].action in ENDINGS and _ALSO.match(statement.lower):
                ended = named[-1].action
                facts = [each._replace(action=ended) if each.action == "mention" else each for each in facts]
            if not drugs and statement.section not in ("allergies", "family", "social"):
                follows = bool(named) and is_near and statements[number - 1] is before
                facts = [*facts, *_unnamed(statement, facts, follows, is_next)]
            if statement.section not in ("allergies", "family", "social"):
                facts = [*facts, *self._abbreviated(statement)]
            is_blamed = False
            for fact in facts:
                # "Never rechallenge" needs the sentence that names the drug.
                if fact.kind == "alert" and before and is_next and not drugs and _BAN.search(statement.lower):
                    fact = fact._replace(start=before.start - start)
                if fact.action == "sign":
                    if explained == number - 1 and statement.lower.startswith("the "):  # "The rash cleared."
                        continue
                    sign = number
                    if not (is_next and any(each.action in ("start", "past") for each in named)) or drugs:
                        continue
                    fact = fact._replace(action="reaction")
                if fact.action == "implied" and OTHERS.search(
                    note.text[max(start - _NEAR, note.start) : start].lower()
                ):
                    continue
                tied = [fact]
                if not fact.subject and (fact.kind == "medication" or fact.action == "reaction"):
                    tied = _tied(fact, facts, named, placed, before) if before and is_recent else []
                for each in tied:
                    # "Widespread rash. Stop allopurinol."
                    if each.action in ("stop", "hold") and number - sign <= _STATEMENTS_APART:
                        is_blamed = is_blamed or _CULPRIT.search(statement.lower) is not None
                        first = min(statements[sign].start - start, each.start)
                        is_apart = any(one.statement.section == "medications" for one in statements[sign:number])
                        action = "side effect" if is_apart else "active"
                        yield Fact("allergy", each.subject, action, first, each.end), start, "", heading
                    yield each, start, statement.section, heading
            sign = _NEVER if is_blamed else sign
            if drugs and statement.section != "allergies":
                before = placed
                named = _antecedents(drugs, facts)

    def _abbreviated(self, statement: Statement) -> list[Fact]:
        if statement not in self._initials:
            self._initials[statement] = [
                Fact("medication", UNNAMED, "doubt", 0, len(statement.text), word)
                for word in ended_initials(statement.text)
                if not self._formulary.find(word)
            ]
        return self._initials[statement]

    def _facts(self, statement: Statement, after_drug: bool) -> tuple[list[Drug], list[Fact]]:
        if (statement, after_drug) not in self._read:
            drugs = self._formulary.find(statement.lower)
            self._read[statement, after_drug] = drugs, facts_in(statement, drugs, after_drug)
        return self._read[statement, after_drug]


def _is_title(statement: Statement) -> bool:
    """As "Valley Transplant Clinic" is, which tells of no transplant."""
    text = statement.text
    is_capitalized = not re.search(
        r"\b(?!of|and|for|the|up)[a-z]{2}", text.partition(": ")[2] or text
    ) and not text.endswith(".")
    return is_capitalized and statement.section not in LISTS and bool(_TITLE.search(text))


def _antecedents(drugs: list[Drug], facts: list[Fact]) -> list[Fact]:
    """What the next sentence may refer to. After a reaction that is its cause, not its remedy."""
    bare = [Fact("medication", drug.name, "", 0, 0) for drug in drugs]
    told = [
        each for each in facts if each.kind == "medication" and each.subject and each.action not in ("unclear", "aside")
    ]
    blamed = {each.subject for each in facts if each.kind == "allergy" and each.subject}
    if blamed:
        told = [each for each in told if each.subject in blamed or each.action not in ("mention", "past")]
    return told or [each for each in bare if each.subject in blamed] or bare


def _unnamed(statement: Statement, facts: list[Fact], follows: bool, is_next: bool) -> list[Fact]:
    """What a sentence that names no drug may do to one. `follows` tells that the one before names some."""
    lower = statement.lower
    if follows and any(fact.kind == "medication" for fact in facts):
        return []
    if ends_unnamed(lower):
        return [
            Fact("medication", UNNAMED, "doubt", 0, len(lower)),
            Fact("medication", "", "unclear", 0, len(lower)),
        ][: 1 + is_next]
    return [Fact("medication", "", "unclear", 0, len(lower))] if is_next and refers_back(lower) else []


def _tied(fact: Fact, facts: list[Fact], named: list[Fact], placed: Placed, before: Placed) -> list[Fact]:
    """A fact that names no drug, for each drug that it is about, and quoted from where that is named."""
    is_listed = before.statement.section in DRUG_SECTIONS
    offset, drugs = before.start - placed.start, _referred_to(facts, named, placed, before)
    action = "active" if fact.action == "reaction" else fact.action
    tied = [fact._replace(subject=each.subject, action=action, start=offset + each.start * is_listed) for each in drugs]
    return tied or [fact._replace(action=action)] * (fact.kind == "allergy")


def _referred_to(facts: list[Fact], named: list[Fact], placed: Placed, before: Placed) -> list[Fact]:
    """The drugs of an earlier sentence that "It was stopped" or "Switched to apixaban" is about."""
    lower = placed.statement.lower
    if before.statement.section == "given" != placed.statement.section:
        return []
    targets = [each.subject for each in facts if each.action == "displace"]
    if targets:
        kinds = classes_of(targets[0])
        alike = [each for each in named if classes_of(each.subject) & kinds]
        is_list = before.statement.section in DRUG_SECTIONS or len({each.subject for each in named}) > 1
        is_kept = is_list or re.search(r"continu|start", before.statement.lower) or named[-1].action == "restart"
        unsure = [each for each in named[-1:] if not is_kept and each.action != "past"]
        return [each for each in alike or unsure if each.subject != targets[0]]
    if re.search(r"\b(?:both|all|these|they|them)\b", lower):
        return named
    # Under another heading, a bare "stop" is not about the last item of a medication list.
    is_apart = before.statement.section in DRUG_SECTIONS and before.heading != placed.heading
    return [] if is_apart and len(named) > 1 else named[-1:]
