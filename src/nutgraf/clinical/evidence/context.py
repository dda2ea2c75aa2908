"""The facts of one note, with each "it" and bare verb tied to the drug of an earlier sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nutgraf.clinical.chart import Note
from nutgraf.clinical.dates import DATE
from nutgraf.clinical.drugs.certainty import has_ending, has_loose_ending, is_plain, orders_it, refers_back
from nutgraf.clinical.drugs.formulary import DRUG_SECTIONS, Drug, classes_of
from nutgraf.clinical.drugs.names import UNNAMED
from nutgraf.clinical.drugs.orders import ENDINGS, UNCLEAR
from nutgraf.clinical.evidence.sentence import NO_ORDERS, NOT_IN_A_TITLE
from nutgraf.clinical.findings.allergies import OTHERS, REACTION, may_name_a_brand
from nutgraf.clinical.prose.facts import Fact
from nutgraf.clinical.prose.statements import Placed, Statement

_ALSO = re.compile(r"(?:and|also|likewise|same for|ditto)\b[\w ]{0,30}\W*$")
_TRIED = re.compile(r"\b(?:tried|bought) (?!half|hard|\w+(?:ing|ly)\b)([a-z]{4,})")
_INSTEAD = re.compile(r"\binstead\b(?! of)|\bin its place\b")
_BAN = re.compile(r"challeng|again|give|prescribe|contraindicated")
_CULPRIT = re.compile(r"culprit|caus|blam|responsible|due to|suspect")
_HEADER = re.compile(
    rf"(?:\S+ ){{0,3}}\(?{DATE}\W*(?:(?:\w+ ){{1,2}}(?<!admission )note\W*)?|discharge \w+(?:, [\w ]+)?", re.IGNORECASE
)
_ORDERED_BY = {"stopped": "stop", "held": "hold", "restarted": "restart"}  # sections
_STATEMENTS_APART = 3
_FAR = _STATEMENTS_APART + 1
_NEVER = -_FAR  # the number of a statement that is too far back to count
_NEAR = 240  # characters within which "it" may stand for a drug


class Found(NamedTuple):
    fact: Fact
    start: int  # of its statement
    section: str
    heading: int  # where that section's heading starts


class Context:
    """Goes through a note's statements in order, and remembers the last drug and the last rash."""

    def __init__(self, note: Note, statements: list[Placed]) -> None:
        self._note, self._statements, self._number = note, statements, 0
        self._named: list[Fact] = []
        # The numbers of the last statements that name a drug, a rash without its cause, and one with it.
        self._drug = self._sign = self._explained = _NEVER
        self._gap = _FAR  # statements since the drug
        self._cause, self._is_under_ending = "", False

    @property
    def is_after_drug(self) -> bool:
        """Whether a reaction in the next statement may be to a drug before it. Its story may take a few sentences."""
        return self._is_next or (self._gap <= _STATEMENTS_APART and self._sign == self._drug)

    @property
    def _is_next(self) -> bool:
        return self._gap == 1 and self._statements[self._drug].statement.section not in DRUG_SECTIONS

    def read(self, drugs: list[Drug], facts: list[Fact]) -> Iterator[Found]:
        """Take what the next statement says by itself, and give what it says here."""
        statement, start, heading = self._statements[self._number]
        facts = self._completed(statement, drugs, facts)
        if causes := [fact.subject for fact in facts if fact.kind == "allergy" and fact.action == "active"]:
            self._sign, self._explained, self._cause = _NEVER, self._number, causes[0]
        is_blamed = False
        for fact in facts:
            for each in self._resolved(fact, facts, drugs):
                if each.action in ("stop", "hold") and self._number - self._sign <= _STATEMENTS_APART:
                    is_blamed = bool(_CULPRIT.search(statement.lower))
                    yield Found(self._reaction(each, start), start, "", heading)
                yield Found(self._with_heading(each), start, statement.section, heading)
        self._sign = _NEVER if is_blamed else self._sign
        if drugs and statement.section != "allergies":
            self._drug, self._named = self._number, _antecedents(drugs, facts)
        self._advance()

    def _with_heading(self, fact: Fact) -> Fact:
        """After "Stop taking:" a drug's name alone would not show why it is called stopped."""
        statement, start, heading = self._statements[self._number]
        is_headed = fact.kind == "medication" and _ORDERED_BY.get(statement.section) == fact.action
        is_first = is_headed and not re.search(r"[\n.]", self._note.text[heading:start])
        return fact._replace(start=heading - start) if is_first else fact

    def _advance(self) -> None:
        self._number += 1
        if self._named and self._number < len(self._statements):
            before = self._statements[self._drug]
            is_near = self._statements[self._number].start - before.start - len(before.statement.text) < _NEAR
            self._gap = self._number - self._drug if is_near else _FAR

    def _completed(self, statement: Statement, drugs: list[Drug], facts: list[Fact]) -> list[Fact]:
        if self._number < 2 and _HEADER.fullmatch(statement.text):
            facts = [fact for fact in facts if fact.kind not in NOT_IN_A_TITLE]
        # "Stop aspirin. Also ramipril."
        if self._is_next and (ended := self._named[-1].action) in ENDINGS and _ALSO.match(statement.lower):
            facts = [each._replace(action=ended) if each.action == "mention" else each for each in facts]
        # "Takes naproxen. Advised paracetamol instead."
        is_open = self._is_next and not any(each.action in ENDINGS for each in (*self._named, *facts))
        is_other = not {drug.name for drug in drugs} & {each.subject for each in self._named}
        if drugs and is_open and is_other and _INSTEAD.search(statement.lower):
            facts = [*facts, Fact("medication", "", "shaky", 0, len(statement.lower))]
        # Under a heading such as "Taken away on the ward:", that is on no list.
        if not drugs:
            self._is_under_ending = statement.lower.endswith(":") and has_ending(statement.lower)
        elif self._is_under_ending:
            taken = [each for each in facts if each.kind == "medication" and each.action in ("take", "mention")]
            facts = [each._replace(action="doubt") if each in taken else each for each in facts]
        is_near = not drugs and self._gap < _STATEMENTS_APART and statement.section not in NO_ORDERS
        return self._looking_back(statement.lower, facts) if is_near else facts

    def _looking_back(self, lower: str, facts: list[Fact]) -> list[Fact]:
        """With what a sentence that names no drug may do to one that was just named."""
        tried = _TRIED.search(lower)
        if tried and len(self._named) > 2 and not is_plain(tried[1]):  # "He tried milk thistle but stopped."
            return [fact for fact in facts if fact.kind != "medication" or fact.subject]
        unnamed = [fact for fact in facts if fact.subject == UNNAMED and not fact.value]
        if self._gap == 1 and any(fact.kind == "medication" and not fact.subject for fact in facts):
            return [fact for fact in facts if fact not in unnamed]
        if not any(fact.kind == "medication" for fact in facts) and has_loose_ending(lower):
            return [*facts, Fact("medication", "", "shaky", 0, len(lower))]
        if self._is_next and (unnamed or refers_back(lower)):
            return [*facts, Fact("medication", "", "shaky" if orders_it(lower) else "unclear", 0, len(lower))]
        return facts

    def _resolved(self, fact: Fact, facts: list[Fact], drugs: list[Drug]) -> list[Fact]:
        placed = self._statements[self._number]
        lower, follows_a_drug = placed.statement.lower, self._is_next and not drugs
        if fact.kind == "alert" and follows_a_drug and _BAN.search(lower):  # "Never rechallenge."
            return [fact._replace(start=self._statements[self._drug].start - placed.start)]
        if fact.action == "implied":  # A death, which may be another's.
            lead = self._note.text[max(placed.start - _NEAR, self._note.start) : placed.start]
            return [] if OTHERS.search(lead.lower()) else [fact]
        if fact.action == "sign":
            if self._explained == self._number - 1 and lower.startswith("the "):  # "The rash cleared."
                return []
            self._sign = self._number
            if not (follows_a_drug and any(each.action in ("start", "past", "stop") for each in self._named)):
                return []
            fact = fact._replace(action="reaction")
        is_explained = self._number - self._explained <= _STATEMENTS_APART and not REACTION.search(lower)
        if fact.action == "reaction" and is_explained:  # "Allergy card issued."
            start = self._statements[self._explained].start - placed.start
            return [fact._replace(subject=self._cause, action="active", start=start)]
        if fact.subject or not (fact.kind == "medication" or fact.action == "reaction"):
            return [fact]
        fact = fact._replace(action="active") if fact.kind == "allergy" else fact
        is_recent = self._gap <= _STATEMENTS_APART
        # Something else may be meant, that was named since: "She could not stomach Galfer and gave up."
        since = self._statements[self._drug + 1 : self._number + 1] if is_recent else []
        is_switch = any(each.action == "displace" for each in facts)
        if fact.action in ENDINGS and not is_switch and any(may_name_a_brand(each.statement.text) for each in since):
            fact = fact._replace(action="shaky")
        tied = _tied(fact, facts, self._named, placed, self._statements[self._drug]) if is_recent else []
        return tied or ([fact] if fact.kind == "allergy" else [])

    def _reaction(self, stop: Fact, start: int) -> Fact:
        """Of "Widespread rash. Stop allopurinol." A drug list between the two makes it less sure."""
        between = self._statements[self._sign : self._number]
        is_apart = any(each.statement.section == "medications" for each in between)
        first = min(self._statements[self._sign].start - start, stop.start)
        return Fact("allergy", stop.subject, "side effect" if is_apart else "active", first, stop.end)


