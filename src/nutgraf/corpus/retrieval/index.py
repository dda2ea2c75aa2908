"""The search index of a table. It lies beside the table, and is made again whenever that has changed."""

import json
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from shutil import rmtree

import tantivy
from filelock import FileLock

from nutgraf.corpus.retrieval.glossary import Glossary, definitions
from nutgraf.corpus.retrieval.words import STOP_STEMS, words
from nutgraf.corpus.tables.storage import Place
from nutgraf.corpus.tables.table import Entry, Table, entries, locate
from nutgraf.corpus.tables.values import DEFINES
from nutgraf.readers.sources import PathName

WEIGHTS = {"title": 2.5, "keywords": 2.0, "summary": 1.0}

_FORMAT = 1
_HEAP = 200_000_000


@dataclass(frozen=True)
class Index:
    name: str
    schema: tantivy.Schema
    searcher: tantivy.Searcher
    glossary: Glossary

    def entry(self, address: tantivy.DocAddress) -> tuple[int, Entry]:
        """With its row, counted from 0."""
        row, *cells = json.loads(self.searcher.doc(address)["entry"][0])
        return row, Entry(*cells)


def open_index(table: PathName | Table) -> Index:
    name, place = locate(table)
    return _open(name, place, f"{_FORMAT} {place.stamp()}")


def fields(entry: Entry, glossary: Glossary) -> dict[str, list[str]]:
    """The stretches of words in each searched field. Every abbreviation adds its long form."""
    own = definitions(entry)
    found = {
        field: [*map(words, texts), *glossary.spelled_out(" ".join(texts), own)]
        for field, texts in zip(WEIGHTS, ([entry.title], entry.terms, [entry.summary]), strict=True)
    }
    # A long form may hold another abbreviation, as in "fMRI = functional MRI".
    longs = " ".join(each.partition(DEFINES)[2] for each in entry.abbreviations)
    found["summary"] += glossary.spelled_out(longs, own)
    return found


def bag(texts: dict[str, list[str]]) -> list[str]:
    """What a row is about: the content words of its `fields`, repeated by their weight."""
    found = (" ".join(texts[field]).split() for field in WEIGHTS)
    content = ([word for word in each if word not in STOP_STEMS and not word[0].isdigit()] for each in found)
    return [word for each, weight in zip(content, WEIGHTS.values(), strict=True) for word in each * int(weight)]


@lru_cache(maxsize=2)
def _open(name: str, place: Place, stamp: str) -> Index:
    if place.is_local:
        folder = Path(place.hidden("index").path)
        try:
            # It holds the summaries, which others may have no right to read.
            folder.mkdir(0o700, exist_ok=True)
            with FileLock(folder / "lock"):
                return _load(name, folder, stamp) or _store(name, folder, stamp)
        except (OSError, ValueError):
            pass  # Where the folder is read-only or the disk is full, memory serves.
    return _build(name, None)


def _load(name: str, folder: Path, stamp: str) -> Index | None:
    try:
        about = json.loads((folder / "about.json").read_bytes())
        if about["stamp"] != stamp:
            return None
        index = tantivy.Index.open(str(folder / "words"))
        return Index(name, index.schema, index.searcher(), Glossary(**about["glossary"]))
    except (OSError, ValueError):
        return None


def _store(name: str, folder: Path, stamp: str) -> Index:
    # The stamp goes first and comes last, so that half an index is never taken for a whole one.
    (folder / "about.json").unlink(missing_ok=True)
    rmtree(folder / "words", ignore_errors=True)
    (folder / "words").mkdir()
    try:
        index = _build(name, str(folder / "words"))
    except BaseException:
        rmtree(folder, ignore_errors=True)
        raise
    (folder / "about.json").write_text(json.dumps({"stamp": stamp, "glossary": asdict(index.glossary)}))
    return index


def _build(name: str, path: str | None) -> Index:
    glossary = Glossary.learn(entries(name))
    builder = tantivy.SchemaBuilder().add_bytes_field("entry", stored=True)
    builder.add_text_field("name", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("bag", tokenizer_name="whitespace", index_option="freq")
    for field in WEIGHTS:
        builder.add_text_field(field, tokenizer_name="whitespace")
    index = tantivy.Index(builder.build(), path)
    writer = index.writer(_HEAP, num_threads=1)
    for row, entry in enumerate(entries(name)):
        document = tantivy.Document()
        document.add_bytes("entry", json.dumps([row, *entry]).encode())
        searched = fields(entry, glossary)
        document.add_text("bag", " ".join(bag(searched)))
        for field, texts in (searched | {"name": [entry.id.strip(), entry.source]}).items():
            for text in texts:
                document.add_text(field, text)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return Index(name, index.schema, index.searcher(), glossary)
