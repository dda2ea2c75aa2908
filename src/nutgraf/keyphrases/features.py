"""What the learned ranker knows of a candidate. Each function gives rows of features, one column a phrase."""

from dataclasses import dataclass
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.english import GENERIC, OF
from nutgraf.keyphrases.precedents import CHOSEN, COLUMNS, IN_CHOSEN, IN_PROMINENT, Precedents
from nutgraf.keyphrases.source import ABSTRACT, BODY, TITLE, ZONES
from nutgraf.keyphrases.words import FINITE, PROPER
from nutgraf.language.arrays import Floats, Ints, Keys, buckets, factorize
from nutgraf.language.tagger import Tag

Rows = NDArray[np.float32]
Blocks = tuple[NDArray[Any], ...]  # of rows, in whatever type they came

_MOST = 150  # phrases; a longer shortlist finds no more keywords
_PRIORITY = np.array([8.0, 3.0, *[1.0] * (ZONES - BODY)])  # of one occurrence, by its zone
_STEPS = np.array([[0], [1], [2], [1 << 30]])  # to the first three words and the last
_LENGTHS = np.arange(1, 5)[:, None]
_PRIORS = np.full((COLUMNS, 1), 1, np.float32)
_PRIORS[CHOSEN] = _PRIORS[IN_CHOSEN:] = 0.3
# A tag as a neighbour: noun, adjective, participle or other.
_KINDS = np.array([{Tag.ADJECTIVE: 1, Tag.PARTICIPLE: 2}.get(tag, 3 * (tag > Tag.PROPER_NOUN)) for tag in Tag])
_STOP_WORD, _PUNCTUATION = 4, 6  # each has one more after it, for "of" and for a comma
_BEFORE = np.array([[1], [0]])
# Where each tally of `_contexts` begins.
_CONTEXTS = np.cumsum([0, 8, 8, 4, 4, 3, 4, 2, 8])


@dataclass(frozen=True)
class Evidence:
    """What the text alone says of its likeliest candidates."""

    phrases: Ints
    keys: Keys
    rows: Rows
    due: Rows  # a rough chance of being chosen, from count and place alone
    lemmas: Keys  # of the phrases' words, sorted
    words: Ints  # places in `lemmas`: four rows, of the first three words and the last


def evidence(candidates: Candidates, most: int = _MOST) -> Evidence:
    words, source = candidates.words, candidates.source
    zones = source.zones.repeat(source.analysis.sentences.lengths)
    counts = candidates.merged(candidates.counts)
    phrases = _shortlist(candidates, zones, most)
    listed = candidates.only(phrases) if len(phrases) < len(candidates) else candidates
    lengths, firsts = listed.lengths, listed.firsts[listed.first_seen]
    tokens = firsts + np.minimum(_STEPS, lengths - 1)
    lemmas, places = factorize(words.keys[tokens].ravel())
    places = places.reshape(tokens.shape)
    examples = np.empty(len(lemmas), np.intp)
    examples[places] = tokens
    idf = candidates.idf(examples)
    where, due = _places(listed, zones, counts[phrases])
    rows = (
        *where,
        *_contexts(listed, zones),
        *_neighbours(candidates, phrases, counts),
        *_words(candidates, tokens, zones, idf[places]),
        lengths > _LENGTHS,
        _document(candidates, zones, idf).repeat(len(phrases), axis=1),
    )
    # The key of a defined abbreviation is the same in the table as that of one that is not.
    keys = np.where(lengths > 1, listed.keys, words.keys[firsts])
    return Evidence(phrases, keys, np.concatenate(rows, dtype=np.float32), due, lemmas, places)


