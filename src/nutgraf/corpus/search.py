"""`search` and `related`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from math import log
from numbers import Integral

from tantivy import Occur, Query

from nutgraf.corpus.index import Index, bag, fields, open_index
from nutgraf.corpus.query import any_of, queries
from nutgraf.corpus.table import Table
from nutgraf.errors import InputError, OptionError
from nutgraf.readers.sources import PathName
from nutgraf.result import Record

_TELLING_WORDS = 25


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
class Hits(Record):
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

    def _repr_html_(self) -> str:
        rows = (f"<li><b>{escape(h.title)}</b> {escape(h.id)}<p>{escape(h.summary)}</p></li>" for h in self)
        return f"<p>{escape(self.note)}</p><ol>{''.join(rows)}</ol>"


def search(table: PathName | Table, query: str, *, top: int | None = 20) -> Hits:
    """The rows of a table from `batch` that match a query, by BM25. `top=None` gives them all."""
    index = open_index(table)
    for is_loose, each in enumerate(queries(query, index)):
        if found := _best(index, each, top):
            return Hits(found.hits, found.total, "No row has all of those words. These have some." * is_loose)
    return Hits((), 0, "No row matches.")


def related(table: PathName | Table, id: str | int, *, top: int | None = 10) -> Hits:
    """The rows nearest to the one with this id or source: its most telling words, searched for."""
    index = open_index(table)
    searcher, itself = index.searcher, _named(index, str(id))
    named = [index.entry(address)[1] for _, address in searcher.search(itself, 20).hits]
    if not named:
        raise InputError(
            f"{index.name} has no row with the id or source {id!r}. Find one with `nutgraf search`."
        )
    if len({(entry.title, entry.summary) for entry in named}) > 1:
        sources = ", ".join(entry.source for entry in named[:3])
        raise InputError(
            f"{index.name} has several rows named {id!r}. Give a source instead, such as {sources}."
        )
    counts = Counter(bag(fields(named[0], index.glossary)))
    weights = {
        word: (1 + log(count)) * log(1 + searcher.num_docs / rows)
        for word, count in counts.items()
        if (rows := searcher.doc_freq("bag", word)) > len(named)
    }
    alike = any_of(
        Query.boost_query(Query.term_query(index.schema, "bag", word, "freq"), 1 + log(counts[word]))
        for word in sorted(weights, key=weights.__getitem__, reverse=True)[:_TELLING_WORDS]
    )
    found = _best(index, Query.boolean_query([(Occur.Must, alike), (Occur.MustNot, itself)]), top)
    return found or Hits((), 0, "No other row shares a word with it.")


def _named(index: Index, name: str) -> Query:
    return Query.term_query(index.schema, "name", name.strip().encode(errors="replace").decode(), "basic")


def _best(index: Index, query: Query, top: int | None) -> Hits:
    if top is not None and not (isinstance(top, Integral) and top > 0):
        raise OptionError(f"top must be a whole number of 1 or more, not {top!r}.")
    rows = max(index.searcher.num_docs, 1)
    found = index.searcher.search(query, min(top or rows, rows))
    hits = [
        Hit(entry.id, round(score, 3), entry.title, entry.summary, entry.keywords, entry.source, row)
        for score, address in found.hits
        for row, entry in [index.entry(address)]
    ]
    return Hits(tuple(sorted(hits, key=lambda hit: (-hit.score, hit.row))), found.count)  # type: ignore[attr-defined]
