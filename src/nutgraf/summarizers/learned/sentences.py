"""The inputs of the sentence networks: place, shape, centrality, and the cues of a sentence and its neighbours."""

import re

import numpy as np
from numpy.typing import NDArray

from nutgraf.document import SECTION_KINDS
from nutgraf.language.arrays import Floats, Ints, Mask, first_places, is_among
from nutgraf.language.bag import Bag
from nutgraf.language.lexicon import ALL_CAPS, CAPITALIZED, DECIMAL, INNER_CAPS, NUMBER, STOP, key_of
from nutgraf.summarizers.learned.cues import CITES, OUTPUTS, OVERLAP, PART, SECTION
from nutgraf.summarizers.learned.prose import Prose

WORD_FLAGS = np.array([STOP, NUMBER, DECIMAL, CAPITALIZED, ALL_CAPS | INNER_CAPS], np.uint8)[:, None]
_KINDS = np.arange(1, len(SECTION_KINDS))[:, None]
_MARKS = np.array([ord(mark) for mark in '(%=,"“'], np.uint32)[:, None]
_PRIMARY, _MAIN = np.uint64(key_of("primari")), np.uint64(key_of("main"))
_OUTCOME = np.sort(np.array([key_of(stem) for stem in "outcom endpoint end-point end efficaci".split()], np.uint64))
_HEADING_TOPICS = [
    re.compile(topic)
    for topic in (
        "primary|main|efficacy|principal",
        "baseline|characteristic|flow|recruit|participant|patient|subject|population",
        "design|random|intervention|procedure",
        "secondary|safety|adverse|subgroup|sensitivity|limitation|statistic",
        "summary|key|objective|aim",
    )
]
_WINDOWS = np.array([[-1], [0], [1], [2], [-5], [6]])


def glance_inputs(prose: Prose, cues: Floats) -> NDArray[np.float32]:
    """The few inputs that a short text needs: cues, place, length, and how often the words recur."""
    count = len(prose)
    inputs = np.zeros((count, 3 * OUTPUTS + 6), np.float32)
    inputs[:, :OUTPUTS], inputs[1:, OUTPUTS : 2 * OUTPUTS], inputs[:-1, 2 * OUTPUTS : -6] = cues, cues[:-1], cues[1:]
    places = np.arange(1.0, count + 1)
    inputs[:, -6:].T[:] = (
        1 / places,
        1 / places[::-1],
        places / count,
        np.log(prose.lengths),
        prose.typicality - prose.typicality.sum() / count,
        prose.firsts / 100,
    )
    return inputs


def sentence_inputs(prose: Prose, cues: Floats, kinds: Ints) -> NDArray[np.float32]:
    primary, cited = names_primary_outcome(prose), citation_counts(prose) > 0
    blocks = _place(prose, kinds), _shape(prose, cited), _centrality(prose, cues, primary), _headings(prose)
    return np.concatenate([*blocks, *_context(cues.T, cited, primary), kinds == _KINDS], dtype=np.float32).T


def names_primary_outcome(prose: Prose) -> Mask:
    stems = prose.words["stem"]
    firsts = ((stems[:-1] == _PRIMARY) | (stems[:-1] == _MAIN)).nonzero()[0]
    found = np.zeros(len(prose), bool)
    found[prose.owners[firsts[is_among(stems[firsts + 1], _OUTCOME)]]] = True
    return found


def _headings(prose: Prose) -> Mask:
    """What the heading above each sentence is about."""
    titles = [section.title.lower() for section in prose.analysis.document.sections]
    table = np.array([[bool(topic.search(title)) for title in (*titles, "")] for topic in _HEADING_TOPICS])
    return table[:, prose.analysis.sentences.sections[prose.sentences]]


def _place(prose: Prose, kinds: Ints) -> Floats:
    """How far a sentence is from each end of its paragraph, section, kind of section and document."""
    count, table = len(prose), prose.analysis.sentences
    paragraphs = table.paragraphs[prose.sentences]
    units = np.array([paragraphs, table.sections[prose.sentences], kinds, np.zeros(count, np.intp)])
    opens = np.ones((4, count + 1), bool)
    np.not_equal(units[:, 1:], units[:, :-1], out=opens[:, 1:-1])
    places = np.arange(count)
    first = np.maximum.accumulate(opens[:, :-1] * places, axis=1)
    last = np.minimum.accumulate(np.where(opens[:, 1:], places, count)[:, ::-1], axis=1)[:, ::-1]
    before, after = places - first, last - places
    distances = np.concatenate([before, after, paragraphs - paragraphs[first[2:]], paragraphs[last[2:]] - paragraphs])
    # Past these bounds a book looks like a long article, which is what the networks know.
    return np.concatenate(
        [np.log1p(np.minimum(distances, 500)), distances == 0, (before[2:] + 0.5) / (last[2:] - first[2:] + 1)]
    )


