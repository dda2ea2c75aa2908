"""IDF from the corpus itself, counted in a pass of its own."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

import numpy as np

from nutgraf.api.analysis import analyze
from nutgraf.corpus.work.rows import Item, Settings, read
from nutgraf.corpus.work.shards import by_group
from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.language.arrays import Keys
from nutgraf.language.idf import IdfTable
from nutgraf.workers import Pool


def count(groups: Iterable[list[Item]], settings: Settings, pool: Pool) -> IdfTable:
    stems = by_group(partial(_stems, settings=settings), groups, pool, lambda item, crash: [])
    return IdfTable.count(chain.from_iterable(stems))


def add(first: IdfTable, second: IdfTable) -> IdfTable:
    keys, places = np.unique(np.concatenate([first.keys, second.keys]), return_inverse=True)
    frequencies = np.bincount(places, np.concatenate([first.frequencies, second.frequencies]))
    return IdfTable(keys, frequencies.astype(np.uint32), first.documents + second.documents)


def _stems(item: Item, settings: Settings) -> list[Keys]:
    found = []
    for document in read(item, settings):
        try:
            if isinstance(document, Document):
                found.append(analyze(document, language=settings.language).term_keys)
        except InputError:
            continue  # Its row will say why.
    return [keys for keys in found if len(keys)]
