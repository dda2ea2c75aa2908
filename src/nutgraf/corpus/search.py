"""`search` and `related`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import hypot, log

from tantivy import Occur, Query, SearchResult

from nutgraf.corpus.retrieval.index import Index, bag, fields, open_index
from nutgraf.corpus.retrieval.query import any_of, queries
from nutgraf.corpus.tables.table import Entry, Table
from nutgraf.errors import InputError, check_count
from nutgraf.readers.sources import PathName
from nutgraf.result import Record, Result

_TELLING_WORDS, _SPARE = 40, 50


@dataclass(frozen=True)
class Hit(Record):
    id: str
    score: float
    title: str
    summary: str
    keywords: list[str]
    source: str
    row: int  # its place in the table, counted from 0


@dataclass(frozen=True)
class Hits(Result):
    """The best rows, best first, out of `total` that match."""

    hits: Sequence[Hit]
    total: int
    note: str = ""

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def __len__(self) -> int:
        return len(self.hits)

    def __getitem__(self, place: int) -> Hit:
        return self.hits[place]


def search(table: PathName | Table, query: str, *, top: int | None = 20) -> Hits:
    """The rows of a table from `batch` that match a query, by BM25. `top=None` gives them all."""
    index = open_index(table)
    for is_loose, each in enumerate(queries(query, index)):
        found = index.searcher.search(each, _limit(index, top))
        if hits := _ranked(_hit(*index.entry(address), score) for score, address in found.hits):
            return Hits(hits, _count(found), "No row has all of those words. These have some." * is_loose)
    return Hits((), 0, "No row matches.")


def related(table: PathName | Table, id: str | int, *, top: int | None = 10) -> Hits:
    """The rows nearest to the one with this id or source, each scored by its TF-IDF cosine."""
    index = open_index(table)
    searcher, itself = index.searcher, _named(index, str(id))
    named = [index.entry(address)[1] for _, address in searcher.search(itself, 20).hits]
    if not named:
        raise InputError(f"{index.name} has no row with the id or source {id!r}. Find one with `nutgraf search`.")
    if len({(entry.title, entry.summary) for entry in named}) > 1:
        sources = ", ".join(entry.source for entry in named[:3])
        raise InputError(f"{index.name} has several rows named {id!r}. Give a source instead, such as {sources}.")
    rows_with = cache(partial(searcher.doc_freq, "bag"))

    def vector(entry: Entry) -> dict[str, float]:
        counts = Counter(bag(fields(entry, index.glossary)))
        weights = {w: (1 + log(n)) * log(1 + searcher.num_docs / rows_with(w)) for w, n in counts.items()}
        length = hypot(*weights.values())
        return {word: weight / length for word, weight in weights.items()}

    # The index proposes rows that have its most telling words, and the cosine orders them.
    ours = vector(named[0])
    telling = sorted((word for word in ours if rows_with(word) > len(named)), key=lambda word: -ours[word])
    alike = any_of(Query.term_query(index.schema, "bag", word, "freq") for word in telling[:_TELLING_WORDS])
    others = Query.boolean_query([(Occur.Must, alike), (Occur.MustNot, itself)])
    found = searcher.search(others, _limit(index, top) + _SPARE)
    hits = [
        _hit(row, entry, sum(weight * ours.get(word, 0) for word, weight in vector(entry).items()))
        for row, entry in (index.entry(address) for _, address in found.hits)
    ]
    return Hits(_ranked(hits)[:top], _count(found), "" if hits else "No other row shares a word with it.")


def _named(index: Index, name: str) -> Query:
    return Query.term_query(index.schema, "name", name.strip().encode(errors="replace").decode(), "basic")


def _limit(index: Index, top: int | None) -> int:
    check_count("top", top)
    rows = max(index.searcher.num_docs, 1)
    return min(top or rows, rows)


def _hit(row: int, entry: Entry, score: float) -> Hit:
    return Hit(entry.id, round(score, 3), entry.title, entry.summary, entry.keywords, entry.source, row)


def _ranked(hits: Iterable[Hit]) -> tuple[Hit, ...]:
    return tuple(sorted(hits, key=lambda hit: (-hit.score, hit.row)))


def _count(found: SearchResult) -> int:
    return int(found.count)  # type: ignore[attr-defined]
