"""How each problem, event, result and follow-up stands at the end of the record."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from nutgraf.clinical.dates import days_between
from nutgraf.clinical.facts import ESSENTIAL, MAJOR, MINOR, OLD, TRIVIAL, USEFUL, Line, Run, Topic, content_words
from nutgraf.clinical.terms import ACUTE, ANALYTE, ANALYTES, EVENT, SITE

_RECENT = 90  # days for which an acute illness counts as active
_LONG_AGO = 365  # days after which a passing complaint no longer matters
_TREND = 3
# Of the statements about one problem, the best kind leads.
_WEIGHT = {"mentioned": 0, "reported": 0, "history": 1, "stated": 2, "listed": 3}
_CIRCUMSTANCE = re.compile(
    r"employment|education|labor force|criminal record|high school|military|medication review", re.I
)
_HARDSHIP = re.compile(
    r"social (?:isolation|contact)|violence|partner abuse|^stress(?: \(|$)|housing|homeless|transport(?:ation)?\b"
    r"|refugee|unemployed",
    re.I,
)
_SCREENING = re.compile(r"assessment|screening|reconciliation|care plan|plan of care|interview", re.I)
_ROUTINE = re.compile(r"examination|test\b|measure|document|review|evaluation|education|care\b", re.I)
_OPERATION = re.compile(r"[a-z]{2,}(?:ectomy|otomy|ostomy|plasty)")
_PANELS = {
    "u&e": {"creatinine", "egfr", "potassium"},
    "lft": {"alt", "ast", "alp"},
    "fbc": {"hemoglobin", "wbc", "platelets"},
    "tft": {"tsh"},
    "lipid": {"ldl", "cholesterol"},
    "bloods": set(ANALYTES.values()) - {"bp", "weight", "bmi"},
}


def _by_subject(runs: Iterable[Run]) -> dict[str, list[Run]]:
    groups: dict[str, list[Run]] = {}
    for run in runs:
        groups.setdefault(run.fact.subject, []).append(run)
    return groups


def problem_topics(runs: list[Run], last_date: str | None) -> Iterator[Topic]:
    coded = [run for run in runs if run.note.code]
    names = {run.text.lower() for run in coded}
    for name, group in _by_subject(coded).items():
        active = [run for run in group if run.action != "resolved"]
        later = [
            run
            for run in runs
            if run.action == "resolved"
            and not run.note.code
            and run.fact.subject == name
            and active
            and run.first > active[-1].first
        ]
        for run in {run.text: run for run in (*group, *active)}.values():
            status, priority = _coded_standing(run)
            against = [Line(each, "conflict", ESSENTIAL, True) for each in later[-1:] if run in active]
            yield Topic("problem", name, [Line(run, status, priority, bool(against)), *against])
    subjects = {run.fact.subject for run in coded}
    for name, group in _by_subject(run for run in runs if not run.note.code).items():
        # Notes that only repeat a coded problem add nothing to it.
        if name not in subjects and not all(
            any(run.text.lower().rstrip(".") in each for each in names) for run in group
        ):
            for part in _by_site(group):
                if lines := _problem(name, part, last_date):
                    yield Topic("problem", name, lines)


def _coded_standing(run: Run) -> tuple[str, int]:
    is_circumstance = _CIRCUMSTANCE.search(run.text)
    is_social = "(disorder)" not in run.text and (is_circumstance or _HARDSHIP.search(run.text))
    if run.action == "resolved":
        return "resolved", TRIVIAL if is_social else MINOR
    if is_social and run.action == "active":
        return "social", OLD if is_circumstance else ESSENTIAL
    return "uncertain" if run.text.lower().startswith("suspected") else run.action, ESSENTIAL


def _by_site(runs: list[Run]) -> list[list[Run]]:
    """A cancer of the breast is not one of the lung."""
    if runs[0].fact.subject not in (
        "cancer",
        "carcinoma",
        "tumor",
        "ulcer",
        "nodule",
        "fracture",
        "infection",
        "stenosis",
    ):
        return [runs]
    parts: dict[str, list[Run]] = {}
    site = ""
    for run in runs:
        found = re.search(rf"([a-z]{{3,}}) {run.fact.subject[:4]}", run.text.lower())
        site = found[1] if found and content_words(found[1]) else site
        parts.setdefault(site, []).append(run)
    return list(parts.values())


def _problem(name: str, runs: list[Run], last_date: str | None) -> list[Line]:
    stated = [run for run in runs if run.action in _WEIGHT]
    ended = [run for run in runs if run.action in ("resolved", "excluded")]
    doubted = [run for run in runs if run.action == "uncertain"]
    if ended:
        ending = ended[-1]
        anew = [
            run
            for run in (*stated, *doubted)
            if run.first > ending.first and run.action not in ("history", "mentioned")
        ]
        if not anew:
            before = (stated or doubted)[-1:]
            if not before and not name.isalpha():
                return []
            is_listed = bool(before) and before[0].action == "listed" and before[0].last > ending.first
            under = [
                Line(
                    run,
                    "conflict" if is_listed else "superseded",
                    ESSENTIAL if is_listed else MINOR,
                    is_listed,
                )
                for run in before
            ]
            status = "resolved" if ending.action == "resolved" else "ruled out"
            return [
                Line(ending, status, ESSENTIAL if is_listed else USEFUL if before else OLD, is_listed),
                *under,
            ]
        stated, doubted = ([run for run in each if run in anew] for each in (stated, doubted))
    # "Antibiotics for pneumonia" does not confirm "possible pneumonia".
    if doubted and all(run.action == "mentioned" for run in stated):
        lead = doubted[-1]
        if any(run.action == "denied" and run.first > lead.first for run in runs):
            return [Line(lead, "uncertain", OLD)]
        age = days_between(lead.last_date, last_date)
        lapsed = MINOR if name not in ACUTE else TRIVIAL if age > _LONG_AGO else OLD
        return [Line(lead, "uncertain", MAJOR if age <= _RECENT else lapsed)]
    if not stated:
        return []
    lead = max(stated, key=lambda run: (_WEIGHT[run.action], run.last, -run.first))
    age = days_between(max(stated, key=lambda run: run.last).last_date, last_date)
    if all(run.action == "reported" for run in stated):
        if age > _LONG_AGO:
            return [Line(stated[-1], "earlier", TRIVIAL)]
        return [Line(stated[-1], "reported", USEFUL if not age else OLD)]
    if name in ACUTE and (age > _RECENT or lead.action == "history"):
        return [Line(lead, "earlier", USEFUL)]
    lines = [Line(lead, "history" if lead.action == "history" else "active", ESSENTIAL)]
    if stated[0].first < lead.first:
        lines.append(Line(stated[0], "earlier", OLD))
    return lines


def event_topics(runs: list[Run]) -> Iterator[Topic]:
    latest = {run.text.lower(): run for run in runs}
    for run in runs:
        is_latest = latest[run.text.lower()] is run
        if not run.note.code:
            priority = MAJOR if is_latest else MINOR
        elif run.action == "stay" or EVENT.search(run.text.lower()):
            priority = USEFUL
        else:
            priority = TRIVIAL if _SCREENING.search(run.text) else OLD if _ROUTINE.search(run.text) else MINOR
        yield Topic("event", "", [Line(run, "past", priority)])


def result_topics(runs: list[Run]) -> Iterator[Topic]:
    for name, group in _by_subject(run for run in runs if run.action != "seen").items():
        lead = group[-1]
        if lead.action == "report":
            for run in group:
                yield Topic(
                    "result",
                    name,
                    [Line(run, "latest" if run is lead else "earlier", USEFUL if run is lead else OLD)],
                )
        else:
            earlier = [run for run in group[:-1] if run.fact.value]
            is_known = not lead.note.code or ANALYTE.search(lead.text.lower())
            line = Line(lead, "latest", MAJOR if is_known else MINOR, trend=tuple(earlier[: -_TREND - 1 : -1]))
            yield Topic("result", name, [line])


def follow_up_topics(runs: list[Run], results: list[Run], events: list[Run], end: Run | None) -> Iterator[Topic]:
    done = _by_subject(results)
    performed = {name: run.first for run in events for name in _OPERATION.findall(run.text.lower())}
    for name, group in _by_subject(runs).items():
        reports = [run for each in (name, *_PANELS.get(name, ())) for run in done.get(each, ())]
        waiting = [run for run in group[-20:] if not (_is_met(run, reports, end) or _is_performed(run, performed))]
        if waiting:
            earlier = [Line(run, "earlier", USEFUL) for run in waiting[-2:-1] if name != "visit"]
            # The result of a test that is on no list would not be recognized, so an old request may have been met.
            is_old = waiting[-1].action == "awaited" and end and waiting[-1].last < end.last
            lead = Line(waiting[-1], "earlier", MINOR) if is_old else Line(waiting[-1], "open", ESSENTIAL)
            yield Topic("follow-up", name, [lead, *earlier])


def _is_met(request: Run, reports: list[Run], end: Run | None) -> bool:
    """By a later report of the same test, or for an appointment by a note from about its time."""
    if request.note.code:
        return False
    if request.fact.subject == "visit":
        waited = days_between(request.last_date, end.last_date if end else None)
        return bool(end and end.last > request.last and waited >= (request.fact.days or 0) / 2)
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


def first_topics(runs: list[Run]) -> Iterator[Topic]:
    """A denial never supersedes an allergy: both are shown, as a conflict."""
    for kind in ("death", "allergy", "alert"):
        own = [run for run in runs if run.fact.kind == kind]
        denials = [run for run in own if run.action == "none"]
        kept = _distinct([run for run in own if run.action != "none"])
        denial = max(denials, key=lambda run: run.last, default=None)
        # "No known drug allergies" does not contradict an allergy to nuts.
        is_of_drugs = denial and re.search(r"nkda|drug|medic", denial.text.lower())
        denied = [
            run
            for run in kept
            if denial and run.action not in ("resolved", "side effect") and (run.fact.subject or not is_of_drugs)
        ]
        for run in sorted(kept, key=lambda run: run in denied):
            status = (
                "recorded" if kind == "death" else run.action if run.action in ("resolved", "side effect") else "active"
            )
            yield Topic(run.fact.kind, run.fact.subject, [Line(run, status, ESSENTIAL, run in denied)])
        if denial and denied:  # It contradicts them all, so it stands under none.
            others = [Line(each, "conflict", OLD, True) for each in denials[-4:] if each is not denial]
            yield Topic("allergy", "", [Line(denial, "conflict", ESSENTIAL, True), *others])
        elif denial:
            yield Topic("allergy", "", [Line(denial, "none known", ESSENTIAL)])


def _distinct(runs: list[Run]) -> list[Run]:
    """Without those that add no word to an earlier one. The first of each is when it was recorded."""
    kept: list[Run] = []
    said: dict[str, list[frozenset[str]]] = {}
    for run in sorted(runs, key=lambda run: run.note.code is None):
        words = content_words(run.text) - {"allergy", "allergic", "allergies", "known", "patient"}
        words |= frozenset(re.findall(r"\b(?:no|not)\b", run.text.lower()))
        rarest = min(words, key=lambda word: len(said.get(word, ())), default="")
        if not any(words <= other for other in said.get(rarest, ())) or (run.note.code and run.action == "active"):
            kept.append(run)
            for word in words or [""]:
                said.setdefault(word, []).append(words)
    # "Rash on lamotrigine. Added to allergy list." holds the quotation of its first sentence.
    return [run for run, after in pairwise([*kept, None]) if run and not (after and _extends(after, run))]


def _extends(longer: Run, run: Run) -> bool:
    return longer.fact[:3] == run.fact[:3] and run.is_within(longer)
