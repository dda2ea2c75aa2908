"""The part-of-speech tagger, from sentences with Penn Treebank tags."""

import json
import lzma
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nutgraf.language.arrays import Ints
from nutgraf.language.pipeline import tokenize
from nutgraf.language.tagger import BITS, Tag, features
from nutgraf.language.tokens import Tokens
from nutgraf.models.store import Arrays

TaggedSentence = Mapping[str, Any]  # with the lists "tokens" and "xpos"

_BY_PREFIX = {
    "NNP": Tag.PROPER_NOUN,
    "NN": Tag.NOUN,
    "VBN": Tag.PARTICIPLE,
    "VBG": Tag.PARTICIPLE,
    "VB": Tag.VERB,
    "JJ": Tag.ADJECTIVE,
    "RB": Tag.ADVERB,
    "CD": Tag.NUMBER,
}
_CLITICS = frozenset("n't 's 'm 're 've 'll 'd".split())


def treebank(path: Path, split: str) -> list[dict[str, Any]]:
    """The documents of one split, each with its "text" and its tagged "sentences"."""
    with lzma.open(path) as lines:
        return [document for document in map(json.loads, lines) if document["split"] == split]


def align(sentences: Sequence[TaggedSentence]) -> tuple[Tokens, Ints, Ints]:
    """Nutgraf's tokens, the count of them in each sentence, and the treebank's tag for each."""
    forms = [form for sentence in sentences for form in sentence["tokens"]]
    pieces = [form if form.replace("’", "'") in _CLITICS else " " + form for form in forms]
    tokens = tokenize("".join(pieces), "en")
    source = np.cumsum([len(piece) for piece in pieces]).searchsorted(tokens.starts, "right")
    tags = [xpos for sentence in sentences for xpos in sentence["xpos"]]
    gold = np.array([_BY_PREFIX.get(xpos[:3], _BY_PREFIX.get(xpos[:2], Tag.OTHER)) for xpos in tags])
    sentence = np.arange(len(sentences)).repeat([len(each["tokens"]) for each in sentences])
    return tokens, np.bincount(sentence[source], minlength=len(sentences)), gold[source]


def train_tagger(corpora: Iterable[tuple[Sequence[TaggedSentence], float]]) -> Arrays:
    """Each corpus comes with the weight of its tokens."""
    from scipy.sparse import csr_matrix
    from sklearn.svm import LinearSVC

    rows, gold, weights = [], [], []
    for sentences, weight in corpora:
        tokens, lengths, tags = align(sentences)
        rows.append(features(tokens, lengths).T)
        gold.append(tags)
        weights.append(np.full(len(tags), weight))
    columns = np.concatenate(rows)
    bounds = np.arange(0, columns.size + 1, columns.shape[1])
    matrix = csr_matrix((np.ones(columns.size), columns.ravel(), bounds), shape=(len(columns), 1 << BITS))
    model = LinearSVC(C=0.05, multi_class="crammer_singer", fit_intercept=False, tol=0.1, random_state=0)
    model.fit(matrix, np.concatenate(gold), np.concatenate(weights))
    table = np.ascontiguousarray(model.coef_.T)
    return {"weights": np.rint(table / np.abs(table).max() * 127).astype(np.int8)}
