"""ROUGE (Lin, 2004). 1, 2, L and Lsum agree with Google's `rouge-score`, and SU4 with ROUGE-1.5.5."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise
from sys import intern
from typing import Any, Self
from unicodedata import normalize

from rapidfuzz.distance import LCSseq
from Stemmer import Stemmer

from nutgraf.errors import OptionError
from nutgraf.language.tokens import scan
from nutgraf.result import Record, Result

NAMES = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L (whole text)",
    "rougeLsum": "ROUGE-Lsum (by sentence)",
    "rougeSU4": "ROUGE-SU4",
}
_ASCII_WORDS_ONLY = bytes(code if bytes([code]).isalnum() else 32 for code in range(256))
# ROUGE cuts "double-blind" and "0.05", which `scan` keeps whole.
_PIECE = re.compile(r"[^ _.,'’‐–-]+")
# Published scores use NLTK's amended Porter stemmer. Its amendments touch only words of these shapes, and the
# compiled original gives the same stem for all others many times as fast.
_AMENDED = re.compile(r"(?:ed|ing|y|i|ie)s?$|^[aeiou][^aeiou]e|^(?:news|howe)$")
_compiled_porter = Stemmer("porter", maxCacheSize=0).stemWord


@dataclass(frozen=True)
class Score(Record):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, matches: int, found: int, wanted: int) -> Self:
        if not matches:
            return cls(0.0, 0.0, 0.0)
        return cls(matches / found, matches / wanted, 2 * matches / (found + wanted))


class Tokenized:
    def __init__(self, text: str, stem: bool, ascii: bool) -> None:
        self._text, self._options = text, {"stem": stem, "ascii": ascii}
        self.tokens = words(text, **self._options)

    @cached_property
    def lines(self) -> list[list[str]]:
        return [words(line, **self._options) for line in self._text.split("\n")]


@dataclass(frozen=True, eq=False, repr=False)
class Rouge(Result, Mapping[str, Score]):
    """The five scores by name. Each is worked out when it is first read."""

    signature: str
    _candidate: Tokenized
    _references: list[Tokenized]
    _scores: dict[str, Score] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Score:
        if name not in self._scores:
            scores = (_MEASURES[name](self._candidate, reference) for reference in self._references)
            self._scores[name] = max(scores, key=lambda score: score.f1)
        return self._scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_MEASURES)

    def __len__(self) -> int:
        return len(_MEASURES)

    def __repr__(self) -> str:
        return f"Rouge({dict(self)}, signature={self.signature!r})"

    def to_dict(self) -> dict[str, Any]:
        return {name: score.to_dict() for name, score in self.items()}


def rouge(candidate: str, reference: str | Sequence[str], *, stem: bool = True, ascii: bool = False) -> Rouge:
    """Score a summary against a reference or, for each measure, against the best of several.

    `rougeL` is one longest common subsequence over the whole text. `rougeLsum` is the summary-level measure
    that the Perl script calls ROUGE-L, and needs one sentence a line. With `ascii`, only a-z and 0-9 make
    tokens, as in `rouge-score` and the Perl script.
    """
    texts = [candidate, *(reference if isinstance(reference, list | tuple) else [reference])]
    if len(texts) < 2 or not all(isinstance(text, str) for text in texts):
        raise OptionError("rouge takes a str, and a str or a list of them. For a Summary, pass its .text.")
    sides = [Tokenized(text, stem, ascii) for text in texts]
    for text, side in zip(texts, sides, strict=True):
        if ascii and not side.tokens and words(text, stem=False):
            warnings.warn("No tokens remain in a text, so it scores 0. Turn `ascii` off.", stacklevel=2)
    return Rouge(signature(stem=stem, ascii=ascii), sides[0], sides[1:])


def signature(*, stem: bool, ascii: bool) -> str:
    return f"stem:{'porter' if stem else 'no'}|tokens:{'ascii' if ascii else 'unicode'}|references:best"


def words(text: str, *, stem: bool = True, ascii: bool = False) -> list[str]:
    """The tokens that ROUGE counts."""
    if ascii or text.isascii():
        found = text.lower().encode("ascii", "replace").translate(_ASCII_WORDS_ONLY).decode().split()
    else:
        found = _PIECE.findall(" ".join(scan(normalize("NFKC", text).lower().replace("\xad", "")).forms))
    return list(map(_stem, found)) if stem else found


def grams(tokens: list[str], n: int) -> Counter[Hashable]:
    return Counter(tokens if n == 1 else zip(*(tokens[i:] for i in range(n)), strict=False))


@cache
def _nltk_porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    stem: Callable[[str], str] = PorterStemmer().stem
    return stem


@lru_cache(maxsize=1 << 17)
def _stem(word: str) -> str:
    if len(word) <= 3:
        return word
    return intern(_nltk_porter()(word) if _AMENDED.search(word) else _compiled_porter(word))


def _overlap(found: Sequence[Hashable], wanted: Sequence[Hashable]) -> Score:
    return Score.of(_matches(found, wanted), len(found), len(wanted))


def _matches(found: Iterable[Hashable], wanted: Iterable[Hashable]) -> int:
    """Each of `wanted` can be matched once."""
    left, matches = dict(Counter(wanted)), 0
    for gram in filter(left.get, found):
        left[gram] -= 1
        matches += 1
    return matches


def _skip_grams(tokens: list[str]) -> list[Hashable]:
    """Pairs at distance 1 to 5 and, as the Perl script counts them, every token but the last."""
    return list(chain(tokens[:-1], *(zip(tokens, tokens[gap:], strict=False) for gap in range(1, 6))))


def _whole_lcs(candidate: Tokenized, reference: Tokenized) -> Score:
    length = LCSseq.similarity(candidate.tokens, reference.tokens)
    return Score.of(length, len(candidate.tokens), len(reference.tokens))


def _union_lcs(candidate: Tokenized, reference: Tokenized) -> Score:
    hits: list[str] = []
    for line in reference.lines:
        places: dict[str, int] = {}
        for place, token in enumerate(line):
            places[token] = places.get(token, 0) | 1 << place
        union = 0
        for other in candidate.lines:
            union |= _lcs_places([places.get(token, 0) for token in other], len(line))
        hits += (token for place, token in enumerate(line) if union >> place & 1)
    return Score.of(_matches(hits, candidate.tokens), len(candidate.tokens), len(reference.tokens))


def _lcs_places(matches: list[int], length: int) -> int:
    """The places of a reference line that are in its LCS with another, as bits (Hyyrö, 2004).

    `matches` has, for each token of the other line, the places where it stands. A union depends on which of
    several equally long subsequences is taken, and RapidFuzz takes another one than `rouge-score`.
    """
    flat = left = (1 << length) - 1
    stops = []
    for match in matches:
        if rises := flat & match:
            flat = (flat + rises | flat - rises) & left
        stops.append(match | ~flat)
    found = 0
    for match, stop in zip(reversed(matches), reversed(stops), strict=True):
        if not (place := (stop & left).bit_length()):
            break
        bit = 1 << place - 1
        found |= match & bit
        left = bit - 1 if match & bit else 2 * bit - 1
    return found


_MEASURES: dict[str, Callable[[Tokenized, Tokenized], Score]] = {
    "rouge1": lambda ours, theirs: _overlap(ours.tokens, theirs.tokens),
    "rouge2": lambda ours, theirs: _overlap([*pairwise(ours.tokens)], [*pairwise(theirs.tokens)]),
    "rougeL": _whole_lcs,
    "rougeLsum": _union_lcs,
    "rougeSU4": lambda ours, theirs: _overlap(_skip_grams(ours.tokens), _skip_grams(theirs.tokens)),
}
