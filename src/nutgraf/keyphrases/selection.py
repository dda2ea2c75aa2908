"""From scored candidates to the best that are distinct."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.grammar import LONGEST, count_in
from nutgraf.keyphrases.names import Name, name_of, parts, phrase_name
from nutgraf.language.arrays import Floats, Ints, Mask, ranges
from nutgraf.language.lemmas import PhraseKeys, phrase_keys, split_lemmas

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
    """More for a more varied text, by its words' entropy: about 8 for an abstract and 13 for a paper."""
    counts = np.bincount(candidates.words.ids[candidates.words.content])
    shares = counts[counts > 0] / counts.sum()
    return max(round(2.5 * float(np.exp(-0.27 * shares @ np.log(shares)))), _FEWEST)


def best(candidates: Candidates, ranking: Ranking, request: Request) -> Choice:
    """Ties go to the earlier phrase, then the shorter. Verbs, which seldom outscore nouns, get a third."""
    top = request.top or natural_count(candidates)
    scores = ranking.scores.astype(np.float32)
    if request.exclude:
        scores *= _stands_apart(candidates, request.exclude)
    excluded = {name_of(phrase, candidates.source.analysis.language) for phrase in request.exclude}
    offered = scores.nonzero()[0]
    # A positive float's bits sort as it does, and with the place below them a plain sort is stable and quick.
    order = np.sort(offered - (scores.view(np.int32)[offered].astype(np.intp) << 32)) & 0xFFFFFFFF
    is_verb = candidates.is_verb[order]
    verbs = _distinct(candidates, ranking.leaders, order[is_verb], top // 3, excluded)
    nouns = _distinct(candidates, ranking.leaders, order[~is_verb], top - len(verbs), excluded)
    return Choice(ranking, sorted(nouns + verbs, key=lambda phrase: (-scores.item(phrase), phrase)))


def _stands_apart(candidates: Candidates, exclude: Sequence[str]) -> Mask:
    """The phrases that stand somewhere clear of the excluded ones. The rest would be their leftovers."""
    words = candidates.words
    spellings = [*exclude, *(phrase.replace("-", " ") for phrase in exclude)]
    lemmas, bounds = split_lemmas(spellings, candidates.source.analysis.language)
    keys, keys_of = phrase_keys(lemmas, bounds), PhraseKeys(words.keys)
    covered = np.zeros(len(words.ids), bool)
    for length in set(np.diff(bounds).tolist()) - {0}:
        starts = np.arange(len(covered) - length + 1)
        starts = starts[np.isin(keys_of(starts, starts + length), keys)]
        covered[ranges(starts, np.full(len(starts), length))] = True
    return np.bincount(candidates.phrases, count_in(covered, candidates.firsts, candidates.ends) == 0) > 0


def _distinct(candidates: Candidates, leaders: Ints, order: Ints, top: int, excluded: set[Name]) -> list[int]:
    """The first `top`, skipping any that is part of an earlier one, or holds it or an excluded one."""
    if not (top and len(order)):
        return []
    merged: dict[int, list[int]] = {}
    for phrase in (leaders != np.arange(len(leaders))).nonzero()[0].tolist():
        merged.setdefault(leaders.item(phrase), [leaders.item(phrase)]).append(phrase)
    taken = excluded.copy()
    taken_parts: set[Name] = set()
    chosen: set[int] = set()
    for phrase in map(int, order):
        names = [phrase_name(candidates, each) for each in merged.get(leaders.item(phrase), [phrase])]
        if not taken_parts.isdisjoint(names):
            continue
        own_parts = {part for name in names for part in parts(name)}
        if taken.isdisjoint(own_parts) and not _straddles(candidates, phrase, chosen):
            taken.update(names)
            taken_parts |= own_parts
            chosen.add(phrase)
            if len(chosen) == top:
                break
    return list(chosen)


def _straddles(candidates: Candidates, phrase: int, chosen: set[int]) -> bool:
    """Whether it stands just once, sharing a word there with a keyword, as in "hip fracture risk"."""
    if candidates.counts.item(phrase) > 1 or candidates.lengths.item(phrase) == 1:
        return False
    seen = candidates.first_seen.item(phrase)
    first, end = candidates.firsts.item(seen), candidates.ends.item(seen)
    near = slice(max(seen - LONGEST**2, 0), seen + LONGEST**2)
    if chosen.isdisjoint(others := candidates.phrases[near].tolist()):
        return False
    places = zip(others, candidates.firsts[near].tolist(), candidates.ends[near].tolist(), strict=True)
    return any(start < end and stop > first for other, start, stop in places if other in chosen)
