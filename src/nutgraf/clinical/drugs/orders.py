"""What a statement does to each drug that it names.

The actions: start, restart, change, take (said to be taken), mention (only named), past (taken once), stop,
finish (a course), hold, off (not taken, or to be avoided), displace and doubt (perhaps ended), plan (a stop
or hold that is yet to come), spare (left out of "stop all"), maybe (a start that is only weighed),
unclear (named in words that are not understood), shaky (the same, near a word of ending) and aside
(named in passing, as in a level).
"""

import re
from itertools import pairwise

from nutgraf.clinical.dates import DURATION, days_in
from nutgraf.clinical.drugs.binding import Binding
from nutgraf.clinical.drugs.certainty import contested, is_plain
from nutgraf.clinical.drugs.clauses import Clauses, misgiving
from nutgraf.clinical.drugs.cues import Cue, is_denied, is_unrealized
from nutgraf.clinical.drugs.endings import is_partial
from nutgraf.clinical.drugs.formulary import DOSE, DRUG_SECTIONS, SCHEDULE, Drug, classes_of
from nutgraf.clinical.drugs.grammar import MODIFIED
from nutgraf.clinical.drugs.names import CLASS_NAMES
from nutgraf.clinical.prose.facts import Fact, trimmed
from nutgraf.clinical.prose.statements import Statement
from nutgraf.language.assertions import Assertion
from nutgraf.language.triggers import RELATIVES

ENDINGS = frozenset(("stop", "finish", "hold", "off"))
UNCLEAR = ("unclear", "shaky")
_ORDERS = ("start", "restart", "change", "past")
_AS_CAUSE = re.compile(
    r"\b(?:due to|secondary to|2/2|from|after|since|by|because of|interact\w* with|of|while|whilst|to"
    r"|about|re)"
    r"(?: (?:the|his|her|on|taking|starting))* $"
)
_BACKGROUND = re.compile(
    r"(?:\(|\b(?:after being|having been|had been|previously|(?:which|that) (?:was|were|we|had)"
    r"|originally)\b)[^,;)]{0,20}$"
)
# What follows a verb and its drug, whose name is blank. "Back in March" tells of a time.
_OBJECT = r"(?: +(?:up|it|them|the|his|her|on|and|\d[\d.]* ?(?:mg|mcg)))* +"
_AGAIN = re.compile(rf"{_OBJECT}again\b")
_BACK = re.compile(rf"{_OBJECT}back(?= (?:up|on|at|last|today|yesterday|this)\b|(?: in)?(?: at |\s*(?:[,;.]|$)))")
_OFF_THE_LIST = re.compile(rf"{_OBJECT}off (?:the|his|her|their) (?:repeat|list|chart|pres)")
_LIFTED = re.compile(rf"{_OBJECT}(?:(?:was|is|has been|now) )*(?:lifted|released)\b")
_SAME_DRUG = re.compile(
    r"\bto (?:an? |the )?(?:\d|oral|po|iv|mr|xl|once|twice|bedtime|night|morning|evening|generic|liquid|prn|as needed"
    r"|(?:modified|extended|slow).release|subcut|daily|weekly|bd|bid|gp|pcp)"
)
_QUESTION = re.compile(
    r"(?:\w+: )?(?:should|shall|can|could|may|is|are|do|does|would|will|ok)\b(?! you|.*ok\?)[^?]*\?\W*$"
)
_AS_BEFORE = re.compile(r"(?:[ ,]|and)* as (?:before|usual)\W*$")
_ONLY_IF = re.compile(r" only if (?!needed|required|necessary)")
_MAY_BE_NEEDED = re.compile(r" (?:may|might|could|would) (?:\w+ )?be (?:required|needed|an? |the |our |my )")
_TEMPORARY = re.compile(r"\btemporar|\bfor now\b|\buntil\b|\bpending\b")
_FOR_GOOD = re.compile(r"\bpermanently|\ball (?:further|future|remaining) (?:cycles|doses)")
_COURSE = re.compile(
    rf"(?:\bfor (?:a further |another )?|\bx ?){DURATION}|{DURATION} (?:course|only)"
    rf"|, {DURATION}\W*$|\b\d\d?/7\b|\bx\d+ ?(?:d|days"
    r"|wk|weeks)\b"
)
_IRREGULAR = re.compile(
    r"\b(?:regularly|as prescribed|as directed|consistently|every day|reliably|properly|with food"
    r"|more (?:\w+ ){0,2}than|always|together|at the same)"
)
_RELATIVE_TAKES = re.compile(rf"\b(?:{RELATIVES}) (?:\w+ )?(?:takes|taking|is on|was on) $")
_AND_IF = re.compile(r"[^,;]* (?:and|&) (?:seek|call|contact|attend|get|go|ring|phone|come|let|have)\b[^,;]* if ")
_ADVISED = re.compile(r"\b(?:advis|told|warn|counsel|know|aware|instruct|understand|remind)")
_RESUPPLIED = re.compile(
    r"(?:[,;]|\b(?:but|and|so)) (?:now |since )?(?:refilled|reissued|renewed"
    r"|(?:new )?(?:script|prescription|refill|rx) (?:sent|issued|given))(?: it| today| now)*\W*$"
)
_RELATIVES_OWN = re.compile(rf"\b(?:{RELATIVES}) (?:has |had |is )?\w+ (?:his|her|their) own $")
_BARE_DOSE = re.compile(
    rf" (?!(?:19|20)\d\d)(\d+(?:\.\d+)?(?:/[\d.]+(?= ))?)(?: {SCHEDULE.pattern}|[ .]*$)"
)  # "aspirin 81"
_TOLD_TO_TAKE = re.compile(r"(?:[,;]| and| so) (?:use|take|continue|stay on|keep) ")
_LONG_LEAD = 70


