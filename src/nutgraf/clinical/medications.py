"""Each drug's state at the end of the record. Only an explicit restart undoes a stop or a hold."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nutgraf.clinical.dates import ANY_DATE, days_between, iso
from nutgraf.clinical.drug_names import ALL, CLASS_NAMES
from nutgraf.clinical.drugs import classes_of
from nutgraf.clinical.facts import ESSENTIAL, MAJOR, MINOR, OLD, USEFUL, Line, Run, Topic
from nutgraf.clinical.orders import ENDINGS

_TAKING = ("start", "restart", "change", "take", "mention", "current")
_LONG_TERM = re.compile(r"prophyla|long.term|lifelong|indefinite|suppress|maintenance", re.IGNORECASE)
_USUAL_COURSE = 42  # days, for an antibiotic whose length is not given


@dataclass
class _Drug:
    name: str
    status: str = ""  # current, held or stopped, once the record has said
    lead: Run | None = None
    older: list[Run] = field(default_factory=list)
    against: list[Run] = field(default_factory=list)  # later statements that contradict the lead
    plan: Run | None = None
    doubt: Run | None = None  # a switch within its class, or a stop that may be about it
    last_taken: Run | None = None
    aside: Run | None = None  # taken once, or only considered

    def follow(self, run: Run) -> None:
        action = run.action
        if action == "spare":
            if self.lead and self.lead.fact.subject == ALL and self.lead.first == run.first:
                self.lead = None
            self._take(run)
        elif action == "doubt":
            self.doubt = run
        elif action in ("past", "maybe", "planned"):
            self.aside = run
        elif action == "plan":
            self.plan = run
        elif self.lead and _tells_of_earlier_year(run, self.lead):
            self.older.append(run)
        elif action in (*ENDINGS, "stopped", "held"):
            self._end(run)
        elif self.status in ("stopped", "held"):
            self._after_ending(run)
        else:
            self._take(run)

    def _lead_with(self, run: Run, status: str) -> None:
        self.older += [*filter(None, [self.lead]), *self.against]
        self.lead, self.status, self.against = run, status, []

    def _end(self, run: Run) -> None:
        status = "held" if run.action in ("hold", "held") else "stopped"
        is_repeat = self.status == status or (self.status in ("stopped", "held") and run.action == "off")
        # The first stop gives the date and the reason. A later one settles what contradicted it.
        if (
            is_repeat
            and not self.against
            and self.lead
            and (run.action == "off" or self.lead.action != "off")
        ):
            self.aside = run if run.note.code is None else self.aside
        else:
            self._lead_with(run, self.status if is_repeat else status)
        self.plan = self.doubt = None

    def _after_ending(self, run: Run) -> None:
        assert self.lead
        is_same_note = run.first == self.lead.first
        # "Stop lisinopril 10 mg. Start lisinopril 20 mg." changes a dose. A new course may follow one.
        is_new_dose = is_same_note and run.fact.value not in ("", self.lead.fact.value)
        was_never_stopped = self.lead.action == "off" and not self.older
        is_new = is_new_dose or (not is_same_note and (self.lead.action == "finish" or was_never_stopped))
        is_coded = run.action == "current" and self.lead.note.code is not None
        if (run.action == "restart" and run.date) or (run.action == "start" and is_new) or is_coded:
            self._lead_with(run, "current")
            self.last_taken, self.plan = run, None
        elif is_same_note and run.section != "medications":
            self.older.append(run)
        else:
            self.against.append(run)

    def _take(self, run: Run) -> None:
        lead, dose = self.lead, run.fact.value
        if run.action != "mention" or not self.last_taken:
            self.last_taken, self.doubt = run, None
        if (
            lead is None
            or run.action in ("restart", "change", "current")
            or lead.action == "mention"
            or (run.action == "start" and (dose or not lead.fact.value))
        ):
            self._lead_with(run, "current")
        elif lead.action == "change" and dose and run.first > lead.first:
            doses = {each.fact.value for each in self.older}
            is_stale = dose != lead.fact.value and (lead.fact.value or dose in doses)
            (self.against if is_stale else self.older).append(run)
        elif lead.action in ("restart", "change", "current") and dose in ("", lead.fact.value):
            self.older.append(run)
        elif (
            run.action == "take"
            and (dose or not lead.fact.value)
            and not (lead.action == "change" and run.first == lead.first)
        ):
            self._lead_with(run, "current")
        else:
            self.older.append(run)


class Medications:
    def __init__(self, runs: list[Run], allergens: dict[str, Run], end: Run | None, order: str) -> None:
        """`end` is any run that reaches the record's last note."""
        self._allergens, self._order = allergens, order
        self._last, self._last_date = (end.last, end.last_date) if end else (-1, None)
        self._drugs: dict[str, _Drug] = {}
        self._orders: dict[str, list[Run]] = {}
        self._lists: dict[int, set[str]] = {}
        for run in runs:
            if run.section == "medications":
                self._lists.setdefault(run.last, set()).add(run.fact.subject)
            if run.action == "current":
                self._orders.setdefault(run.fact.subject, []).append(run)
        for run in runs:
            self._follow(run)

    def _follow(self, run: Run) -> None:
        name = run.fact.subject
        if name == ALL and run.action not in ENDINGS:
            return
        if name == ALL and run.action == "off":  # "Not on any medications" may mean only for this complaint.
            for drug in self._drugs.values():
                drug.doubt = run if drug.last_taken and drug.last_taken.first < run.first else drug.doubt
            return
        if run.action == "displace":
            for drug in self._drugs.values():
                if (
                    drug.name != name
                    and drug.status == "current"
                    and classes_of(drug.name) & classes_of(name)
                ):
                    drug.doubt = run
            return
        # One drug may have both a stopped order and an active one.
        if run.action == "stopped" and name in self._orders:
            return
        members = [
            drug
            for drug in self._drugs.values()
            if name in CLASS_NAMES and drug.lead and (name == ALL or name in classes_of(drug.name))
        ]
        ended = [drug for drug in members if drug.status != "current"]
        if run.action in (*ENDINGS, "plan", "doubt"):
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
            members = [drug for drug in ended if drug.status == "held"] or (
                ended if len(members) == 1 else []
            )
        elif len(ended) < len(members):
            members = [drug for drug in members if drug.status == "current" and run.action == "change"][:1]
            if not members:
                return
        elif run.action == "start":
            members = []
        if not members and name != ALL:
            members = [self._drugs.setdefault(name, _Drug(name))]
        for drug in members:
            drug.follow(run)
        # "Started a statin" says no more, once the record names it.
        for group in classes_of(name) & self._drugs.keys():
            if self._drugs[group].status == "current" and run.action in (*_TAKING, *ENDINGS):
                del self._drugs[group]

    def topics(self) -> Iterator[Topic]:
        for drug in self._drugs.values():
            if drug.status in ("stopped", "held"):
                yield Topic("medication", drug.name, self._ended(drug))
            elif drug.lead:
                yield from self._taken(drug, drug.lead)
            elif run := drug.plan or drug.aside:
                is_plan = run.action != "past"
                line = Line(
                    run,
                    "planned" if is_plan else "past",
                    USEFUL if is_plan and run.last == self._last else OLD,
                )
                yield Topic("medication", drug.name, [line])

    def _ended(self, drug: _Drug) -> list[Line]:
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
        is_minor = lead.note.code or lead.action == "finish" or (lead.action == "off" and not taken)
        priority = ESSENTIAL if against or drug.status == "held" else MINOR if is_minor else MAJOR
        status = (
            "not taken" if lead.action == "off" and not taken and drug.status == "stopped" else drug.status
        )
        lines = [Line(lead, status, priority, bool(against))]
        if against:
            latest = max(against, key=lambda run: (run.last, bool(run.fact.value)))
            lines += [Line(run, "conflict", ESSENTIAL if run is latest else OLD, True) for run in against]
        if rest := [run for run in taken if run not in against]:
            lines.append(Line(rest[-1], "superseded", OLD if against or is_minor else USEFUL))
        if (
            drug.aside
            and drug.aside.action == "maybe"
            and drug.aside.first >= lead.first
            and drug.aside.text != lead.text
        ):
            lines.append(Line(drug.aside, "planned", priority))
        return lines

    def _taken(self, drug: _Drug, lead: Run) -> Iterator[Topic]:
        status, priority = self._standing(drug, lead)
        allergy = next(
            (
                run
                for name, run in self._allergens.items()
                if name == drug.name or name in classes_of(drug.name)
            ),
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
        lines = [Line(lead, status, priority, bool(against))]
        lines += [Line(run, "conflict", ESSENTIAL, True) for run in against]
        lines += [Line(run, "planned", priority) for run in [drug.plan] if run]
        lines += [Line(run, "later", priority) for run in [drug.doubt] if run]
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
        yield Topic("medication", drug.name, lines)
        for order in self._orders.get(drug.name, ()):
            if order is not lead and order not in against:
                is_changed = lead.note.code is None
                yield Topic(
                    "medication",
                    drug.name,
                    [Line(order, "superseded" if is_changed else "current", ESSENTIAL)],
                )

    def _standing(self, drug: _Drug, lead: Run) -> tuple[str, int]:
        """A drug is not called current where the record gives a reason to doubt that it is."""
        seen = drug.last_taken or lead
        if drug.name in self._orders:
            return "current", ESSENTIAL
        if lead.action == "unconfirmed":
            return "unconfirmed", ESSENTIAL
        if lead.action == "mention":
            return "mentioned", USEFUL if seen.last == self._last else MINOR
        last = max(run.last for run in (lead, *drug.older) if run.action in _TAKING)
        is_antibiotic = "antibiotic" in (drug.name, *classes_of(drug.name)) and not _LONG_TERM.search(
            lead.text
        )
        if seen.fact.days and days_between(seen.date, self._last_date) > seen.fact.days:
            return "course", MINOR
        if (
            is_antibiotic
            and not seen.fact.days
            and days_between(seen.last_date, self._last_date) > _USUAL_COURSE
        ):
            return "course", MINOR
        was_listed = any(run.section.endswith("medications") for run in (lead, *drug.older))
        is_dropped = any(
            drug.name not in names
            and (place > last or (place == last and seen.section == "earlier medications"))
            for place, names in self._lists.items()
            if was_listed and (len(names) > 1 or place == self._last)
        )
        is_due = drug.plan and seen.first <= drug.plan.first and self._is_due(drug.plan)
        return "unconfirmed" if is_dropped or is_due or drug.doubt else "current", ESSENTIAL

    def _is_due(self, plan: Run) -> bool:
        if named := ANY_DATE.search(plan.text):
            return days_between(iso(named[0], self._order), self._last_date) > 0
        if plan.fact.days is None and re.search(
            r"\b(?:plan\w*|will|wean|taper|complete|finish)\b", plan.text.lower()
        ):
            is_firm = not re.search(r"\b(?:if|consider\w*|may|might|when|once)\b", plan.text.lower())
            return is_firm and plan.last < self._last
        return plan.fact.days is not None and days_between(plan.date, self._last_date) > plan.fact.days


def _tells_of_earlier_year(run: Run, lead: Run) -> bool:
    """ "Restarted in 2019" does not undo a stop of 2023, whenever it was written."""
    if run.action not in ("restart", "start", "change") or not lead.date or run.note.code:
        return False
    years = re.findall(r"\b(?:19|20)\d\d\b(?! ?(?:mg|mcg|units|iu))", run.text)
    return bool(years) and max(years) < lead.date[:4]
