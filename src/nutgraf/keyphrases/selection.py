"""From scored candidates to keywords: the best that are distinct, each with its form, places and assertion."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.keywords import Keyword, Occurrence
from nutgraf.language.arrays import Floats, Ints
from nutgraf.language.assertions import Assertion, assertions
from nutgraf.language.lemmas import lemma_keys
from nutgraf.language.pipeline import tokenize

Name = tuple[int, ...]  # a phrase's lemma keys, with hyphenated words taken apart

_HYPHEN = re.compile("[-‐‑–]")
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
    """Skip a phrase that is part of a better one or holds it. Ties go to the earlier, then the shorter."""
    top = request.top or natural_count(candidates)
    names = _Names(candidates, ranking.leaders)
    scores = ranking.scores.astype(np.float32)
    order = (-scores).argsort(kind="stable")[: np.count_nonzero(scores > 0)]
    excluded = set(names.of_texts(request.exclude)) - {()}
    excluded_parts = {part for name in excluded for part in _parts(name)}
    taken: set[Name] = set()
    taken_parts: set[Name] = set()
    chosen: list[int] = []
    for phrase, own in names.along(order, batch=2 * top + 4):
        parts = {part for name in own for part in _parts(name)}
        if not (taken.isdisjoint(parts) and taken_parts.isdisjoint(own) and excluded.isdisjoint(parts)):
            continue
        if excluded_parts.isdisjoint(own):
            taken.update(own)
            taken_parts |= parts
            chosen.append(phrase)
            if len(chosen) == top:
                break
    return Choice(ranking, chosen)


def _parts(name: Name) -> list[Name]:
    return [name[start:end] for end in range(1, len(name) + 1) for start in range(end)]


class _Names:
    def __init__(self, candidates: Candidates, leaders: Ints) -> None:
        self._candidates, self._analysis, self._leaders = candidates, candidates.source.analysis, leaders
        self._merged: dict[int, list[int]] = {}
        for phrase in (leaders != np.arange(len(leaders))).nonzero()[0].tolist():
            self._merged.setdefault(leaders.item(phrase), [leaders.item(phrase)]).append(phrase)

    def along(self, order: Ints, batch: int) -> Iterator[tuple[int, list[Name]]]:
        """Each phrase with its name and those of the phrases merged with it, worked out a few at a time."""
        for start in range(0, len(order), batch):
            phrases = order[start : start + batch]
            groups = [self._merged.get(leader, [leader]) for leader in self._leaders[phrases].tolist()]
            names = iter(self._of_phrases([member for group in groups for member in group]))
            yield from zip(phrases.tolist(), ([next(names) for _ in group] for group in groups), strict=True)

    def _of_phrases(self, phrases: list[int]) -> list[Name]:
        candidates, tokens, text = self._candidates, self._analysis.tokens, self._analysis.document.text
        seen = candidates.first_seen[phrases]
        starts, ends = tokens.starts[candidates.firsts[seen]], tokens.ends[candidates.ends[seen] - 1]
        return self.of_texts([text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)])

    def of_texts(self, phrases: Sequence[str]) -> list[Name]:
        if not phrases:
            return []
        text, language = _HYPHEN.sub(" ", "\n".join(phrases)), self._analysis.language
        tokens = tokenize(text, language)
        keys = lemma_keys(tokens, text, language).tolist()
        ends = tokens.starts.searchsorted(np.cumsum([len(phrase) + 1 for phrase in phrases])).tolist()
        return [tuple(keys[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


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