class Orders:
    def __init__(self, statement: Statement, drugs: list[Drug]) -> None:
        self._statement, self._lower, self._drugs = statement, statement.lower, drugs
        self._clauses = clauses = Clauses(statement, drugs)
        self._bindings, self._masked, self._cuts = clauses.bindings, clauses.masked, clauses.cuts

    def facts(self) -> list[Fact]:
        """A fact without a subject is about the drug that was named last."""
        facts: list[Fact] = []
        governed: dict[int, str] = {}
        overruled: set[str] = set()
        for place, binding in enumerate(self._bindings):
            action = self._action(binding, place)
            if action in ENDINGS and not binding.targets:
                drugs = [self._drugs[number] for number in binding.drugs]
                action = "doubt" if is_partial(self._lower, self._masked, binding.cue, drugs) else action
            if action in ("stop", "hold", "plan") and not binding.targets:
                cue, later = (
                    binding.cue,
                    (n for n in range(len(self._drugs)) if n > max(binding.drugs, default=-1)),
                )
                tail = self._masked[cue.end : self._cuts[next(later, -1)]]
                verdict = contested(self._masked[: cue.start], tail)
                action = action if action == "plan" and verdict == "doubt" else verdict or action
                overruled |= {self._drugs[n].name for n in binding.drugs if verdict == "take"}
            for number in binding.drugs:
                is_background = _BACKGROUND.search(self._lower, 0, binding.cue.start) and binding.cue.is_past
                if not (is_background and governed.get(number) == "restart"):
                    governed[number] = action
                    facts.append(self._fact(number, action, binding))
            if not binding.drugs and action not in ("take", "past", "mention", "maybe", "start"):
                facts.append(Fact("medication", "", action, 0, len(self._lower), self._dose(0, len(self._lower))))
            for number in binding.targets:
                is_same = any(self._drugs[number].name == self._drugs[each].name for each in binding.drugs)
                is_back = "back" in self._lower[binding.cue.end : self._drugs[number].start]
                started = "change" if is_same else "restart" if is_back else "start"
                governed[number] = started if action in ("stop", "change") else "maybe"
                facts.append(self._fact(number, governed[number], None))
                if not binding.drugs and action == "stop":
                    facts.append(Fact("medication", self._drugs[number].name, "displace", 0, len(self._lower)))
        facts += [self._fact(n, self._unbound(n), None) for n in range(len(self._drugs)) if n not in governed]
        facts = [each for each in self._in_section(facts) if not self._is_umbrella(each, facts)]
        settled = {each.subject for each in facts if each.action in (*ENDINGS, "plan", "doubt", "spare")}
        named = {each.subject for each in facts} - settled - overruled
        for number, drug in enumerate(self._drugs):
            is_anothers = self._statement.section == "family" or _RELATIVE_TAKES.search(self._lower, 0, drug.start)
            if drug.name in named and not is_anothers and not _RELATIVES_OWN.search(self._lower, 0, drug.start):
                is_told = any(each.subject == drug.name and each.action for each in facts)
                action = misgiving(self._clauses, number) or ("" if is_told else "aside")
                facts.append(Fact("medication", drug.name, action, *self._clauses.whole(number, number)))
        return [each for each in facts if each.action]

    def _action(self, binding: Binding, place: int) -> str:
        cue, lower = binding.cue, self._lower
        action = cue.action
        opening = max(lower.rfind(",", 0, cue.start), lower.rfind(";", 0, cue.start), -1) + 1
        later = (each.cue.start for each in self._bindings[place + 1 :] if each.cue.word != "on")
        closing = next(later, len(lower))
        tail = lower[cue.end : closing]
        if re.match("except|apart", cue.word):
            return self._excepted(place)
        if cue.word.endswith(("n out", "expired")) and _RESUPPLIED.search(lower, cue.end):
            return "take"
        if action == "switch":
            names = {self._drugs[number].name for number in binding.drugs}
            is_other = any(self._drugs[number].name not in names for number in binding.targets)
            is_dose = cue.word.startswith("chang") or _SAME_DRUG.search(tail)
            action = "stop" if is_other or (not binding.targets and not is_dose) else "change"
        action = self._with_particle(cue, action, tail)
        if action == "hold" and lower.endswith("no longer ", 0, cue.start):
            return "restart"
        if is_denied(lower, cue) and not cue.word.startswith("no"):
            if action in ("take", "past") and _IRREGULAR.search(tail):
                return "mention"
            is_asked = re.search(r"\b(?:if|unless)\b", lower[opening:closing])
            return (
                "take"
                if action in (*ENDINGS, "change", "doubt")
                else "plan"
                if is_asked and action == "take"
                else "off"
            )
        if action == "past":
            return "start" if cue.word in ("given", "gave") and (SCHEDULE.search(tail) or "instead" in tail) else action
        if action == "take" and re.search(r"\bbut\b[^,;]*\b(?:declined|refused|chose not)", lower[cue.end :]):
            return "doubt"
        if action == "take":
            is_weighed = re.search(
                r"\b(?:consider\w*|may need|might|could|would|if|^should s?he)\b[^,]*$", lower[opening : cue.start]
            ) or (cue.word.startswith(("need", "requir")) and re.search(r"\bmay (?:\w+ )?$", lower[: cue.start]))
            return "maybe" if is_weighed else action
        if (
            action == "finish"
            and not cue.is_past
            and not re.search(r"(?:ion|ing|dose|(?:is|now|taper|wean|course) complete)$", lower[: cue.end])
            and not re.search(r"  complete\W*$", self._masked[:closing])  # "Nystatin complete."
        ):
            return "plan"
        if action == "stop" and re.match(r"wean|taper", cue.word) and not cue.is_past:
            return "plan"
        if _QUESTION.match(lower) and not cue.is_past:  # The answer may be a bare "yes".
            return "doubt" if action in ENDINGS else "maybe"
        if is_unrealized(self._masked, cue, opening, closing):
            return "plan" if action in ENDINGS else "maybe"
        # "Stop it and call if a rash appears" may be one piece of advice or two.
        if action in ENDINGS and not cue.is_past and _AND_IF.match(self._masked, cue.end):
            return "plan" if _ADVISED.search(lower, 0, cue.start) else "doubt"
        if action == "hold" and _FOR_GOOD.search(lower, opening, closing):
            return "stop"
        is_temporary = _TEMPORARY.search(lower, opening, closing) and not binding.targets
        return "hold" if action == "stop" and is_temporary else action

    def _with_particle(self, cue: Cue, action: str, tail: str) -> str:
        """A word after the drug may change its verb: "start it back up", "take aspirin off her repeat"."""
        if action in ("take", "past") and _OFF_THE_LIST.match(self._masked, cue.end):
            return "stop"
        if action == "start" and re.match(r"[^,;]{0,40}\bagain\b| back\b", tail):
            return "restart"
        is_taking = action == "take" and cue.word.startswith(("tak", "on", "us"))
        particle = _AGAIN if is_taking else {"start": _BACK, "hold": _LIFTED}.get(action)
        return "restart" if particle and particle.match(self._masked, cue.end) else action

    def _excepted(self, place: int) -> str:
        """The opposite of what is said of the rest."""
        lead = self._lower[: self._bindings[place].cue.start]
        if re.search(r"\b(?:no|nil|not|none|stop\w*|h[oe]ld|discontinu\w+)\b", lead):
            return "spare"
        return "hold" if re.search(r"\b(?:resum|restart)", lead) else "stop" if "continu" in lead else "mention"

    def _unbound(self, number: int) -> str:
        drug, section = self._drugs[number], self._statement.section
        start, end = self._cuts[number : number + 2]
        assertion = self._statement.assertion(drug.start)
        is_dosed = (
            DOSE.search(self._lower, start, end)
            or SCHEDULE.search(self._lower, drug.end, end)
            or _BARE_DOSE.match(self._lower, drug.end, end)
        )
        if self._lower[: drug.start].count("~~") % 2:  # struck out, in Markdown
            return "stop"
        if MODIFIED.match(self._lower, drug.end) or (_AS_CAUSE.search(self._lower, start, drug.start) and not is_dosed):
            return ""
        piece = self._statement.piece_at(drug.start)
        closing = piece.end if _ONLY_IF.match(self._lower, drug.end) else drug.end
        if is_unrealized(self._masked, Cue(drug.start, drug.end, "start", ""), piece.start, closing):
            return "maybe"
        if _MAY_BE_NEEDED.match(self._lower, drug.end):
            return "maybe"
        if assertion == Assertion.NEGATED and not is_dosed and section not in DRUG_SECTIONS:
            return ""
        if assertion == Assertion.HISTORICAL and section not in DRUG_SECTIONS and not is_dosed:
            return "past"
        is_kept = _AS_BEFORE.match(self._masked, drug.end)
        is_ordered = (
            section == "plan" or is_kept or self._clauses.is_labelled(number)
        ) and drug.name not in CLASS_NAMES
        return "take" if is_dosed or section in DRUG_SECTIONS or is_ordered else "mention"

    def _fact(self, number: int, action: str, binding: Binding | None) -> Fact:
        drug, lower = self._drugs[number], self._lower
        start, end = self._cuts[number : number + 2]
        if (
            (self._statement.assertion(drug.start) == Assertion.FAMILY or _RELATIVE_TAKES.search(lower, 0, drug.start))
            and (action not in ENDINGS or self._statement.section == "family" or "taking" in lower)
            and not re.search(r"\b(?:he|she|him|giv\w+|pt|patient|donor)\b", lower[: drug.start])
        ):
            action = ""
        if _RELATIVES_OWN.search(lower, 0, drug.start):
            action = ""
        course = _COURSE.search(lower, start, end) if action in ("start", "take", "restart") else None
        if course and re.search(r"\b(?:been|has|since|now|past|last)\b", lower[start : course.end() + 4]):
            course = None
        days = days_in(course[0].lstrip("x")) if course else None
        bare = _BARE_DOSE.match(lower, drug.end, end)
        dose = self._dose(drug.start, end) or self._dose(start, end) or (bare[1] if bare else "")
        # "A and B were held, and both were resumed" says nothing when it is cut.
        is_shared = binding and action == "restart" and not binding.is_before and len(binding.drugs) > 1
        if binding and (action != "take" or binding.cue.action != "take") and (action not in _ORDERS or is_shared):
            members = [*binding.drugs, *binding.targets]
            start, end = min(self._cuts[min(members)], binding.cue.start), self._cuts[max(members) + 1]
            if action == "plan":
                start = start if len(self._bindings) > 1 and not re.search(r"\bif\b", lower[:start]) else 0
                days = None if re.search(r"\bif\b|before|prior", lower[start:end]) else days_in(lower[start:end])
            whole = self._clauses.whole(min(members), max(members))
            start, end = min(start, whole[0]), max(end, whole[1])
        elif drug.start - start > _LONG_LEAD:
            start = max(
                start,
                self._statement.piece_at(min(drug.start, binding.cue.start if binding else drug.start)).start,
            )
        return Fact("medication", drug.name, action, *trimmed(lower, start, end), dose, days)

    def _dose(self, start: int, end: int) -> str:
        """The dose that holds afterwards: the 10 of "from 5 mg to 10 mg"."""
        text = re.sub(r"\b(?:from|was|by) \d[\d.]* ?\w*", "", self._lower[start:end])
        doses = DOSE.findall(text) or re.findall(r"(?:\bto|>|→) ?(\d[\d.]*)", text)
        return str(doses[-1 if re.search(r"\bto \d|>|→", text) else 0]).replace(",", "").rstrip(".") if doses else ""

    def _in_section(self, facts: list[Fact]) -> list[Fact]:
        """Under "Stopped:" a drug needs no verb."""
        section = self._statement.section
        if section == "given":
            return [each._replace(action="past") if each.action == "take" else each for each in facts]
        if section == "restarted":
            told = {drug.name: self._resumed(number) for number, drug in enumerate(self._drugs)}
            return [f._replace(action=told[f.subject]) if f.action == "take" and f.subject else f for f in facts]
        action = {"stopped": "stop", "held": "hold", "started": "start"}.get(section)
        if not action or not self._drugs:
            return facts
        bound = {self._drugs[n].name for each in self._bindings if each.is_before for n in each.drugs}
        bound |= {self._drugs[n].name for each in self._bindings for n in each.targets}
        bound |= {b.name for a, b in pairwise(self._drugs) if _TOLD_TO_TAKE.search(self._lower, a.end, b.start)}
        first = self._drugs[0].name
        heeded = ("restart", "stop", "hold", "finish") if action != "start" else (*ENDINGS, "restart", "plan")
        return [
            fact._replace(action=action)
            if fact.action not in heeded
            and (fact.subject == first or (fact.action == "take" and fact.subject not in bound))
            else fact
            for fact in facts
        ]

    def _resumed(self, number: int) -> str:
        """Of a drug under "Resume:", which undoes a hold only where nothing qualifies it."""
        start, end = self._cuts[number : number + 2]
        if is_unrealized(self._masked, Cue(*self._drugs[number][:2], "restart", ""), start, end):
            return "maybe"
        is_bare = not self._clauses.is_bound(number) and is_plain(self._masked[start:end], has_purpose=True)
        return "restart" if is_bare else "take"

    @staticmethod
    def _is_umbrella(fact: Fact, facts: list[Fact]) -> bool:
        """In "anticoagulation changed from warfarin to apixaban" the class adds nothing."""
        members = (each for each in facts if fact.subject in classes_of(each.subject))
        return fact.subject in CLASS_NAMES and any(each.action in (*ENDINGS, fact.action) for each in members)
