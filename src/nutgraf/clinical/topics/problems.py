"""How each problem stands at the end of the record."""

import re
from collections.abc import Iterator

from nutgraf.clinical.dates import days_between
from nutgraf.clinical.evidence.runs import Run
from nutgraf.clinical.prose.facts import content_words
from nutgraf.clinical.prose.terms import ACUTE
from nutgraf.clinical.topics.topic import ESSENTIAL, MAJOR, MINOR, OLD, TRIVIAL, USEFUL, Line, Topic, by_subject

_RECENT = 90  # days for which an acute illness counts as active
_LONG_AGO = 365  # days after which a passing complaint no longer matters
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


def problem_topics(runs: list[Run], last_date: str | None) -> Iterator[Topic]:
    coded = [run for run in runs if run.note.code]
    names = {run.text.lower() for run in coded}
    for name, group in by_subject(coded).items():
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
    for name, group in by_subject(run for run in runs if not run.note.code).items():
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
        return [Line(run, "mentioned", MAJOR) for run in runs if run.action == "hedged"][-1:]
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