def _antecedents(drugs: list[Drug], facts: list[Fact]) -> list[Fact]:
    """What the next sentence may refer to. After a reaction that is its cause, not its remedy."""
    bare = [Fact("medication", drug.name, "", 0, 0) for drug in drugs]
    told = [
        each for each in facts if each.kind == "medication" and each.subject and each.action not in (*UNCLEAR, "aside")
    ]
    blamed = {each.subject for each in facts if each.kind == "allergy" and each.subject}
    if blamed:
        told = [each for each in told if each.subject in blamed or each.action not in ("mention", "past")]
    return told or [each for each in bare if each.subject in blamed] or bare


def _tied(fact: Fact, facts: list[Fact], named: list[Fact], placed: Placed, before: Placed) -> list[Fact]:
    """A fact that names no drug, for each drug that it is about, and quoted from where that is named."""
    is_listed = before.statement.section in DRUG_SECTIONS
    offset, drugs = before.start - placed.start, _referred_to(facts, named, placed, before)
    # Grammar does not say which of several drugs "it" is, so each is in doubt.
    rivals = [*{each.subject: each for each in named if each.action not in ENDINGS}.values()]
    is_guess = drugs == named[-1:] and len(rivals) > 1 and not is_listed
    if is_guess and fact.kind == "medication" and fact.action in ("stop", "hold", "finish", "shaky"):
        fact, drugs = fact._replace(action="shaky"), rivals
    return [fact._replace(subject=each.subject, start=offset + each.start * is_listed) for each in drugs]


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
