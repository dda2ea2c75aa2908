"""Whether a text affirms a term, denies it, doubts it, or says it of another time or person.

A trigger opens a scope, which runs to the end of its clause or of its reach.
"""

import re
from enum import StrEnum
from functools import cache
from itertools import accumulate, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Ints, Keys, Mask, buckets, find, pair_keys, ranges
from nutgraf.language.lexicon import HAS_DIGIT, key_of
from nutgraf.language.triggers import ASIDE, CLAUSE, INERT, LIST, RELATIVES, TRIGGERS, TURN


class Assertion(StrEnum):
    AFFIRMED = "affirmed"
    HISTORICAL = "historical"
    UNCERTAIN = "uncertain"
    NEGATED = "negated"
    HYPOTHETICAL = "hypothetical"
    FAMILY = "family"
    UNKNOWN = "unknown"  # outside English
    MIXED = "mixed"  # of a term whose occurrences differ


# Where scopes overlap, the later one of this order holds: "if no fever" is hypothetical.
_ROLES = (*Assertion, INERT, TURN, CLAUSE, ASIDE, LIST)
_HISTORICAL, _UNCERTAIN, _NEGATED, _HYPOTHETICAL, _FAMILY = range(1, 6)
_INERT, _TURN, _CLAUSE, _ASIDE, _LIST = range(len(Assertion), len(_ROLES))
_ASSERTIONS = np.array(list(Assertion), object)
_BITS = 16
_QUERY = re.compile(r"""\?(?<![\w)\]"'”’?!]\?)(?= ?\w)""")  # "?pneumonia"
_NO_MARK, _NOWHERE = np.zeros(1, np.uint32), np.array([-1])
_QUERY_REACH = 3
_ANSWER_REACH = 4
# "His brother, a teacher, has gout": the verb is parted from its subject.
_PARTED_VERBS = np.array([*map(key_of, "has had died developed suffers".split())], np.uint64)
_PARTED_RELATIVE = re.compile(
    rf"(?:(?:his|her|their|my|the) )?(?:(?:older|younger|twin|late|maternal|paternal) )?(?:{RELATIVES})"
    r"(?:, | \()(?![^,]*\b(?:he|she|patient|pt)\b)[^,;()]{1,60}[,)]+ ",
    re.IGNORECASE,
)


class _Table(NamedTuple):
    keys: Keys  # of each phrase, sorted
    has_word: Mask  # by bucket: whether a phrase may begin with it
    has_phrase: Mask  # by bucket
    steps: Ints  # a column: the places of the longest phrase's words
    # Three readings of each phrase: within a clause, opening one, and closing one. Each is (role, reach).
    readings: NDArray[Any]


def assertions(analysis: Analysis, first_tokens: ArrayLike, end_tokens: ArrayLike) -> list[Assertion]:
    """One assertion for each range of tokens, whose end is exclusive."""
    first, end = np.asarray(first_tokens, np.intp), np.asarray(end_tokens, np.intp)
    if analysis.language != "en" or not len(first):
        return [Assertion.UNKNOWN] * len(first)
    asked = np.zeros(len(analysis.sentences), bool)
    asked[analysis.sentence_of_token[first]] = asked[analysis.sentence_of_token[end - 1]] = True
    scopes = _scopes(analysis, asked.repeat(analysis.sentences.lengths).nonzero()[0])
    found: list[Assertion] = _ASSERTIONS[np.maximum(scopes[first], scopes[end - 1])].tolist()
    return found


def _scopes(analysis: Analysis, asked: Ints) -> NDArray[np.uint8]:
    """Each token's assertion, as its place in `Assertion`. Only the sentences of the `asked` tokens are read."""
    size = len(analysis.tokens)
    # One place more than there are tokens, for the end of the text.
    marks = np.concatenate([analysis.tokens.marks, _NO_MARK])
    commas, brackets = marks == ord(","), marks == ord(")")
    walls = (marks == ord(";")) | (marks == ord("•"))
    walls[analysis.first_tokens] = walls[size] = True
    starts, ends, roles, reaches = _triggers(analysis, asked, marks, walls)
    # A colon ends a scope, but not that of the label before it or the answer after it.
    colons = marks == ord(":")
    colons[ends[reaches > 0]] = colons[starts[reaches < 0]] = False
    walls |= colons
    walls[starts[roles == _TURN]] = True
    clause_walls = walls.copy()
    clause_walls[starts[roles == _CLAUSE]] = True

    scopes = np.zeros(size, np.uint8)
    active = reaches.nonzero()[0]
    active = active[roles[active].argsort(kind="stable")]
    start, end, role, reach = starts[active], ends[active], roles[active], reaches[active]
    is_wide = role >= _HYPOTHETICAL
    wide, narrow = walls.nonzero()[0], clause_walls.nonzero()[0]
    right = np.where(is_wide, wide[wide.searchsorted(end)], narrow[narrow.searchsorted(end)])
    # Backward, a scope takes in the subject of its own verb, and stops at a comma.
    behind = (walls | commas).nonzero()[0]
    left = behind[behind.searchsorted(start, "right") - 1]
    first = np.where(reach > 0, end, np.maximum(left, start + reach))
    lengths = np.where(reach > 0, np.minimum(right, end + reach), start) - first
    covered, owners = ranges(first, lengths), np.arange(len(active)).repeat(lengths)

    # A closing bracket ends what began inside it, and an aside lasts until the next item of the list.
    asides = np.concatenate([_NOWHERE, starts[roles == _ASIDE]])
    items = commas.copy()
    items[starts[roles == _LIST]] = items[0] = True
    aside, item = _latest(asides, covered), _latest(items.nonzero()[0], covered)
    is_aside = (aside > first[owners]) & (aside >= item) & ~is_wide[owners] & (reach[owners] > 0)
    openings, closings = (np.concatenate([_NOWHERE, each.nonzero()[0]]) for each in (marks == ord("("), brackets))
    is_inside = _latest(openings, start) > _latest(closings, start)
    kept = ~is_aside & ~(is_inside[owners] & (_latest(closings, covered) > start[owners]))
    scopes[covered[kept]] = role[owners[kept]]

    for query in _QUERY.finditer(analysis.document.text):
        token = int(analysis.tokens.starts.searchsorted(query.end()))
        stop = narrow[min(narrow.searchsorted(token, "right"), len(narrow) - 1)]
        scopes[token : min(stop, token + _QUERY_REACH)] = _UNCERTAIN
    parted = asked[(commas | brackets)[asked]]
    verbs = parted[(analysis.tokens.lowers[parted, None] == _PARTED_VERBS).any(axis=1)]
    for opening, token in zip(_latest(analysis.first_tokens, verbs), verbs, strict=True):
        if _PARTED_RELATIVE.fullmatch(analysis.document.text, *analysis.tokens.starts[[opening, token]]):
            scopes[token : wide[wide.searchsorted(token, "right")]] = _FAMILY
    return scopes