def _shape(prose: Prose, cited: Mask) -> Floats:
    analysis = prose.analysis
    traits = np.concatenate([prose.words["flags"] & WORD_FLAGS > 0, analysis.tokens.marks[prose.tokens] == _MARKS])
    shares = np.add.reduceat(traits, prose.firsts, axis=1, dtype=np.int32) / prose.lengths
    lengths = np.log(np.minimum(prose.lengths, 200))
    constant = np.array([cited.mean(), shares[3].mean(), np.log(min(len(prose), 600))])
    return np.concatenate([np.sqrt(shares), [cited, lengths], constant[:, None].repeat(len(prose), axis=1)])


def citation_counts(prose: Prose) -> Ints:
    table = prose.analysis.sentences
    ends = np.array([span.end for span in prose.analysis.citations], np.intp)
    return np.bincount(table.starts.searchsorted(ends) - 1, minlength=len(table))[prose.sentences]


def _centrality(prose: Prose, cues: Floats, primary: Mask) -> Floats:
    """Cosines with the title, with the whole text, and with the sentences that cues mark as telling."""
    analysis = prose.analysis
    bag, idf = analysis.bag, analysis.idf
    bag = Bag((analysis.sentences.prose.cumsum() - 1)[bag.rows], bag.columns, bag.values, (len(prose), len(idf)))
    unit = bag.with_values(np.sqrt(bag.values * idf[bag.columns])).unit_rows()
    counts = bag.column_sums(bag.values)
    telling = np.maximum(cues[:, [OVERLAP, PART.start, PART.stop - 1]].T, 0, dtype=float) ** 3 + 1e-6
    rows = []
    for weights in (np.ones(len(prose)), *telling, primary * 1.0):
        centroid = unit.transposed_times(weights)
        rows.append((unit @ centroid - weights) / max(np.sqrt(centroid @ centroid), 1e-9))
    in_title = is_among(analysis.term_keys, prose.title_grams)
    title = in_title * idf
    present = bag.with_values(np.ones(len(bag.values)))
    distinct = np.maximum(present @ np.ones(len(idf)), 1)
    rows += (
        unit @ (in_title * 1.0),
        present @ title / max(float(title @ (counts > 0)), 1),
        prose.typicality,
        present @ idf / distinct,
        present @ (counts == 1) / distinct,
        np.bincount(bag.rows[first_places(bag.columns, len(idf))[counts > 0]], minlength=len(prose)) / distinct,
    )
    values = np.maximum(rows, -1)
    best = np.maximum(values[:6].max(axis=1, keepdims=True), 1e-3)
    return np.concatenate([values, np.maximum(values[:6] / best, 0), [np.full(len(prose), title.any())]])


def _context(cues: Floats, cited: Mask, primary: Mask) -> tuple[Floats, ...]:
    """A sentence's cues, its neighbours', and how much of each section's wording has gone before."""
    count = cues.shape[1]
    telling = cues[[OVERLAP, CITES, PART.start, PART.start + 2, PART.start + 3]]
    shown = np.concatenate([cues[SECTION], telling, [cited, primary]], dtype=np.float32)
    totals = np.zeros((len(shown), count + 1), np.float32)
    np.cumsum(np.maximum(shown, 0) ** 2, axis=1, out=totals[:, 1:])
    back, here, past, ahead, far_back, far_ahead = totals.take(
        np.arange(count) + _WINDOWS, axis=1, mode="clip"
    ).swapaxes(0, 1)
    return (
        cues,
        cues[PART.start : OVERLAP + 1] - cues[PART.start : OVERLAP + 1].max(axis=1, keepdims=True),
        cues.mean(axis=1, keepdims=True).repeat(count, axis=1),
        past[-1:] - here[-1:],
        here - back,
        ahead - past,
        here - far_back,
        far_ahead - past,
        here / np.maximum(totals[:, -1:], 1e-6),
    )
