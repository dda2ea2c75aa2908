"""A blind rating study in one SQLite file: its documents, their summaries, and every score given."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from os import PathLike
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from nutgraf.api.analysis import analyze
from nutgraf.api.summaries import summarize
from nutgraf.document import Document
from nutgraf.errors import InputError, OptionError
from nutgraf.summarizers.budget import Length

CRITERIA = ("coverage", "correctness", "readability")
SCALE = range(1, 6)
SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Nutg")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
CREATE TABLE study (fingerprint TEXT NOT NULL, salt TEXT NOT NULL);
CREATE TABLE documents (number INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE summaries (
    document INTEGER NOT NULL,
    method TEXT NOT NULL,
    sentences TEXT NOT NULL,
    PRIMARY KEY (document, method)
);
CREATE TABLE ratings (
    rater TEXT NOT NULL,
    document INTEGER NOT NULL,
    method TEXT NOT NULL,
    coverage INTEGER NOT NULL,
    correctness INTEGER NOT NULL,
    readability INTEGER NOT NULL,
    rated_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (rater, document, method)
)
"""


class Rating(NamedTuple):
    rater: str
    document: int
    method: str
    scores: dict[str, int]


class Case(NamedTuple):
    """One document as one rater sees it, in JSON. Nothing here names a method."""

    document: str
    summaries: list[str]
    scores: list[dict[str, int]]  # those given so far, for each summary


def is_ratings_store(path: str | PathLike[str]) -> bool:
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:]) == _APPLICATION_ID


class Store:
    """Each call has a connection and a transaction of its own, so any thread may make it."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        if not is_ratings_store(path):
            raise InputError(f"{path} is not a store of ratings. Start one with `nutgraf serve --rate`.")
        with _transaction(self.path) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version != SCHEMA_VERSION:
                raise InputError(
                    f"{path} has schema version {version}, not {SCHEMA_VERSION}. Upgrade Nutgraf to read it."
                )
            self._fingerprint, self._salt = database.execute("SELECT * FROM study").fetchone()
            (self.documents,) = database.execute("SELECT count(*) FROM documents").fetchone()
            self.methods = [name for (name,) in database.execute("SELECT method FROM summaries WHERE document = 1")]

    @classmethod
    def start(
        cls,
        path: str | PathLike[str],
        documents: Sequence[Document],
        methods: Sequence[str],
        length: Length,
        model: Path | None = None,
    ) -> "Store":
        """Begin this study, or go on with it. Summaries are kept, so that an upgrade cannot change them."""
        methods = sorted(set(methods))
        if not documents or not methods:
            raise OptionError("A rating study needs documents, and at least one --method.")
        plan = json.dumps([sorted(each.text for each in documents), methods, vars(length), model and model.name])
        fingerprint = sha256(plan.encode()).hexdigest()
        # A kill during the first transaction leaves an empty file.
        if not Path(path).exists() or not Path(path).stat().st_size:
            _create(Path(path), fingerprint, documents, list(_summaries(documents, methods, length, model)))
        store = cls(path)
        if store._fingerprint != fingerprint:
            raise InputError(
                f"{path} holds a study of other documents, methods or length. "
                "Leave out --rate to go on with it, or name a new file with --ratings."
            )
        return store

    def case(self, rater: str, document: int) -> Case:
        order = self._order(rater, document)
        with _transaction(self.path) as database:
            (source,) = database.execute("SELECT json FROM documents WHERE number = ?", [document]).fetchone()
            summaries = dict(database.execute("SELECT method, sentences FROM summaries WHERE document = ?", [document]))
        given = {each.method: each.scores for each in self.ratings(rater) if each.document == document}
        return Case(source, [summaries[method] for method in order], [given.get(method, {}) for method in order])

    def rate(self, rater: str, document: int, scores: Sequence[Mapping[str, int]]) -> None:
        """Scores in the order of `case`. They replace earlier ones, and are on disk when this returns."""
        order = self._order(rater, document)
        rows = [[each.get(criterion) for criterion in CRITERIA] for each in scores]
        if len(rows) != len(order) or any(score not in SCALE for row in rows for score in row):
            raise OptionError(f"Give every summary a score from 1 to 5 for each of: {', '.join(CRITERIA)}.")
        with _transaction(self.path) as database:
            database.executemany(
                "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, CURRENT_TIMESTAMP)",
                [(rater, document, method, *row) for method, row in zip(order, rows, strict=True)],
            )

    def ratings(self, rater: str | None = None) -> list[Rating]:
        with _transaction(self.path) as database:
            rows = database.execute(
                "SELECT * FROM ratings WHERE rater = coalesce(?, rater) ORDER BY rater, document, method",
                [rater],
            )
            return [Rating(row[0], row[1], row[2], dict(zip(CRITERIA, row[3:6], strict=True))) for row in rows]

    def _order(self, rater: str, document: int) -> list[str]:
        """Random for each rater and document, yet the same after a reload or a restart."""
        if not 1 <= document <= self.documents:
            raise OptionError(f"There is no document {document}. The study has {self.documents}.")
        return sorted(
            self.methods,
            key=lambda method: sha256(ascii((self._salt, rater, document, method)).encode()).digest(),
        )


def _summaries(
    documents: Sequence[Document], methods: Sequence[str], length: Length, model: Path | None
) -> Iterator[tuple[int, str, str]]:
    for number, document in enumerate(documents, 1):
        analysis = analyze(document)
        for method in methods:
            summary = summarize(analysis, method=method, model=model if method == "auto" else None, **vars(length))
            if not summary.sentences:
                raise InputError(f"{document.source} has no words to summarize. Leave it out of the study.")
            yield number, method, json.dumps([each.to_dict() for each in summary.sentences])


def _create(path: Path, fingerprint: str, documents: Sequence[Document], summaries: list[tuple[int, str, str]]) -> None:
    with _transaction(path) as database:
        database.executescript(f"BEGIN; {_SCHEMA}")
        database.execute("INSERT INTO study VALUES (?, ?)", [fingerprint, token_hex(16)])
        database.executemany(
            "INSERT INTO documents VALUES (?, ?)",
            enumerate((json.dumps(each.to_dict()) for each in documents), 1),
        )
        database.executemany("INSERT INTO summaries VALUES (?, ?, ?)", summaries)


@contextmanager
def _transaction(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            yield database
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} cannot be used ({error}). Check the path, and the space on its disk.") from None
