"""Sentence boundaries, tags and vectors against public gold data: `python benchmarks/language.py DATA`."""

import sys
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

import nutgraf
from nutgraf.language.pipeline import tokenize
from nutgraf.language.tagger import Tag, tag
from nutgraf.language.vectors import shipped_vectors
from nutgraf.training.tagger import align, treebank

COARSE = {Tag.NOUN: 0, Tag.PROPER_NOUN: 0, Tag.VERB: 1, Tag.PARTICIPLE: 1, Tag.ADJECTIVE: 2}


def boundaries(documents):
    """F1 of the sentence starts that are not also the start of a paragraph."""
    agreed = total = 0
    for document in documents:
        text = document["text"]
        starts = [s["start"] for s in document["sentences"]], [s.start for s in nutgraf.sentences(text)]
        gold, found = ({start for start in each if start and text[start - 1] != "\n"} for each in starts)
        agreed += 2 * len(gold & found)
        total += len(gold) + len(found)
    return agreed / total


def tags(documents):
    """Accuracy of noun, verb, adjective or other, over words. Punctuation, which is never wrong, is not counted."""
    tokens, lengths, gold = align([sentence for document in documents for sentence in document["sentences"]])
    coarse = np.array([COARSE.get(each, 3) for each in Tag])
    return (coarse[tag(tokens, lengths, "en")] == coarse[gold]).mean()


def similarity(path):
    rows = [line.split("\t") for line in path.read_text().splitlines()]
    pairs = [(shipped_vectors()(tokenize(f"{a} {b}", "en").stems), float(rating)) for a, b, rating in rows]
    known = [(v[0] @ v[1], rating) for v, rating in pairs if len(v) == 2 and v.any(axis=1).all()]
    return f"Spearman {spearmanr(*zip(*known, strict=True)).statistic:.3f} on {len(known)} of {len(rows)} pairs"


if __name__ == "__main__":
    data = Path(sys.argv[1])
    craft, ewt = (treebank(data / f"tagged/{name}.jsonl.xz", "test") for name in ("craft", "ewt-test"))
    print(f"Boundaries, CRAFT test: F1 {100 * boundaries(craft):.2f}")
    print(f"Coarse tags: CRAFT test {100 * tags(craft):.2f}%, EWT test {100 * tags(ewt):.2f}%")
    for name in ("UMNSRS-sim", "UMNSRS-rel", "SimLex-999"):
        print(f"Vectors, {name}: {similarity(data / f'wordsim/{name}.txt')}")
