"""The IDF table and the word vectors."""

import sys
from collections.abc import Iterable

import numpy as np

from nutgraf.document import Document
from nutgraf.errors import InputError, NutgrafError, require_extra
from nutgraf.language.idf import IdfTable
from nutgraf.language.pipeline import analyze_document
from nutgraf.language.vectors import Vectors

_SIZE = 96
_LARGE_CORPUS = 1_000_000  # tokens


def train_idf(documents: Iterable[Document]) -> IdfTable:
    return IdfTable.count((analyze_document(document).term_keys for document in documents), least=3)


def train_vectors(documents: Iterable[Document], language: str | None = None, seed: int = 0) -> Vectors:
    """Skip-gram over the content stems of each paragraph."""
    if sys.version_info >= (3, 14):
        raise NutgrafError("Training vectors needs gensim, which runs on Python 3.13 or earlier. Use one of those.")
    require_extra("train", "gensim")
    from gensim.models import Word2Vec

    shared: dict[int, int] = {}  # one Python object for each stem, to save memory
    paragraphs: list[list[int]] = []
    for document in documents:
        analysis = analyze_document(document, language)
        paragraph = analysis.sentences.paragraphs[analysis.sentence_of_token[analysis.content]]
        for stems in np.split(analysis.tokens.stems[analysis.content], np.flatnonzero(np.diff(paragraph)) + 1):
            paragraphs.append([shared.setdefault(stem, stem) for stem in stems.tolist()])
    least = 10 if sum(map(len, paragraphs)) > _LARGE_CORPUS else 2
    # A second worker would make the result depend on timing.
    model = Word2Vec(vector_size=_SIZE, sg=1, window=20, min_count=least, sample=1e-4, seed=seed, workers=1)
    model.build_vocab(paragraphs)
    if len(model.wv) < 2:
        raise InputError("There is too little text to train vectors on. Give more documents.")
    model.train(paragraphs, total_examples=len(paragraphs), epochs=8)
    # Word plus context vectors, as in GloVe: words that stand together come near, besides words used alike.
    values = model.wv.vectors + model.syn1neg
    # All skip-gram vectors lean one way, which would make every pair of words look alike.
    values -= values.mean(axis=0)
    return Vectors.quantize(np.array(model.wv.index_to_key, np.uint64), values)
