"""What comes first in a digest: a death, allergies and alerts."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nutgraf.clinical.evidence.runs import Run
from nutgraf.clinical.findings.allergies import AGENT
from nutgraf.clinical.prose.facts import content_words
from nutgraf.clinical.topics.topic import ESSENTIAL, OLD, Line, Topic

_NO_DRUG = re.compile(r"\b(?:lactose|gluten|dairy|food|fruit|dust|pollen|grass|mou?ld|cats?|dogs?)\b")
_LESSER = ("resolved", "side effect", "uncertain")


def first_topics(runs: list[Run]) -> Iterator[Topic]:
    """A denial never supersedes an allergy: both are shown, as a conflict."""
    for kind in ("death", "allergy", "alert"):
        own = [run for run in runs if run.fact.kind == kind]
        denials = [run for run in own if run.action == "none"]
        known = {run.fact.subject for run in own if run.action == "active"} - {""}
        told = (run for run in own if run.action != "uncertain" or run.fact.subject not in known)
        kept = _distinct([run for run in told if run.action != "none"])
        denial = max(denials, key=lambda run: run.last, default=None)
        # "No known drug allergies" does not contradict an allergy to nuts.
        is_of_drugs = denial and re.search(r"nkda|drug|medic", denial.text.lower())
        denied = [
            run for run in kept if denial and run.action not in _LESSER and (_may_be_to_a_drug(run) or not is_of_drugs)
        ]
        for run in sorted(kept, key=lambda run: run in denied):
            status = "recorded" if kind == "death" else run.action if run.action in _LESSER else "active"
            yield Topic(run.fact.kind, run.fact.subject, [Line(run, status, ESSENTIAL, run in denied)])
        if denial and denied:  # It contradicts them all, so it stands under none.
            others = [Line(each, "conflict", OLD, True) for each in denials[-4:] if each is not denial]
            yield Topic("allergy", "", [Line(denial, "conflict", ESSENTIAL, True), *others])
        elif denial:
            yield Topic("allergy", "", [Line(denial, "none known", ESSENTIAL)])


def _may_be_to_a_drug(run: Run) -> bool:
    return bool(run.fact.subject) or not any(each.search(run.text.lower()) for each in (AGENT, _NO_DRUG))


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
