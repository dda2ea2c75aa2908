"""From scored candidates to keywords: the best that are distinct, each with its form, places and assertion."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nutgraf.keyphrases.candidates import LONGEST, Candidates
from nutgraf.keyphrases.keywords import Keyword, Occurrence
from nutgraf.keyphrases.names import Name, Names
from nutgraf.language.arrays import Floats, Ints, Mask
from nutgraf.language.assertions import Assertion, assertions

_TAIL = re.compile(r"(?<=\b[A-Z]\.[A-Z])\.|(?<=\b[A-Z])(?:\+\+|#)")  # "U.S." and "C++"
_FEWEST = 5


@dataclass(frozen=True)
class Ranking:
    scores: Floats  # by phrase; one that scores zero is never taken
    leaders: Ints  # the phrase that each is merged under


@dataclass(frozen=True)
class Request:
    top: int | None = None
    exclude: Sequence[str] = ()


@dataclass(frozen=True)
class Choice:
    ranking: Ranking
    phrases: list[int]  # best first


def natural_count(candidates: Candidates) -> int:
    """More for a more varied text: about 8 for an abstract, 10 for a news story and 13 for a paper."""
    counts = np.bincount(candidates.words.ids[candidates.words.content])
    shares = counts[counts > 0] / counts.sum()
    effective_words = np.exp(-shares @ np.log(shares))
    return max(round(2.5 * float(effective_words) ** 0.27), _FEWEST)


def best(candidates: Candidates, ranking: Ranking, request: Request) -> Choice:
    """Ties go to the earlier phrase, then the shorter. Verbs, which seldom outscore nouns, get a third."""
    top = request.top or natural_count(candidates)
    scores = ranking.scores.astype(np.float32)
    order = (-scores).argsort(kind="stable")[: np.count_nonzero(scores > 0)]
    is_verb = candidates.is_verb[order]
    verbs = _distinct(candidates, ranking.leaders, order[is_verb], top // 3, request.exclude)
    nouns = _distinct(candidates, ranking.leaders, order[~is_verb], top - len(verbs), request.exclude)
    return Choice(ranking, sorted(nouns + verbs, key=lambda phrase: (-scores.item(phrase), phrase)))


def _distinct(
    candidates: Candidates, leaders: Ints, order: Ints, top: int, exclude: Sequence[str]
) -> list[int]:
    """The first `top`, skipping each phrase that holds an earlier or excluded one, or is a part of it."""
    if not (top and len(order)):
        return []
    names = Names(candidates)
    excluded = set(names.of_texts(exclude)) - {()}
    excluded_parts = {part for name in excluded for part in _parts(name)}
    taken: set[Name] = set()
    taken_parts: set[Name] = set()
    chosen: list[int] = []
    is_taken = np.zeros(len(candidates), bool)
    for phrase, own in _named(names, leaders, order, batch=2 * top + 4):
        parts = {part for name in own for part in _parts(name)}
        if not (taken.isdisjoint(parts) and taken_parts.isdisjoint(own) and excluded.isdisjoint(parts)):
            continue
        if excluded_parts.isdisjoint(own) and not _straddles(candidates, phrase, is_taken):
            is_taken[phrase] = True
            taken.update(own)
            taken_parts |= parts
            chosen.append(phrase)
            if len(chosen) == top:
                break
    return chosen


def _straddles(candidates: Candidates, phrase: int, is_taken: Mask) -> bool:
    """Whether it stands only once, and there shares a word with a keyword: "fracture risk" after "hip fracture"."""
    if candidates.counts.item(phrase) > 1 or candidates.lengths.item(phrase) == 1:
        return False
    seen, firsts, ends = candidates.first_seen.item(phrase), candidates.firsts, candidates.ends
    start = max(seen - LONGEST**2, 0)
    near = start + is_taken[candidates.phrases[start : seen + LONGEST**2]].nonzero()[0]
    return any(firsts[other] < ends[seen] and ends[other] > firsts[seen] for other in near.tolist())


def _parts(name: Name) -> list[Name]:
    return [name[start:end] for end in range(1, len(name) + 1) for start in range(end)]


def _named(names: Names, leaders: Ints, order: Ints, batch: int) -> Iterator[tuple[int, list[Name]]]:
    """Each phrase with its name and those of the phrases merged with it, worked out a few at a time."""
    merged: dict[int, list[int]] = {}
    for phrase in (leaders != np.arange(len(leaders))).nonzero()[0].tolist():
        merged.setdefault(leaders.item(phrase), [leaders.item(phrase)]).append(phrase)
    for start in range(0, len(order), batch):
        phrases = order[start : start + batch]
        groups = [merged.get(leader, [leader]) for leader in leaders[phrases].tolist()]
        found = iter(names.of_phrases([member for group in groups for member in group]))
        yield from zip(phrases.tolist(), ([next(found) for _ in group] for group in groups), strict=True)


def spell_out(candidates: Candidates, choice: Choice) -> tuple[Keyword, ...]:
    source, leaders = candidates.source, choice.ranking.leaders
    analysis, document = source.analysis, source.body.document
    place = np.full(len(candidates), -1)
    place[leaders[choice.phrases]] = np.arange(len(choice.phrases))
    owners = place[leaders][candidates.phrases]
    wanted = (owners >= 0).nonzero()[0]
    firsts, ends = candidates.firsts[wanted], candidates.ends[wanted]
    columns = (
        owners[wanted],
        candidates.phrases[wanted],
        analysis.tokens.starts[firsts],
        analysis.tokens.ends[ends - 1],
    )

    spans: list[list[Occurrence]] = [[] for _ in choice.phrases]
    forms: list[list[tuple[int, str]]] = [[] for _ in choice.phrases]
    text, has_pages = analysis.document.text, bool(document.page_starts)
    rows = zip(*(column.tolist() for column in columns), assertions(analysis, firsts, ends), strict=True)
    for owner, phrase, start, end, assertion in rows:
        if text[end - 2 : end - 1] in ". \n" and (tail := _TAIL.match(text, end)):
            end = tail.end()
        field, offset = source.locate(start)
        page = document.page_at(start - offset) if has_pages and field == "text" else None
        spans[owner].append(tuple.__new__(Occurrence, (field, start - offset, end - offset, assertion, page)))
        forms[owner].append((phrase, text[start:end]))

    keywords = []
    for phrase, its_spans, its_forms in zip(choice.phrases, spans, forms, strict=True):
        shown, *variants = _commonest_first(its_forms, phrase)
        found = {span.assertion for span in its_spans}
        keywords.append(
            Keyword(
                text=shown,
                score=choice.ranking.scores.item(phrase),
                spans=tuple(its_spans),
                assertion=found.pop() if len(found) == 1 else Assertion.MIXED,
                variants=tuple(variants),
                pos="verb" if candidates.is_verb[phrase] else "noun",
            )
        )
    return tuple(keywords)


def _commonest_first(forms: Iterable[tuple[int, str]], shown: int) -> list[str]:
    """One spelling for each form, led by the commonest of the phrase to be shown."""
    spellings: dict[str, dict[str, int]] = {}
    leading = set()
    for (phrase, written), count in Counter(forms).items():
        written = " ".join(written.split())
        counts = spellings.setdefault(written.lower(), {})
        counts[written] = counts.get(written, 0) + count
        if phrase == shown:
            leading.add(written.lower())
    order = sorted(spellings, key=lambda form: (form not in leading, -sum(spellings[form].values())))
    # A capital may only show that a sentence began, so lower case wins a tie.
    return [max(spellings[form].items(), key=lambda item: item[::-1])[0] for form in order]
