"""`cluster`: groups of like rows, each with the keywords that set it apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np

from nutgraf.corpus.retrieval import grouping
from nutgraf.corpus.retrieval.glossary import Glossary
from nutgraf.corpus.retrieval.index import bag, fields
from nutgraf.corpus.retrieval.words import words
from nutgraf.corpus.tables.table import Entry, Table, entries, locate
from nutgraf.corpus.work.rows import Row
from nutgraf.errors import InputError, check_count
from nutgraf.language.arrays import Floats
from nutgraf.readers.sources import PathName
from nutgraf.result import VIEW_ONLY, Record, Result

_DICTIONARY = 20


class Member(NamedTuple):
    id: str
    title: str
    row: int  # its place in the table, counted from 0
    similarity: float  # its cosine to the middle of the group


@dataclass(frozen=True)
class Cluster(Record):
    number: int
    keywords: dict[str, int]  # the most telling first, each with the count of members that have it
    members: tuple[Member, ...] = field(repr=False)  # the most typical first

    @property
    def label(self) -> str:
        return ", ".join(list(self.keywords)[:3])


@dataclass(frozen=True)
class Clusters(Result):
    """The largest group comes first."""

    clusters: Sequence[Cluster]
    ungrouped: tuple[str, ...]  # the ids of rows with no words to go by
    vectors: Floats = field(repr=False, compare=False, metadata=VIEW_ONLY)  # by row

    @property
    def note(self) -> str:
        return f"{len(self.ungrouped):,} had no words to go by, and are in no group." * bool(self.ungrouped)

    def __iter__(self) -> Iterator[Cluster]:
        return iter(self.clusters)

    def __len__(self) -> int:
        return len(self.clusters)

    def __getitem__(self, place: int) -> Cluster:
        return self.clusters[place]

    def rows(self) -> list[Row]:
        """A row for each membership, in the order of the table."""
        pairs = sorted(((member, each) for each in self for member in each.members), key=lambda pair: pair[0].row)
        return [
            Row({"id": m.id, "title": m.title, "cluster": c.number, "label": c.label, "similarity": m.similarity}, {})
            for m, c in pairs
        ]

    def picture(self, format: str = "png") -> bytes:
        """A map of the rows, as png, svg or pdf."""
        from nutgraf.corpus.retrieval.picture import draw

        return draw(self, format)


def cluster(table: PathName | Table, *, groups: int | None = None, overlap: bool = False) -> Clusters:
    """Group the rows of a table from `batch`. With `overlap`, a row joins each group that is near."""
    check_count("groups", groups)
    name, _ = locate(table)
    glossary = Glossary.learn(entries(name))
    rows: list[Entry] = []

    def bags() -> Iterator[list[str]]:
        for entry in entries(name):
            rows.append(entry._replace(summary="", abbreviations=[]))
            yield bag(fields(entry, glossary))

    vectors = grouping.embed(bags())
    usable = vectors.any(axis=1).nonzero()[0]
    if not len(usable):
        raise InputError(f"{name} has no row with a summary or keywords, so there is nothing to group.")
    similarities = grouping.similarities(vectors[usable], groups)
    belongs = grouping.memberships(similarities, overlap)
    members = [
        tuple(
            Member(rows[row].id, rows[row].title, row, round(similarity, 3))
            for row, similarity in sorted(
                zip(usable[inside].tolist(), column[inside].tolist(), strict=True),
                key=lambda pair: -round(pair[1], 3),
            )
        )
        for inside, column in zip(belongs.T, similarities.T, strict=True)
        if inside.any()
    ]
    members.sort(key=lambda group: (-len(group), group[0].row))
    dictionary = _Dictionaries(rows, glossary)
    return Clusters(
        tuple(Cluster(number, dictionary.of(group), group) for number, group in enumerate(members, 1)),
        tuple(rows[row].id for row in np.setdiff1d(np.arange(len(rows)), usable)),
        vectors,
    )


class _Dictionaries:
    """Keywords are counted as one across case, inflection and abbreviation. Negated ones stay apart."""

    def __init__(self, rows: list[Entry], glossary: Glossary) -> None:
        keywords = [[keyword.removesuffix(" (mixed)") for keyword in entry.keywords] for entry in rows]
        commonest: dict[str, str] = {}
        shown = {}
        for keyword, _ in Counter(chain.from_iterable(keywords)).most_common():
            meaning = glossary.meaning(keyword) or [words(keyword)]
            shown[keyword] = commonest.setdefault(meaning[0], keyword)
        self._rows = [list(dict.fromkeys(map(shown.__getitem__, row))) for row in keywords]
        self._everywhere = Counter(keyword for row in self._rows for keyword in row)

    def of(self, members: Sequence[Member]) -> dict[str, int]:
        inside = Counter(keyword for member in members for keyword in self._rows[member.row])
        # Many members have it, and most rows that have it are members.
        ranked = sorted(inside, key=lambda keyword: -(inside[keyword] ** 2) / (self._everywhere[keyword] + 1))
        return {keyword: inside[keyword] for keyword in ranked[:_DICTIONARY]}