def inputs(evidence: Evidence, precedents: Precedents) -> Rows:
    """One row a phrase: the text's evidence, and then the training documents'."""
    size = len(evidence.keys)
    logs = np.log(precedents(np.concatenate([evidence.keys, evidence.lemmas])) + _PRIORS)
    own, by_word = logs[: CHOSEN + 1, :size], logs[CHOSEN:, size:]
    own[:CHOSEN] -= own[CHOSEN]
    by_word[IN_CHOSEN - CHOSEN :] -= by_word[IN_PROMINENT - CHOSEN : IN_CHOSEN - CHOSEN]
    by_word[0] -= by_word[IN_PROMINENT - CHOSEN]
    return np.concatenate([evidence.rows, own, *_over_words(by_word.take(evidence.words, axis=1))]).T


def _shortlist(candidates: Candidates, zones: Ints, most: int) -> Ints:
    if len(candidates) <= most:
        return np.arange(len(candidates))
    priority = candidates.merged(np.bincount(candidates.phrases, _PRIORITY[zones[candidates.firsts]]))
    priority += (candidates.lengths > 1) * (candidates.counts - 0.5)
    priority *= 0.25 + candidates.stands_whole
    # Most phrases stand once and tie, so the line is found without sorting them.
    least = np.partition(priority, -most)[-most]
    is_listed = priority > least
    is_listed[(priority == least).nonzero()[0][: most - np.count_nonzero(is_listed)]] = True
    # An abbreviation and its long form come together.
    is_listed[candidates.leaders[is_listed]] = True
    phrases: Ints = is_listed[candidates.leaders].nonzero()[0]
    return phrases


def _over_words(rows: Rows) -> tuple[Rows, ...]:
    """From each feature's four words: the first's value, the last's, the greatest and the least."""
    return rows[:, 0], rows[:, -1], rows.max(axis=1), rows.min(axis=1)


def _tally(owners: Ints, kinds: Ints, size: int, count: int) -> Ints:
    """How many things of each kind each owner has. `kinds` may have several rows."""
    return np.bincount((kinds * size + owners).ravel(), minlength=count * size).reshape(count, size)


