"""Each drug at the end of the record. It is current only if nothing later casts doubt on it."""

import re
from collections.abc import Iterator
from itertools import groupby

from nutgraf.clinical.dates import ANY_DATE, days_between, iso
from nutgraf.clinical.drugs.certainty import TREATMENT, has_ending
from nutgraf.clinical.drugs.formulary import classes_of, is_known
from nutgraf.clinical.drugs.names import ALL, CLASS_NAMES, NAMES, ONE_AT_A_TIME, UNNAMED
from nutgraf.clinical.drugs.orders import ENDINGS, UNCLEAR
from nutgraf.clinical.evidence.runs import Run
from nutgraf.clinical.prose.facts import content_words
from nutgraf.clinical.topics.antibiotics import LONG_TERM, lapsed_status
from nutgraf.clinical.topics.drug_state import DrugState
from nutgraf.clinical.topics.topic import ESSENTIAL, MAJOR, MINOR, OLD, USEFUL, End, Line, Topic

_TAKING = ("start", "restart", "change", "take", "mention", "current")
_TENTATIVE = re.compile(r"\b(?:if|consider\w*|might|could|when|sick.day|risks?)\b", re.IGNORECASE)
_IMPORTED = re.compile(
    r"\b(?:imported|cop(?:y|ied)|pulled|auto-?(?:pop|fill|gen)|carried|stale|outdated"
    r"|not (?:yet )?(?:re(?:view|concil)|verif|updat)"
    r"|un(?:verif|reconcil))",
    re.IGNORECASE,
)
_LIST_LENGTH = 200  # characters
_WEANING = re.compile(r"\b(?:wean|taper|tail|reducing|by [\d.]+ ?\w+ (?:a|per|every|each) )", re.IGNORECASE)
_ANY_DRUG = frozenset("tablet pill med medication medicine drug treatment therapy dose mg daily now today".split())


