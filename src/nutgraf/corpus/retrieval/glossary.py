"""What the abbreviations of a corpus stand for, learned from the rows that define them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from nutgraf.corpus.retrieval.words import words
from nutgraf.corpus.tables.table import Entry
from nutgraf.corpus.tables.values import DEFINES

_WORD = re.compile(r"\w[\w-]{0,30}")
# A meaning holds for rows that give none when most definitions agree, and enough of its users define it.
_AGREEING, _DEFINING = 0.7, 0.05
_WORDINGS = 6
_SHORTEST_GUESS = 4


@dataclass(frozen=True)
class Glossary:
    """All forms are as `words` gives them."""

    meanings: dict[str, list[str]]  # a short form's usual meaning, in its wordings, the commonest first
    ordinary: list[str]  # short forms that are also words, as "CAT" is
    initials: dict[str, str]  # of long keywords that no row abbreviates, but that a query may

    @classmethod
    def learn(cls, entries: Iterable[Entry]) -> Self:
        defined: defaultdict[str, Counter[str]] = defaultdict(Counter)
        guessed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        written: Counter[str] = Counter()
        for entry in entries:
            for short, long in definitions(entry).items():
                defined[short][long] += 1
            for phrase in (entry.title, *entry.terms):
                parts = phrase.replace("-", " ").split()
                if _SHORTEST_GUESS <= len(parts) <= 6 and all(map(str.isalpha, parts)):
                    guessed[words("".join(part[0] for part in parts))][words(phrase)] += 1
            written.update(set(" ".join([entry.title, entry.summary, *entry.terms]).split()))
        as_short: Counter[str] = Counter()
        as_word: Counter[str] = Counter()
        for word, count in written.items():
            for short in short_forms(word):
                as_short[short] += count
            if not short_forms(word):
                as_word[words(word)] += count
        # Where no row defines "COPD", the keyword with those initials will do.
        guesses = {short: longs for short, longs in guessed.items() if not as_word[short] and as_short[short]}
        meanings = {
            short: wordings
            for short, longs in (guesses | defined).items()
            if (wordings := _usual(longs, as_short[short]))
        }
        ordinary = [short for short in meanings if as_word[short] > as_short[short] / 4]
        unused = (short for short in guessed if short not in as_short and short not in as_word)
        return cls(meanings, ordinary, {short: guessed[short].most_common(1)[0][0] for short in unused})

    def spelled_out(self, text: str, own: dict[str, str]) -> Iterator[str]:
        """The long form for each short one in a row's text. The row's `own` definitions come first."""
        for forms in filter(None, map(short_forms, text.split())):
            for short in forms:
                usual = self.meanings.get(short)
                if long := own.get(short) or (usual and usual[0]):
                    yield usual[0] if usual and _are_alike(long, usual[0]) else long

    def meaning(self, typed: str) -> list[str]:
        """The wordings of a word in a query, if it is a short form."""
        short = words(typed)
        if typed.isupper() and short in self.initials:
            return [self.initials[short]]
        return self.meanings.get(short, []) if short_forms(typed) or short not in self._ordinary else []

    @cached_property
    def wordings(self) -> dict[str, list[str]]:
        """For each long form, the ways to say it."""
        found = {long: [long] for longs in self.meanings.values() for long in longs}
        for longs in self.meanings.values():
            for long in longs:
                found[long] += [other for other in longs if other not in found[long]]
        return found

    @cached_property
    def _ordinary(self) -> frozenset[str]:
        return frozenset(self.ordinary)


def definitions(entry: Entry) -> dict[str, str]:
    pairs = (each.partition(DEFINES) for each in entry.abbreviations)
    return {words(short): stems for short, _, long in pairs if (stems := words(long))}


@lru_cache(maxsize=300_000)
def short_forms(written: str) -> tuple[str, ...]:
    """What may be an abbreviation in a stretch with no spaces: in "IL-6-related", "IL" and "IL-6" too."""
    found = []
    for word in _WORD.findall(written):
        parts = word.split("-")
        runs = ("-".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end))
        found += [run for run in runs if not run.islower() and any(c.isupper() or c.isdigit() for c in run[1:])]
    return tuple(dict.fromkeys(words(run) for run in found if any(map(str.isupper, run))))


def _usual(longs: Counter[str], uses: int) -> list[str]:
    ranked = [long for long, _ in longs.most_common()]
    alike = [long for long in ranked if _are_alike(long, ranked[0])]
    count = sum(longs[long] for long in alike)
    return alike[:_WORDINGS] if count >= max(_AGREEING * longs.total(), _DEFINING * uses) else []


def _are_alike(first: str, second: str) -> bool:
    """Whether long forms of one abbreviation agree, as "glycated" and "glycosylated hemoglobin" do."""
    a, b = ({word[:4] for word in each.split()} for each in (first, second))
    return len(a & b) >= 0.6 * max(len(a), len(b)) or first.replace(" ", "") == second.replace(" ", "")