def _places(candidates: Candidates, zones: Ints, counts: Floats) -> tuple[Blocks, Rows]:
    """Where a phrase stands, counting its abbreviation or long form."""
    firsts, size = candidates.firsts, len(zones)
    owners, leaders = candidates.leaders[candidates.phrases], candidates.leaders
    title, head = int(np.count_nonzero(zones == TITLE)), int(np.count_nonzero(zones < BODY))
    # The lead is the abstract, or as much of the body as an abstract would be.
    lead = (head if head > title else min(title + 250, size)) - title
    marks = [title // 2, title - 1, title, *(title + lead * eighths // 8 for eighths in (1, 3, 7, 8))]
    edges = np.maximum.accumulate([*marks, marks[-1] + 40, marks[-1] + 200, size - 200])
    kinds = np.array([zones[firsts], ZONES + edges.searchsorted(candidates.ends)])
    tally = _tally(owners, kinds, len(candidates), ZONES + len(edges) + 1).take(leaders, axis=1)
    first = np.full(len(candidates), size)
    np.minimum.at(first, owners, firsts)
    first, relative, own = first[leaders], np.sqrt(counts / counts.max()), candidates.counts
    in_head = tally[:BODY] > 0
    due = (0.25 * in_head[TITLE] + relative * (0.1 + 0.2 * in_head[ABSTRACT])).astype(np.float32)
    rank = len(counts) - np.sort(counts).searchsorted(counts, "right")
    logs = np.log1p(np.concatenate([tally, [counts, own, first, rank]], dtype=np.float32))
    plain = np.array([first / size, relative, own < counts, leaders != np.arange(len(leaders))], np.float32)
    return (logs, plain, in_head), due


def _contexts(candidates: Candidates, zones: Ints) -> Blocks:
    """What stands before and after a phrase, and how it is tagged and capitalized, as shares of its count."""
    words, firsts, ends = candidates.words, candidates.firsts, candidates.ends
    gaps = np.array([firsts, ends])
    beside = np.minimum(gaps - _BEFORE, len(zones) - 1)
    neighbours = np.where(
        words.content[beside], _KINDS.take(words.tags[beside]), _STOP_WORD + (words.classes[beside] & OF > 0)
    )
    is_comma = candidates.source.analysis.tokens.marks.take(gaps, mode="clip") == ord(",")
    is_joined = words.joined[gaps]
    opens, closes = candidates.whole_edges
    edges, zone = 2 * opens + closes, zones[firsts]
    found = [
        *np.where(is_joined, neighbours, _PUNCTUATION + is_comma),
        edges,
        _KINDS.take(words.tags[firsts]),
        np.where(candidates.nominal, words.tags[ends - 1], 2),
        np.where(is_joined[0] & (zone != TITLE), words.capitals[firsts], 3),
        words.last_letters[ends - 1] == ord("s"),
        np.minimum(4 * zone + edges, 8),
    ]
    tally = _tally(candidates.phrases, found + _CONTEXTS[:-1, None], len(candidates), _CONTEXTS[-1] + 1)
    # The last tally, of edges in the title and the abstract, is better told by counts.
    shares, in_head = tally[: _CONTEXTS[-2]], tally[_CONTEXTS[-2] : -1]
    return np.divide(shares, candidates.counts, dtype=np.float32), np.log1p(in_head, dtype=np.float32)


def _neighbours(candidates: Candidates, phrases: Ints, counts: Floats) -> Blocks:
    """How a phrase's count compares with those of the phrases that hold it, and that it holds."""
    firsts, ends, owners, size = candidates.firsts, candidates.ends, candidates.phrases, len(candidates)
    by_end = ends.argsort(kind="stable")
    left, ordered = (firsts[1:] == firsts[:-1]).nonzero()[0], ends[by_end]
    right = (ordered[1:] == ordered[:-1]).nonzero()[0]
    parts = owners[np.concatenate([left, by_end[right + 1]])]
    wholes = owners[np.concatenate([left + 1, by_end[right]])]
    sides = (np.arange(len(parts)) >= len(left)) * size
    above, below = np.zeros((2, 2 * size))
    np.maximum.at(above, sides + parts, counts[wholes])
    np.maximum.at(below, sides + wholes, counts[parts])
    places, own = np.array([phrases, phrases + size]), counts[phrases]
    return above[places] / own, own / np.maximum(below[places], own)


def _words(candidates: Candidates, tokens: Ints, zones: Ints, idf: Floats) -> Blocks:
    """The phrase's words, in this text and in the language."""
    words, facts = candidates.words, candidates.source.analysis.tokens.words
    # Words that begin alike are mostly of a family: "obese" in the title speaks for "obesity".
    families, coarse = buckets(facts["prefix"], 12), np.minimum(zones, BODY)
    by_word = _tally(words.ids, coarse, len(words.lemmas), 3).take(words.ids[tokens], axis=1)
    by_family = _tally(families, coarse, 4096, 3).take(families[tokens], axis=1)
    rows = np.log1p(np.concatenate([by_word, by_family, [idf, facts["length"][tokens]]], dtype=np.float32))
    # Each flag of the first word and of the last is a feature. `usages` leaves its top bit free.
    outer = tokens[::3]
    flags = np.concatenate([facts["flags"][outer], words.usages[outer] | (words.classes[outer] & GENERIC) << 6])
    is_broken = (words.seams[tokens] & (tokens > tokens[0]) | ~words.content[tokens]).any(axis=0, keepdims=True)
    return *_over_words(rows), np.unpackbits(flags, axis=0), is_broken


def _document(candidates: Candidates, zones: Ints, idf: Floats) -> Rows:
    """What kind of text this is."""
    words, sizes = candidates.words, np.bincount(zones, minlength=ZONES).tolist()
    content = np.count_nonzero(words.content) + 1
    found = [
        # A book is judged as the longest of papers is.
        log(min(len(zones), 20_000)),
        log(1 + sizes[TITLE]),
        sizes[ABSTRACT] > 0,
        any(sizes[BODY + 1 :]),
        np.count_nonzero(words.tags == PROPER) / content,
        np.count_nonzero(words.tags == FINITE) / content,
        idf.sum() / len(idf),
        content / len(zones),
    ]
    return np.array(found, np.float32)[:, None]