def _latest(places: Ints, tokens: Ints) -> Ints:
    return places[places.searchsorted(tokens, "right") - 1]


def _triggers(analysis: Analysis, asked: Ints, marks: NDArray[np.uint32], walls: Mask) -> tuple[Ints, Ints, Ints, Ints]:
    """The first and end token, role and reach of each phrase of the table, in order."""
    table, lowers = _table(), analysis.tokens.lowers
    starts = asked[table.has_word[buckets(lowers[asked], _BITS)]]
    # No phrase has a word whose key is 1, so none runs over punctuation.
    following = np.ones(len(lowers) + len(table.steps), np.uint64)
    np.copyto(following[: len(lowers)], lowers, where=(((marks == 0) | (marks == ord("/"))) & ~walls)[:-1])
    words = following[starts + table.steps]
    words[0] = lowers[starts]
    keys = _opening_keys(words)[::-1].T.ravel()  # by start, and the longest first
    places = table.has_phrase[buckets(keys, _BITS)].nonzero()[0]
    rows, known = find(table.keys, keys[places])
    owners, unused = np.divmod(places[known], len(words))
    starts, rows = starts[owners], rows[known]
    ends = starts + len(words) - unused
    outermost = np.ones(len(ends), bool)
    outermost[1:] = ends[1:] > np.maximum.accumulate(ends)[:-1]
    starts, ends, rows = starts[outermost], ends[outermost], rows[outermost]

    before, after = marks[starts], marks[ends]
    answers = before == ord(":")
    opens = walls[starts] | (before == ord(",")) | answers
    closes = walls[ends] | (after == ord(",")) | (after == ord(")"))
    roles, reaches = table.readings[rows, np.where(closes, 2, opens)].T
    # "Fever: no."
    reaches[closes & (roles == _NEGATED) & answers] = -_ANSWER_REACH
    # "A 3-day history of cough" and "3/7 hx of cough" tell of the present.
    reaches[(roles == _HISTORICAL) & ~opens & (analysis.tokens.words["flags"][starts - 1] & HAS_DIGIT > 0)] = 0
    return starts, ends, roles, reaches


def _opening_keys(words: Keys) -> Keys:
    """From a row for each word of some phrases: the keys of their first word, their first two, and so on."""
    return np.array([*accumulate(words, pair_keys)])


@cache
def _table() -> _Table:
    readings: dict[tuple[str, ...], list[tuple[int, int]]] = {}
    none = (_INERT, 0)
    for role, reach, phrases, opening in TRIGGERS:
        for phrase in phrases.split(","):
            for words in product(*(word.split("|") for word in phrase.split())):
                known = readings.setdefault(words, [none] * 3)
                # A lone word looks back only from the end of a clause: "troponin negative".
                places = [1] if opening else [2] if reach < 0 and len(words) == 1 else [0, 1, 2]
                for place in places:
                    if known[place] == none or len(places) == 1:
                        known[place] = _ROLES.index(role), reach
    lengths = np.array([*map(len, readings)])
    steps = np.arange(lengths.max())[:, None]
    flat = np.array([key_of(word) for words in readings for word in words], np.uint64)
    openings = _opening_keys(flat.take(lengths.cumsum() - lengths + steps, mode="clip"))
    keys = openings[lengths - 1, np.arange(len(lengths))]
    has_word, has_phrase = np.zeros((2, 1 << _BITS), bool)
    has_word[buckets(openings[0], _BITS)] = has_phrase[buckets(keys, _BITS)] = True
    order = keys.argsort()
    return _Table(keys[order], has_word, has_phrase, steps, np.array([*readings.values()], np.intp)[order])
