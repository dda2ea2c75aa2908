"""One drug, followed through the record. Only an explicit restart undoes a stop or a hold."""

import re
from dataclasses import dataclass, field

from nutgraf.clinical.drugs.certainty import agrees_with_ending
from nutgraf.clinical.drugs.formulary import DRUG_SECTIONS
from nutgraf.clinical.drugs.names import ALL
from nutgraf.clinical.drugs.orders import ENDINGS, UNCLEAR
from nutgraf.clinical.evidence.runs import Run

# After "12.5 mg daily, titrate" a new dose is expected, and contradicts nothing.
_OPEN_TITRATION = re.compile(r"titrat(?:e|ing)(?: up| slowly| weekly| monthly| as tolerated)*\W*$", re.IGNORECASE)
# What turns a hold into a stop, where "remains off it" does not.
_FOR_GOOD = re.compile(
    r"\b(?:in (?:place|lieu) of|instead of|(?:will not|not to) be|permanently|for good)\b"
    r"(?!.*\b(?:until|while|yet)\b)"
)
_FIRM_RESTART = re.compile(
    r"(?!.*\b(?:consider\w*|might|could|may|if|discuss\w*|want\w*|ask\w*)\b).*\b(?:re-?start|resum|recommenc|back)",
    re.IGNORECASE,
)


@dataclass
class DrugState:
    name: str
    status: str = ""  # current, held or stopped, once the record has said
    lead: Run | None = None
    older: list[Run] = field(default_factory=list)
    against: list[Run] = field(default_factory=list)  # later statements that contradict the lead
    plan: Run | None = None
    doubt: Run | None = None  # a switch within its class, or a stop that may be about it
    last_taken: Run | None = None
    aside: Run | None = None  # taken once, or only considered
    latest: Run | None = None

    def follow(self, run: Run) -> None:
        action = run.action
        known = (each for each in (self.lead, *self.older) if each and (action == "shaky" or not each.is_within(run)))
        if action in UNCLEAR and not any(known):
            return  # Nothing is yet known that these words could change.
        self.latest = run
        if action == "aside":
            return
        if action == "spare":
            if self.lead and self.lead.fact.subject == ALL and self.lead.first == run.first:
                self.lead = None
            self._take(run)
        elif action in ("doubt", *UNCLEAR):
            self.doubt = self.doubt if action == "unclear" and self._may_have_ended else run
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

    @property
    def may_be_back(self) -> bool:
        """Whether more than a copied line tells against its stop or hold, though no restart is written."""
        written = [run for run in self.against if run.date and run.section not in DRUG_SECTIONS]
        if any(run.action in ("start", "change") and run.fact.value for run in written):
            return True
        sign = self.aside
        is_foreseen = sign and sign.action == "maybe" and any(run.first > sign.first for run in self.against)
        if self.status != "held":
            return bool(sign and is_foreseen and _FIRM_RESTART.match(sign.text))
        # A hold is meant to end, and its end often goes unwritten.
        is_since = sign and self.lead and sign.first > self.lead.first
        is_given = sign and is_since and (sign.action == "restart" or (sign.action == "past" and written))
        return bool(is_foreseen or is_given) or len({run.first for run in written if run.action == "take"}) > 1

    @property
    def _may_have_ended(self) -> bool:
        return bool(self.doubt and self.doubt.fact.subject == self.name and self.doubt.action in ("doubt", "shaky"))

    def _lead_with(self, run: Run, status: str) -> None:
        self.older += [*filter(None, [self.lead]), *self.against]
        self.lead, self.status, self.against = run, status, []

    def _end(self, run: Run) -> None:
        status = "held" if run.action in ("hold", "held") else "stopped"
        is_still_off = run.action == "off" and not _FOR_GOOD.search(run.text)
        is_repeat = self.status == status or (self.status == "held" and is_still_off)
        # The first stop gives the date and the reason. A later one settles what contradicted it.
        if is_repeat and not self.against and self.lead and (run.action == "off" or self.lead.action != "off"):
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
        # In "Off the diuretic. Continue eplerenone." the class stood for another drug.
        is_spared = is_same_note and self.lead.fact.subject != self.name == run.fact.subject and _is_kept(run)
        # "Tablets stopped, changed to the liquid" is one sentence.
        is_new_form = run.action == "change" and run.is_within(self.lead) and is_new_dose
        if is_spared:
            self.lead, self.status = self.older.pop() if self.older else None, "current"
            self._take(run)
        elif (run.action == "restart" and run.date) or (run.action == "start" and is_new) or is_coded or is_new_form:
            self._lead_with(run, "current")
            self.last_taken, self.plan = run, None
        elif is_same_note and run.section != "medications":
            self.older.append(run)
        elif run.action == "mention" and agrees_with_ending(run.text.lower()):
            return
        else:
            self.against.append(run)

    def _take(self, run: Run) -> None:
        lead, dose = self.lead, run.fact.value
        if run.action == "restart" and self.plan and self.plan.first < run.first:  # The planned hold is over.
            self.plan = None
        if run.action != "mention" or not self.last_taken:
            # A list may only have been copied, so it does not answer a sentence that may have ended the drug.
            is_open = self._may_have_ended and run.section == "medications"
            self.last_taken, self.doubt = run, self.doubt if is_open else None
        if lead and lead.action == "current" and run.action in ("start", "take") and _repeats(run, lead):
            self.older.append(run)
        elif (
            lead is None
            or run.action in ("restart", "change", "current")
            or lead.action == "mention"
            or (run.action == "start" and (dose or not lead.fact.value))
        ):
            self._lead_with(run, "current")
        elif lead.action == "change" and dose and run.first > lead.first:
            doses = {each.fact.value for each in self.older}
            is_stale = dose != lead.fact.value and (lead.fact.value or dose in doses)
            if is_stale and dose not in doses and (doses - {""} or _OPEN_TITRATION.search(lead.text)):  # It is no copy.
                self._lead_with(run, "current")
            else:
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


def _is_kept(run: Run) -> bool:
    """Whether its own sentence orders the drug. A list may only have been copied."""
    opening = run.note.text[max(run.start - 200, run.note.start) : run.end].rpartition(". ")[2].rpartition("\n")[2]
    return run.action == "start" or (run.action == "take" and bool(re.search(r"(?i)\bcontinue\b", opening)))


def _repeats(run: Run, order: Run) -> bool:
    return f" {run.text.lower().rstrip('.')}" in f" {order.text.lower()}"


def _tells_of_earlier_year(run: Run, lead: Run) -> bool:
    """ "Restarted in 2019" does not undo a stop of 2023, whenever it was written."""
    if run.action not in ("restart", "start", "change") or not lead.date or run.note.code:
        return False
    years = re.findall(r"\b(?:19|20)\d\d\b(?! ?(?:mg|mcg|units|iu))", run.text)
    return bool(years) and max(years) < lead.date[:4]
