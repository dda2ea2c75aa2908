"""The facts of every note in order of date, with what is copied forward folded into runs."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nutgraf.clinical.allergies import OTHERS
from nutgraf.clinical.certainty import ended_initials, ends_unnamed, refers_back
from nutgraf.clinical.chart import Note
from nutgraf.clinical.dates import DATE
from nutgraf.clinical.drug_names import UNNAMED
from nutgraf.clinical.drugs import DRUG_SECTIONS, Drug, Formulary, classes_of
from nutgraf.clinical.facts import Fact, Run
from nutgraf.clinical.findings import condition_named
from nutgraf.clinical.orders import ENDINGS
from nutgraf.clinical.sentence import facts_in
from nutgraf.clinical.statements import Placed, Statement, statements_of
from nutgraf.clinical.terms import ANALYTES

_ALSO = re.compile(r"(?:and|also|likewise|same for|ditto)\b[\w ]{0,30}\W*$")
_BAN = re.compile(r"challeng|again|give|prescribe|contraindicated")
_HEADER = re.compile(rf"(?:\S+ ){{0,3}}\(?{DATE}\W*(?:(?:\w+ ){{1,2}}(?<!admission )note\W*)?", re.IGNORECASE)
_TITLE = re.compile(rf"(?:[\w/&-]+ ){{1,3}}(?<!admission )note\W*(?:{DATE}[\d :]*)?", re.IGNORECASE)
_STATEMENTS_APART = 3
_NEAR = 240  # characters within which "it" may stand for a drug


def in_order(notes: list[Note]) -> list[Note]:
    """Undated notes come first, so that they can never undo a dated one."""
    dates = [note.date for note in notes if note.date and not note.code]
    is_newest_first = sum((a > b) - (a < b) for a, b in pairwise(dates)) > 0
    ordered = reversed(notes) if is_newest_first else notes
    return sorted(ordered, key=lambda note: (note.date or "", note.code is not None))


def runs_of(notes: list[Note]) -> list[Run]:
    written = [note for note in notes if not note.code]
    placed = dict(zip(written, statements_of(written), strict=True))
    statements = dict.fromkeys(each.statement for note in placed.values() for each in note)
    products = dict.fromkeys(note.code.name for note in notes if note.code and note.code.kind == "medication")
    reader = _Reader(Formulary(statements, products))
    coded = {note.code.name.lower() for note in notes if note.code}
    runs: list[Run] = []
    latest: dict[tuple[str, ...], Run] = {}
    previous = -1  # the place of the last written note
    for place, note in enumerate(notes):
        facts = reader.coded(note) if note.code else reader.written(note, placed[note])
        for fact, start, section, heading in facts:
            text = " ".join(note.text[start + fact.start : start + fact.end].split())
            # A note that only repeats a coded entry adds nothing to it.
            if not note.code and fact.kind in ("problem", "event", "follow-up") and text.lower().rstrip(".") in coded:
                continue
            key = (
                *fact[:3],
                text.lower().rstrip("."),
                "coded" if note.code else section * (fact.action == "take"),
                fact.value * (fact.subject == UNNAMED),
            )
            run = latest.get(key)
            # A repeat within a note is new if something came between: "held ... restarted ... held".
            is_copy = run and (run.last == previous or (run.last == place and fact.action not in (*ENDINGS, "restart")))
            if run and (is_copy or (note.code and fact.kind != "result")) and bool(run.date) == bool(note.date):
                run.last, run.last_date = place, note.date
            elif text:
                latest[key] = Run(
                    fact,
                    text,
                    note,
                    start + fact.start,
                    start + fact.end,
                    section,
                    heading,
                    place,
                    place,
                    note.date,
                )
                runs.append(latest[key])
        previous = previous if note.code else place
    return runs


class _Reader:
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
        sign = -_STATEMENTS_APART - 1  # the last statement of a rash or swelling that names no cause
        for number, placed in enumerate(statements):
            statement, start, heading = placed
            is_near = before is not None and start - before.start - len(before.statement.text) < _NEAR
            is_next = is_near and statements[number - 1] is before and before.statement.section not in DRUG_SECTIONS
            drugs, facts = self._facts(statement, is_next and bool(named))
            if (not number and _HEADER.fullmatch(statement.text)) or _is_title(statement.text):
                facts = [fact for fact in facts if fact.kind not in ("problem", "event", "follow-up")]
            is_explained = any(fact.kind == "allergy" and fact.action == "active" for fact in facts)
            sign = -_STATEMENTS_APART - 1 if is_explained else sign
            # "Stop aspirin. Also ramipril."
            if is_next and named and named[-1].action in ENDINGS and _ALSO.match(statement.lower):
                ended = named[-1].action
                facts = [each._replace(action=ended) if each.action == "mention" else each for each in facts]
            if not drugs and statement.section not in ("allergies", "family", "social"):
                follows = bool(named) and is_near and statements[number - 1] is before
                facts = [*facts, *_unnamed(statement, facts, follows, is_next)]
            if statement.section not in ("allergies", "family", "social"):
                facts = [*facts, *self._abbreviated(statement)]
            for fact in facts:
                # "Never rechallenge" needs the sentence that names the drug.
                if fact.kind == "alert" and before and is_next and not drugs and _BAN.search(statement.lower):
                    fact = fact._replace(start=before.start - start)
                if fact.action == "sign":
                    sign = number
                    if not (is_next and any(each.action in ("start", "past") for each in named)) or drugs:
                        continue
                    fact = fact._replace(action="reaction")
                # "Widespread rash. Stop allopurinol."
                if fact.action in ("stop", "hold") and fact.subject and number - sign <= _STATEMENTS_APART:
                    first = statements[sign].start - start
                    is_apart = any(each.statement.section == "medications" for each in statements[sign:number])
                    action = "side effect" if is_apart else "active"
                    yield Fact("allergy", fact.subject, action, first, fact.end), start, "", heading
                if fact.action == "implied" and OTHERS.search(
                    note.text[max(start - _NEAR, note.start) : start].lower()
                ):
                    continue
                if fact.subject or not (fact.kind == "medication" or fact.action == "reaction"):
                    yield fact, start, statement.section, heading
                elif before and is_near and before in statements[max(number - _STATEMENTS_APART, 0) : number]:
                    for each in _referred_to(facts, named, placed, before):
                        action = "active" if fact.action == "reaction" else fact.action
                        is_listed = before.statement.section in DRUG_SECTIONS
                        first = before.start + each.start * is_listed - start
                        yield (
                            fact._replace(subject=each.subject, action=action, start=first),
                            start,
                            statement.section,
                            heading,
                        )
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


def _is_title(text: str) -> bool:
    return bool(_TITLE.fullmatch(text)) and (text.isupper() or "Note" in text)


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
