"""Rebuild the shipped IDF table and tagger: `python -m nutgraf.training.resources DATA`."""

import sys
from pathlib import Path

from nutgraf.api.reading import read_many
from nutgraf.language import tagger
from nutgraf.models import store
from nutgraf.training.tagger import train_tagger, treebank
from nutgraf.training.vocabulary import train_idf

# GENIA's conventions differ from the other two, and GUM is the only general English.
_TREEBANK_WEIGHTS = {"craft": 1.0, "genia": 0.3, "gum": 2.0}


def build(data: Path) -> None:
    archives = sorted(data.glob("articles/train-*.tar.xz"))
    corpora = [
        ([s for document in treebank(data / f"tagged/{name}.jsonl.xz", "train") for s in document["sentences"]], weight)
        for name, weight in _TREEBANK_WEIGHTS.items()
    ]
    store.save(store.shipped("tagger"), "tagger", tagger.VERSION, train_tagger(corpora))
    train_idf(document for archive in archives for document in read_many(archive)).save(store.shipped("idf"))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
