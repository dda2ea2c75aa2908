"""The arithmetic of clustering: TF-IDF, latent semantic analysis and k-means on the unit sphere."""

from collections.abc import Iterable
from itertools import chain
from math import isqrt

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from nutgraf.errors import OptionError
from nutgraf.language.arrays import Floats, Ints, Mask

_DIMENSIONS = 60
_VOCABULARY = 30_000
# The groups are found on a sample of a large table, and then every row joins the nearest.
_FITTED, _TRIED = 20_000, 3_000
_NUMBERS = (*range(2, 11), 12, 14, 16, 20, 24, 30, 40)
_NEARLY = 0.75


def sample(rows: int, most: int) -> Ints:
    return np.sort(np.random.default_rng(0).permutation(rows)[:most])


# One thread adds in one order, which keeps the result the same on every run.
@threadpool_limits.wrap(1)  # type: ignore[untyped-decorator]
def embed(bags: Iterable[list[str]]) -> Floats:
    """A unit vector for each bag of words, and zeros for an empty one."""
    counter = TfidfVectorizer(analyzer=list, sublinear_tf=True, max_features=_VOCABULARY, dtype=np.float32)
    # The last bag keeps the vocabulary from being empty.
    matrix = counter.fit_transform(chain(bags, [[""]]))[:-1]
    if not matrix.nnz:
        return np.zeros((matrix.shape[0], 1))
    # Few rows hold few subjects, and further dimensions would be their own wording.
    dimensions = min(_DIMENSIONS, 2 * isqrt(matrix.shape[0]) + 2)
    _, _, axes = randomized_svd(matrix[sample(matrix.shape[0], _FITTED)], dimensions, random_state=0)
    vectors: Floats = normalize(matrix @ axes.T)
    return vectors


@threadpool_limits.wrap(1)  # type: ignore[untyped-decorator]
def similarities(vectors: Floats, groups: int | None) -> Floats:
    """Each row's cosine to the middle of each group."""
    fitted = vectors[sample(len(vectors), _FITTED)]
    if groups and groups > (distinct := _distinct(fitted)):
        raise OptionError(f"{groups} groups are more than the {distinct} different rows. Ask for fewer.")
    middles = _k_means(fitted, groups or _best_number(fitted[sample(len(fitted), _TRIED)]), 10).cluster_centers_
    found: Floats = vectors @ normalize(middles).T
    return found


def memberships(similarities: Floats, overlap: bool) -> Mask:
    best: Mask = similarities.argmax(axis=1)[:, None] == np.arange(similarities.shape[1])
    return best | (similarities >= _NEARLY * similarities.max(axis=1, keepdims=True)) if overlap else best


def _best_number(vectors: Floats) -> int:
    """The fewest groups whose silhouette is nearly the best."""
    most = min(_distinct(vectors), len(vectors) - 1, max(isqrt(len(vectors)), min(len(vectors) // 2, 10)))
    scores = {
        number: silhouette_score(vectors, _k_means(vectors, number, 3).labels_, metric="cosine")
        for number in _NUMBERS
        if number <= most
    }
    best = max(scores.values(), default=0)
    return next((number for number, score in scores.items() if score >= 0.95 * best > 0), 1)


def _k_means(vectors: Floats, groups: int, tries: int) -> KMeans:
    return KMeans(groups, n_init=tries, random_state=0).fit(vectors)


def _distinct(vectors: Floats) -> int:
    return len(np.unique(vectors.round(3) + 0.0, axis=0))
