"""Each method beside a plain, dense version of its formula."""

from itertools import combinations
from math import log

import numpy as np
import pytest

import nutgraf
from nutgraf.language.tagger import Tag
from nutgraf.summarizers import paragraphs

TEXTS = ["Fever. Fever. Cough. It is. Fever and cough persist.", None]


@pytest.fixture(params=TEXTS, ids=["odd", "article"])
def analysis(request, article):
    return nutgraf.analyze(request.param or article)


def counts(analysis, tokens=None):
    matrix = np.zeros((len(analysis.sentences), len(analysis.term_keys)))
    for token in np.flatnonzero(analysis.content if tokens is None else tokens):
        matrix[analysis.sentence_of_token[token], analysis.terms[token]] += 1
    return matrix


def cosines(rows):
    unit = np.array([row / (np.linalg.norm(row) or 1) for row in rows])
    return unit @ unit.T


def pagerank(weights):
    weights = weights - np.diag(np.diag(weights))
    size = len(weights)
    moves = np.array([row / row.sum() if row.sum() else np.full(size, 1 / size) for row in weights])
    ranks = np.full(size, 1 / size)
    for _ in range(300):
        ranks = 0.15 / size + 0.85 * ranks @ moves
    return ranks


def textrank(analysis):
    x = counts(analysis)
    lengths = [log(max(row.sum(), 1)) for row in x]
    pairs = list(zip(x, lengths, strict=True))
    return pagerank(np.array([[np.count_nonzero(a * b) / (m + n or 1) for a, m in pairs] for b, n in pairs]))


def lexrank(analysis):
    return pagerank(cosines(counts(analysis) * analysis.idf))


def bm25(analysis):
    x = counts(analysis)
    holders = (x > 0).sum(axis=0)
    idf = np.log(1 + (len(x) - holders + 0.5) / (holders + 0.5))
    norms = 1.5 * (0.25 + 0.75 * x.sum(axis=1, keepdims=True) / x.sum(axis=1).mean())
    scores = (x > 0) @ (idf * x * 2.5 / (x + norms)).T
    return pagerank((scores + scores.T) / 2)


def embedding(analysis):
    means = (counts(analysis) * analysis.idf) @ analysis.vectors
    has_vector = means.any(axis=1)
    return pagerank((1 + cosines(means)) / 2 * np.outer(has_vector, has_vector))


def wordrank(analysis):
    x = counts(analysis, analysis.content & (analysis.tags <= Tag.ADJECTIVE))
    edges = cosines(analysis.vectors.astype(float)) * x.any(axis=0)
    np.fill_diagonal(edges, 0)
    return x @ edges.sum(axis=1)


def tfidf(analysis):
    x = counts(analysis)
    return (x > 0) @ (x.sum(axis=0) * analysis.idf)


def frequency(analysis):
    x = counts(analysis)
    return x @ x.sum(axis=0) / x.sum(axis=0).max()


@pytest.mark.parametrize("dense", [textrank, lexrank, bm25, embedding, wordrank, tfidf, frequency])
def test_scores_equal_the_dense_formula(analysis, dense):
    scores = [each.score for each in nutgraf.summarize(analysis, method=dense.__name__).scores]
    assert scores == pytest.approx(dense(analysis), rel=1e-4)


@pytest.mark.parametrize("reach", [3, 256])
def test_links_are_the_most_similar_pairs(article, monkeypatch, reach):
    monkeypatch.setattr(paragraphs, "REACH", reach)
    analysis = nutgraf.analyze(article)
    owner, links = paragraphs.link_map(analysis)
    similar = cosines([counts(analysis)[owner == p].sum(axis=0) * analysis.idf for p in range(owner[-1] + 1)])
    pairs = [(a, b) for a, b in combinations(range(len(similar)), 2) if b - a <= reach and similar[a, b]]
    expected = sorted(pairs, key=lambda pair: -similar[pair])[: int(1.5 * len(similar))]
    assert list(zip(links.sources, links.targets, strict=True)) == expected


def test_the_three_paths():
    sources, targets = np.array([(1, 3), (0, 1), (1, 2), (2, 3), (4, 5)]).T
    links = paragraphs.LinkMap(sources, targets, np.full(6, 10.0))
    assert paragraphs.bushy(links) == [1, 2, 3, 0, 4, 5]
    assert list(paragraphs.depth_first(links)) == [1, 3, 2, 0, 4, 5]
    assert paragraphs.segmented_bushy(links) == [1, 4, 2, 3, 5, 0]


@pytest.mark.parametrize(("first", "share", "second"), [("textrank", 50, "wordrank"), ("wordrank", 64, "textrank")])
def test_a_cascade_runs_the_second_method_afresh(article, first, share, second):
    kept = nutgraf.summarize(article, ratio=share / 100, method=first)
    expected = nutgraf.summarize(kept.text, words=60, method=second)
    assert nutgraf.summarize(article, words=60, method=f"{first}-{share}-{second}").text == expected.text
