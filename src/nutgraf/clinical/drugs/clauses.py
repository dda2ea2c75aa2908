"""A sentence divided among its drugs, and whether each drug's share of it is understood."""

import re

from nutgraf.clinical.drugs.binding import Binder, Binding
from nutgraf.clinical.drugs.certainty import (
    goes_on_about_it,
    has_ending,
    has_loose_ending,
    is_plain,
    may_end,
    orders_it,
    tells_a_state,
    trails_off,
)
from nutgraf.clinical.drugs.cues import find_cues, is_denied
from nutgraf.clinical.drugs.formulary import DOSE, DRUG_SECTIONS, Drug
from nutgraf.clinical.prose.facts import trimmed
from nutgraf.clinical.prose.statements import Statement
from nutgraf.clinical.prose.terms import CONDITION

_SEPARATOR = re.compile(
    r"\([^()]*\)|([,;](?!\d)|\b(?:(?<!now )and|but|(?<!now and )then|so|after(?= a ))\b|[&+]|\s/\s)"
)
_REMARK = re.compile(r"\s-\s.*|[(\[].*|\b(?:not?|was|until)\b.*")
_CLAUSE_OPENING = re.compile(r".*(?:\b(?:and|so|therefore|but)\b|[:>]|\s-\s|\d\S* )")
_VERDICT = re.compile(r"\b(?:is|was|would|seems?|has|had|no|not|for the last)\b")
_WEAK = re.compile(r"on|needs?|requires?|keep|give|try|trial|new")
_FINITE = re.compile(r"continues|remains|takes|uses|carries on|gives \w+self")
_HEARSAY = re.compile(r"\b(?:that|whether|if|den[iy]\w*|claims?|thinks?|never|not?)\b")
_BARE_LINK = re.compile(r",? ?(?:[/+&,]|and|or|plus) ?")
_REFUSED = re.compile(r"\b(?:is|was|would|will|are|were)(?: not|n't| never| un\w+able| inappropriate)\b")
_GOES_ON = re.compile(r",? which (?:s?he|they|we|i) (?:should|will|must|can|(?:is|are) to) continue\W*")
_LONG_SENTENCE = 300


class Clauses:
    def __init__(self, statement: Statement, drugs: list[Drug]) -> None:
        self.statement, self.drugs, self.is_list = statement, drugs, statement.section in DRUG_SECTIONS
        lower = self.masked = statement.lower
        cues = [cue for cue in find_cues(lower) if not any(d.start <= cue.start < d.end for d in drugs)]
        self.bindings = Binder(lower, drugs, cues, self.is_list).bind()
        for start, end, _ in drugs:
            self.masked = self.masked[:start] + " " * (end - start) + self.masked[end:]
        self.cuts = [0, *map(self._cut, range(1, len(drugs))), len(lower)]

    def whole(self, first: int, last: int) -> tuple[int, int]:
        """A part of a sentence can say the opposite of the whole. Only a list is cut."""
        if self.is_list or len(self.masked) > _LONG_SENTENCE:
            return trimmed(self.statement.lower, self.cuts[first], self.cuts[last + 1])
        return 0, len(self.masked)

    def first_of_group(self, number: int) -> int:
        """The words before "A/B" or "A and B" are about both."""
        while number and _BARE_LINK.fullmatch(self.masked, self.drugs[number - 1].end, self.drugs[number].start):
            number -= 1
        return number

    def is_labelled(self, number: int) -> bool:
        """Whether a drug follows the name of its illness, as in "Gout, quiet: allopurinol"."""
        label = self.masked[: self.drugs[number].start]
        return label.endswith((": ", " - ")) and bool(CONDITION.search(label)) and is_plain(label)

    def is_bound(self, number: int) -> bool:
        return any(number in (*each.drugs, *each.targets) for each in self.bindings)

    def without_verbs(self) -> str:
        """The sentence with every verb that governs a drug blotted out."""
        lower = self.statement.lower
        for start, end, *_ in (each.cue for each in self.bindings if each.drugs or each.targets):
            lower = lower[:start] + "_" * (end - start) + lower[end:]
        return lower

    def _cut(self, number: int) -> int:
        """Where the words about one drug end and those about the next begin."""
        start, end = self.drugs[number - 1].end, self.drugs[number].start
        for binding in self.bindings:
            if start <= binding.cue.start < end:
                if binding.is_before or not binding.drugs:
                    end = min(end, binding.cue.start)
                else:
                    start = binding.cue.end
        found = [each for each in _SEPARATOR.finditer(self.statement.lower, start, end) if each[1]]
        strong = [each for each in found if each[1] == ";"]
        return (strong or found)[-1].start() if found else end