class Medications:
    def __init__(self, runs: list[Run], allergens: dict[str, Run], end: End, order: str) -> None:
        self._allergens, self._order = allergens, order
        self._last, self._last_date = end
        self._drugs: dict[str, DrugState] = {}
        self._orders: dict[str, list[Run]] = {}
        self._lists: dict[int, set[str]] = {}
        for run in runs:
            if run.section == "medications":
                self._lists.setdefault(run.last, set()).add(run.fact.subject)
            if run.action == "current":
                self._orders.setdefault(run.fact.subject, []).append(run)
        for _, group in groupby(runs, key=lambda run: run.first):
            self._follow_note(list(group))

    def _follow_note(self, runs: list[Run]) -> None:
        """A list that says it was imported, or holds a drug that has ended, is stale and answers no doubt."""
        listed = [run for run in runs if run.section == "medications" and run.action == "take"]
        known = [drug for run in listed if (drug := self._drugs.get(run.fact.subject))]
        is_stale = any(drug.status == "stopped" for drug in known) or any(map(_is_imported, listed[:1]))
        doubts = {drug.name: drug.doubt for drug in known if is_stale and drug.status == "current"}
        for run in runs:
            self._doubt_other_names(run)
            self._follow(run)
            if (doubt := doubts.get(run.fact.subject)) and run in listed:
                self._drugs[run.fact.subject].doubt = doubt

    def _doubt_other_names(self, run: Run) -> None:
        """A drug that is on no list may be of any class, or be another one, as "Telma" is telmisartan."""
        name = run.fact.subject
        if run.action not in ENDINGS or name in (*CLASS_NAMES, UNNAMED):
            return
        if not is_known(name):
            self._doubt([drug for drug in self._drugs.values() if drug.name in CLASS_NAMES], run)
        if name not in self._drugs:
            alike = (drug for drug in self._drugs.values() if drug.name[:3] == name[:3])
            self._doubt([drug for drug in alike if not (is_known(name) and is_known(drug.name))], run)

    def _follow(self, run: Run) -> None:
        name = run.fact.subject
        if name == ALL and run.action not in (*ENDINGS, "doubt", *UNCLEAR):
            for drug in self._drugs.values():
                if run.action == "restart" and drug.status == "held" and drug.lead and drug.lead.first < run.first:
                    drug.aside = run  # "Resume all medications" may or may not mean one that was held for a reason.
            return
        if name == UNNAMED:
            taken = [drug for drug in self._drugs.values() if drug.status == "current" and drug.lead]
            if initials := run.fact.value:
                self._doubt([d for d in taken if re.match(f"{initials[0]}.*[{initials[1:]}]", d.name)], run)
                return
            told = ((d, each) for d in taken for each in (d.lead, *d.older) if each and each.first < run.first)
            alike = [drug for drug, each in told if _kinds(run) & _kinds(each)]
            self._doubt(alike or taken, run)
            forms = {each[0].rstrip("s") for each in TREATMENT.finditer(run.text.lower())} - _ANY_DRUG
            for drug in taken:  # "He takes Salofalk enemas. He can leave off the enemas."
                if drug.last_taken and drug.last_taken.end <= run.start and forms & _kinds(drug.last_taken):
                    drug.doubt = drug.doubt or run
            return
        if run.action in ("start", "take", "restart") and name not in CLASS_NAMES:
            rivals = {each for group in ONE_AT_A_TIME if group & classes_of(name) for each in group}
            if rivals and (run.action != "take" or name not in self._drugs):
                self._doubt([d for d in self._drugs.values() if d.name != name and classes_of(d.name) & rivals], run)
        if name == ALL and run.action == "off":  # "Not on any medications" may mean only for this complaint.
            for drug in self._drugs.values():
                drug.doubt = run if drug.last_taken and drug.last_taken.first < run.first else drug.doubt
            return
        if run.action == "displace":
            for drug in self._drugs.values():
                if drug.name != name and drug.status == "current" and classes_of(drug.name) & classes_of(name):
                    drug.doubt = run
            return
        if name in self._allergens and name not in self._drugs and run.action in ENDINGS:
            # A reaction to "amoxicillin" is to the amoxicillin-clavulanate that was given.
            given = (d for d in self._drugs.values() if d.last_taken and d.last_taken.first < run.first)
            name = next((d.name for d in given if name in d.name.split("-")), name)
        # One drug may have both a stopped order and an active one.
        if run.action == "stopped" and name in self._orders:
            return
        members = [
            drug
            for drug in self._drugs.values()
            if name in CLASS_NAMES and drug.lead and (name == ALL or name in classes_of(drug.name))
        ]
        if run.action in UNCLEAR and members:  # A note that names the drug speaks loosely of its class.
            self._doubt(members, run)
            return
        if run.action in ("maybe", "past", "aside") and members:
            return
        ended = [drug for drug in members if drug.status != "current"]
        if run.action in (*ENDINGS, "plan", "doubt"):
            members = [drug for drug in members if drug.lead and drug.lead.action != "mention"]
            if run.action in ENDINGS and (unsure := _unsure_members(run, members)):
                self._doubt(unsure, run)
                if not (members := [drug for drug in members if drug not in unsure]):
                    return
            # "No other NSAIDs" does not stop the one that this note gives.
            members = [
                drug
                for drug in members
                if drug.status != "stopped"
                and not (
                    run.action == "off"
                    and drug.last_taken
                    and drug.last_taken.first == run.first
                    and drug.last_taken.action == "start"
                )
            ] or ended[-1:]
        elif run.action == "restart":
            members = [drug for drug in ended if drug.status == "held"] or (ended if len(members) == 1 else [])
        elif len(ended) < len(members):
            is_new_dose = run.action == "change" and not re.search(r"\b(?:since|after) the\b", run.text)
            members = [drug for drug in members if drug.status == "current" and is_new_dose][:1]
            if not members:
                return
        elif run.action == "start":
            members = []
        if not members and name in CLASS_NAMES and run.action in ("stop", "hold"):
            # A drug that is on no list may be of this class.
            self._doubt([d for d in self._drugs.values() if not is_known(d.name)], run)
        if not members and name != ALL:
            members = [self._drugs.setdefault(name, DrugState(name))]
        for drug in members:
            drug.follow(run)
        # "Started a statin" says no more, once the record names it.
        for group in classes_of(name) & self._drugs.keys():
            if self._drugs[group].status == "current" and run.action in (*_TAKING, *ENDINGS):
                del self._drugs[group]

    @staticmethod
    def _doubt(drugs: list[DrugState], run: Run) -> None:
        """Not of a drug that the same note gives."""
        for drug in drugs:
            taken = drug.last_taken
            if (
                drug.status == "current"
                and taken
                and taken.action != "mention"
                and (taken.first < run.first or taken.fact.subject == run.fact.subject)
            ):
                drug.doubt = drug.doubt or run

    def topics(self) -> Iterator[Topic]:
        for drug in self._drugs.values():
            if drug.status in ("stopped", "held"):
                yield Topic("medication", drug.name, _with_latest(drug, self._ended(drug)))
            elif drug.lead:
                yield from self._taken(drug, drug.lead)
            elif drug.doubt and drug.name not in CLASS_NAMES:
                yield Topic("medication", drug.name, [Line(drug.doubt, "unconfirmed", MAJOR)])
            elif run := drug.plan or drug.aside:
                is_plan = run.action != "past"
                line = Line(
                    run,
                    "planned" if is_plan else "past",
                    USEFUL if is_plan and run.last >= self._last else OLD,
                )
                yield Topic("medication", drug.name, [line])

    def _ended(self, drug: DrugState) -> list[Line]:
        lead = drug.lead
        assert lead
        taken = [run for run in drug.older if run.action in _TAKING]
        # Text copied past the stop still lists the drug. So does an order that nobody closed.
        still = [
            run
            for run in taken
            if (run.last > lead.first and run.action != "restart") or run.action == "current" or not run.date
        ]
        against = [*still, *drug.against] if lead.date or drug.against else []
        if lead.note.code:  # An order has the date on which it was written, not that on which it ended.
            against = [run for run in against if run.last == self._last and run.first != lead.first]
        was_course = lead.action == "finish" and not any(run.section == "medications" for run in taken)
        is_minor = lead.note.code or was_course or (lead.action == "off" and not taken)
        priority = ESSENTIAL if against or drug.status == "held" else MINOR if is_minor else MAJOR
        status = "not taken" if lead.action == "off" and not taken and drug.status == "stopped" else drug.status
        foreseen = drug.aside if drug.aside and drug.aside.action in ("maybe", "restart") else None
        lines = [Line(lead, "unconfirmed" if drug.may_be_back else status, priority, bool(against))]
        if against:
            latest = max(against, key=lambda run: (run.last, bool(run.fact.value)))
            lines += [Line(run, "conflict", ESSENTIAL if run is latest else OLD, True) for run in against]
        if rest := [
            run for run in taken if run not in against and not run.is_within(lead) and run.fact.subject == drug.name
        ]:
            last = max(reversed(rest), key=lambda run: bool(run.fact.value))
            lines.append(Line(last, "superseded", OLD if against or is_minor else USEFUL))
        if foreseen and foreseen.first >= lead.first and foreseen.text != lead.text:
            lines.append(Line(foreseen, "planned" if foreseen.action == "maybe" else "later", priority))
        return lines

    def _taken(self, drug: DrugState, lead: Run) -> Iterator[Topic]:
        status, priority = self._standing(drug, lead)
        allergy = next(
            (run for name, run in self._allergens.items() if name == drug.name or name in classes_of(drug.name)),
            None,
        )
        # A stop that is still copied after the restart leaves the matter open.
        copied = [run for run in drug.older if run.action in ENDINGS and run.last > lead.first]
        stale = [
            run
            for run in drug.older
            if lead.action == "change"
            and run.first <= lead.first < run.last
            and run.fact.value not in ("", lead.fact.value)
        ]
        against = [*copied, *stale, *drug.against][-1:]
        if allergy and status == "mentioned":
            return
        if allergy and status in ("current", "unconfirmed"):
            status, priority = (status if lead.note.code else "conflict"), ESSENTIAL
            against.append(allergy)
        shown = next((run for run in (drug.doubt, drug.plan) if run and lead.is_within(run)), lead)
        lines = [Line(shown, status, priority, bool(against))]
        lines += [Line(run, "conflict", ESSENTIAL, True) for run in against]
        lines += [Line(run, "planned", priority) for run in [drug.plan] if run and run is not shown]
        if drug.doubt and drug.doubt is not shown and not any(map(drug.doubt.is_within, against)):
            lines.append(Line(drug.doubt, "later", priority))
        changed = [
            run
            for run in drug.older
            if run not in against
            and run.first <= lead.first
            and not lead.note.code
            and (run.action in ENDINGS or (run.fact.value and run.fact.value != lead.fact.value))
        ]
        if changed:
            is_explicit = lead.action in ("restart", "change", "start") or changed[-1].action in ENDINGS
            lines.append(Line(changed[-1], "superseded" if is_explicit else "earlier", USEFUL))
        orders = [each for each in self._orders.get(drug.name, ()) if each is not lead and each not in against]
        if not lead.note.code:
            lines += [Line(order, "superseded", ESSENTIAL) for order in orders]
        yield Topic("medication", drug.name, _with_latest(drug, lines))
        if lead.note.code:
            yield from (Topic("medication", drug.name, [Line(order, "current", ESSENTIAL)]) for order in orders)

    def _standing(self, drug: DrugState, lead: Run) -> tuple[str, int]:
        """A drug is not called current where the record gives a reason to doubt that it is."""
        seen = drug.last_taken or lead
        if drug.name in self._orders:
            return "current", ESSENTIAL
        if lead.action == "unconfirmed":
            return "unconfirmed", ESSENTIAL
        if lead.action == "mention":
            return "mentioned", USEFUL if seen.last == self._last else MINOR
        # A plan to stop it tells that it is still taken.
        last = max(run.last for run in (lead, drug.plan, *drug.older) if run and run.action in (*_TAKING, "plan"))
        if seen.fact.days and days_between(seen.date, self._last_date) > seen.fact.days:
            return "course", MINOR
        if not seen.fact.days and (status := lapsed_status(drug, seen, self._last_date)):
            return status, MINOR if status == "course" else ESSENTIAL
        was_listed = any(run.section.endswith("medications") for run in (lead, *drug.older))
        is_dropped = any(
            drug.name not in names and (place > last or (place == last and seen.section == "earlier medications"))
            for place, names in self._lists.items()
            if len(names) > 1 or (was_listed and place == self._last)
        )
        is_due = drug.plan and seen.first <= drug.plan.first and self._is_due(drug.plan)
        is_weaned = last < self._last and _WEANING.search(seen.text)
        return "unconfirmed" if is_dropped or is_due or is_weaned or drug.doubt else "current", ESSENTIAL

    def _is_due(self, plan: Run) -> bool:
        if named := ANY_DATE.search(plan.text):
            return days_between(iso(named[0], self._order), self._last_date) > 0
        if plan.fact.days is None:
            return not _TENTATIVE.search(plan.text) and plan.last < self._last
        return days_between(plan.date, self._last_date) > plan.fact.days


