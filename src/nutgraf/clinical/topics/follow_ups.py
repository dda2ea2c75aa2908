"""Which requests are still open at the end of the record."""

import re
from collections.abc import Iterator

from nutgraf.clinical.dates import days_between
from nutgraf.clinical.evidence.runs import Run
from nutgraf.clinical.prose.terms import ANALYTES, SITE
from nutgraf.clinical.topics.topic import ESSENTIAL, MINOR, USEFUL, End, Line, Topic, by_subject

_OPERATION = re.compile(r"[a-z]{2,}(?:ectomy|otomy|ostomy|plasty)")
_PANELS = {
    "u&e": {"creatinine", "egfr", "potassium"},
    "lft": {"alt", "ast", "alp"},
    "fbc": {"hemoglobin", "wbc", "platelets"},
    "tft": {"tsh"},
    "lipid": {"ldl", "cholesterol"},
    "bloods": set(ANALYTES.values()) - {"bp", "weight", "bmi"},
}


def follow_up_topics(runs: list[Run], results: list[Run], events: list[Run], end: End) -> Iterator[Topic]:
    done = by_subject(results)
    performed = {name: run.first for run in events for name in _OPERATION.findall(run.text.lower())}
    for name, group in by_subject(runs).items():
        reports = [run for each in (name, *_PANELS.get(name, ())) for run in done.get(each, ())]
        waiting = [run for run in group[-20:] if not (_is_met(run, reports, end) or _is_performed(run, performed))]
        if waiting:
            earlier = [Line(run, "earlier", USEFUL) for run in waiting[-2:-1] if name != "visit"]
            # The result of a test that is on no list would not be recognized, so an old request may have been met.
            is_old = waiting[-1].action == "awaited" and waiting[-1].last < end.place
            lead = Line(waiting[-1], "earlier", MINOR) if is_old else Line(waiting[-1], "open", ESSENTIAL)
            yield Topic("follow-up", name, [lead, *earlier])


def _is_met(request: Run, reports: list[Run], end: End) -> bool:
    """By a later report of the same test, or for an appointment by a note from about its time."""
    if request.note.code:
        return False
    if request.fact.subject == "visit":
        waited = days_between(request.last_date, end.date)
        return end.place > request.last and waited >= (request.fact.days or 0) / 2
    sites = _sites(request)
    return any(
        run.first > request.first and (not sites or not _sites(run) or sites & _sites(run)) for run in reports[::-1]
    )


def _is_performed(request: Run, performed: dict[str, int]) -> bool:
    """Whether a later note records the operation that a referral was for."""
    found = re.search(rf"\b(?:referred|listed|booked|scheduled) for ({_OPERATION.pattern})\W*$", request.text.lower())
    return found is not None and performed.get(found[1], -1) > request.last


def _sites(run: Run) -> set[str]:
    line = run.note.text[max(run.start - 60, run.note.start) : run.end].rpartition(". ")[2].lower()
    return {"chest" if re.fullmatch(r"lung|[rl][ulm]l", site) else site for site in SITE.findall(line)}