def misgiving(clauses: Clauses, number: int) -> str:
    """Empty only where the words about a drug are understood to leave it as it was."""
    drug, masked, cuts = clauses.drugs[number], clauses.masked, clauses.cuts
    own = next((each for each in clauses.bindings if number in (*each.drugs, *each.targets)), None)
    if own and is_denied(masked, own.cue):
        return ""
    others = (n for each in clauses.bindings if each is not own for n in (*each.drugs, *each.targets))
    end = cuts[number + 1 if clauses.is_list else min((n for n in others if n > number), default=-1)]
    if may_end(masked[max(clauses.statement.piece_at(drug.start).start, cuts[number]) : end]):
        return "doubt"
    if own and own.cue.action == "restart" and "which was" in masked[drug.end : end]:
        return ""
    rest = masked[drug.end : end]
    if _GOES_ON.fullmatch(rest):
        return ""
    if not clauses.is_list and orders_it(rest):
        return "shaky"
    is_clear = _is_clear(clauses, number, own, end) and not goes_on_about_it(rest) and not trails_off(rest)
    # Beside a stop, a drug needs a verb or a dose of its own.
    is_bare = not (own or clauses.is_list or re.search(r"\d|as before|instead", rest)) and has_ending(masked)
    if (is_bare and not masked.endswith("interaction with ", 0, drug.start)) or not is_clear:
        is_refused = _REFUSED.search(masked, drug.end, min(end, clauses.statement.piece_at(drug.start).end))
        return "shaky" if is_refused or has_ending(rest if clauses.is_list else masked) else "unclear"
    return "shaky" if not clauses.is_list and has_loose_ending(clauses.without_verbs()[drug.start :]) else ""


def _is_clear(clauses: Clauses, number: int, own: Binding | None, end: int) -> bool:
    drug, masked, piece_at = clauses.drugs[number], clauses.masked, clauses.statement.piece_at
    if clauses.is_list:
        remark = _REMARK.search(masked, drug.end, end)
        return (not remark or is_plain(remark[0], has_purpose=True)) and not has_ending(masked[drug.end : end])
    piece = piece_at(drug.start)
    start, close = max(piece.start, clauses.cuts[number]), min(piece.end, end)
    if own and number in own.targets:
        return True
    if own and own.is_before and own.cue.action != "past" and not _WEAK.fullmatch(own.cue.word):
        # "Pointless to continue it", "continuing it is unsafe"
        lead = _CLAUSE_OPENING.sub("", masked[piece_at(own.cue.start).start : own.cue.start])
        tail = re.split(r"\b(?:and|as|because|since|given|due)\b", masked[drug.end : close])[0]
        is_done = (_FINITE.fullmatch(own.cue.word) and not _HEARSAY.search(lead)) or (
            own.cue.is_past and own.cue.action != "take" and DOSE.search(tail)
        )
        return bool(is_done or is_plain(lead)) and (not _VERDICT.search(tail) or is_plain(tail, has_purpose=True))
    if own and not own.is_before and own.cue.action == "restart":
        start = own.cue.end
    elif own and own.cue.word == "on" and tells_a_state(masked[start : own.cue.start]):
        start = own.cue.start
    else:
        first = clauses.first_of_group(number)
        first = number if own or clauses.is_bound(first) else first
        start = max(piece_at(clauses.drugs[first].start).start, clauses.cuts[first])
        if first and start == clauses.drugs[first].start:
            start = max(piece_at(start).start, clauses.drugs[first - 1].end)
    if not own and DOSE.search(masked, drug.end, close) and not has_ending(masked[start : drug.start]):
        opening = _CLAUSE_OPENING.match(masked, start, drug.start)  # "The chart reads: donepezil 10 mg"
        start = opening.end() if opening else start
    if own and own.is_before:  # "On ramipril and walks two miles a day"
        close = drug.end + len(re.split(r" and (?=[a-z]+ (?:\w+ ){2})", masked[drug.end : close])[0])
    # What is said of the last drug of a list is said of all.
    while close + 2 < end and not own and not re.search("[a-z]{4}", masked[drug.end : close]):
        close = max(close + 2, min(piece_at(close + 2).end, end))
    return is_plain(masked[start:close], has_purpose=bool(own or DOSE.search(masked, start, close)))