def _unsure_members(ending: Run, members: list[DrugState]) -> list[DrugState]:
    """Those that the ending of their class may not mean: "the inhaler" is only one, and a course is no prophylaxis."""
    taken = [drug for drug in members if drug.status == "current"]
    lower, name = ending.text.lower(), ending.fact.subject
    words = "|".join(re.escape(word) for word, first in NAMES.items() if first == name and not word.endswith("ion"))
    if len(taken) > 1 and name != ALL and re.search(rf"\b(?:the|his|her|my|one|an?) (?:\w+ )?(?:{words})\b", lower):
        named = [drug for drug in taken if drug.name in ending.note.text[ending.start : ending.note.end].lower()]
        return [] if len(taken) - len(named) == 1 else taken  # "Stop the diuretic. Continue spironolactone."
    is_course = name == "antibiotic" and ending.action in ("finish", "off") and not LONG_TERM.search(lower)
    return [d for d in taken if is_course and any(LONG_TERM.search(run.text) for run in (d.lead, *d.older) if run)]


def _is_imported(run: Run) -> bool:
    return bool(_IMPORTED.search(run.note.text, run.heading, min(run.end + _LIST_LENGTH, run.note.end)))


def _kinds(run: Run) -> set[str]:
    """The words, such as "spray", by which a stop that names no drug may point to one."""
    return {word.rstrip("s") for word in content_words(run.text) if word.isalpha()} - _ANY_DRUG


def _with_latest(drug: DrugState, lines: list[Line]) -> list[Line]:
    """The last thing that was said of a drug is always among its lines."""
    run, lead = drug.latest, lines[0]
    if (
        not run
        or run.note.code
        or (run.first, run.start) <= (lead.run.first, lead.run.start)
        or any(run.is_within(each.run) for each in lines)
        or (any(each.conflict and each.run.is_within(run) for each in lines[1:]) and not has_ending(run.text.lower()))
    ):
        return lines
    if run.action == "take" and drug.status == "current":
        return [*lines, Line(run, "confirmed", MINOR)]
    return [
        lead,
        Line(run, "later", lead.priority if drug.doubt or drug.status == "held" else USEFUL),
        *lines[1:],
    ]
