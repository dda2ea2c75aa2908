"""Texts with their right answers, from any file that Nutgraf reads. Training reads its data here too."""

import re
from ast import literal_eval
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from os import fspath
from pathlib import PurePath
from typing import Any

from nutgraf.document import Document
from nutgraf.errors import InputError, OptionError
from nutgraf.readers import columns, plain, tables
from nutgraf.readers.columns import Row, cell_text, key, named
from nutgraf.readers.detection import SUFFIXES, format_of
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import TABLES, documents
from nutgraf.readers.sources import PathName, walk
from nutgraf.readers.tables.grid import SAMPLE_ROWS

# Columns are compared as `columns.key` gives them, and the first of each list is preferred.
_SUMMARY = "summaries summary referencesummaries referencesummary highlights target tldr".split()
# Beside an abstract, "references" are a bibliography.
_REFERENCE = [*_SUMMARY, "abstract", "reference", "references"]
_KEYPHRASES = "keyphrases keywords authorkeywords".split()
_QUERY = ["query", "question"]
_DEFAULTS = ReadOptions()


@dataclass(frozen=True)
class Example:
    id: str
    documents: tuple[Document, ...]  # several are summarized as one set
    references: tuple[str, ...] = ()  # each is running text, or one sentence a line
    keyphrases: tuple[str, ...] = ()
    # Where the data has them, as SemEval does: for each keyphrase, the Porter-stemmed forms that count as it.
    keyphrase_stems: tuple[tuple[str, ...], ...] = ()
    query: str | None = None
    split: str | None = None

    @property
    def document(self) -> Document:
        return self.documents[0]


Source = File | Example | Failure


def examples(
    data: PathName,
    *,
    split: str | None = None,
    options: ReadOptions = _DEFAULTS,
    reference_column: str | None = None,
) -> Iterator[Example | Failure]:
    """Stream the examples of a file, folder or archive.

    An article's reference is its abstract, unless it has no body, and its keyphrases are its authors'.
    """
    for source in sources(data, split=split, options=options, reference_column=reference_column):
        yield from parse(source, options)


def sources(
    data: PathName,
    *,
    split: str | None = None,
    options: ReadOptions = _DEFAULTS,
    reference_column: str | None = None,
) -> Iterator[Source]:
    """The rows of tables as examples, and other files unread, so that workers can `parse` them.

    A row's split is in its `split` column. Without one, it is a word of the path, as in `dev.tar.xz`.
    """
    above = str(PurePath(fspath(data)).parent)
    seen: dict[str | None, None] = {}
    matched = False
    for file in walk(data):
        name = file.name if isinstance(file, File) else file.source
        in_path = split in re.split(r"[\W_]+", name.removeprefix(above))
        found: Iterable[Source] = [file]
        if isinstance(file, File) and _is_table(file, options):
            found = _rows(file, options, reference_column)
        for source in found:
            own = source.split if isinstance(source, Example) else None
            seen[own] = None
            if split is None or isinstance(source, Failure) or (own == split if own else in_path):
                matched = True
                yield source
    if split is not None and not matched:
        listed = ", ".join(islice(filter(None, seen), 20))
        advice = f"Choose one of: {listed}." if listed else "It is not divided, so leave the split out."
        raise OptionError(f"{data} has no split {split!r}. {advice}")


def parse(source: Source, options: ReadOptions = _DEFAULTS) -> Iterator[Example | Failure]:
    if not isinstance(source, File):
        yield source
        return
    for item in documents(source, options):
        yield item if isinstance(item, Failure) else from_document(item)


def from_document(document: Document) -> Example:
    return Example(
        id=str(document.metadata.get("id") or document.source),
        documents=(document,),
        references=(document.abstract,) if document.abstract and document.has_body else (),
        keyphrases=tuple(document.metadata.get("keywords", ())),
    )


def cell(row: Row, names: Iterable[str]) -> Any:
    """The cell of the first of these columns that the row has."""
    return row.get(named(row, names) or "")


def _is_table(file: File, options: ReadOptions) -> bool:
    with suppress(InputError):  # `parse` will meet the same error, and name it.
        return (SUFFIXES.get(file.suffix) or format_of(file, options.encoding)) in TABLES
    return False


def _rows(file: File, options: ReadOptions, reference_column: str | None) -> Iterator[Example | Failure]:
    wanted = [key(reference_column)] if reference_column else _REFERENCE
    with suppress(InputError):  # As above, for `documents`.
        sample = list(islice(tables.rows(file, options), SAMPLE_ROWS))
        if reference_column and sample and not any(named(row, wanted) for row in sample):
            listed = ", ".join(map(repr, islice(sample[0], 30)))
            raise OptionError(f"{file.name} has no column {reference_column!r}. Its columns are {listed}.")
        # A summary is prose too, and must not be taken for the text.
        answers = {*wanted, *_SUMMARY, *_QUERY} - {"abstract"}
        rest = [{name: value for name, value in row.items() if key(name) not in answers} for row in sample]
        options = replace(options, text_column=options.text_column or columns.find(rest, None).text)
    for item in documents(file, options):
        try:
            yield item if isinstance(item, Failure) else _from_row(item, wanted, options.text_column or "")
        except InputError as error:
            yield Failure(item.source, f"{item.source} has {error} where text is needed. Write it as text.")


def _from_row(document: Document, reference_columns: list[str], text_column: str) -> Example:
    example = from_document(document)
    row = document.metadata.get("columns")
    if row is None:
        return example
    if key(text_column) == "documents" and isinstance(texts := cell(row, ["documents"]), list) and texts:
        parts = (plain.from_string(cell_text(text)) for text in texts)
        numbered = (replace(part, source=f"{document.source}/{n}") for n, part in enumerate(parts, 1))
        example = replace(example, documents=tuple(numbered))
    if name := named(row, reference_columns):
        # A list under "summaries" is several of them, and under "summary" the sentences of one.
        is_several = key(name).endswith(("summaries", "references"))
        found = map(cell_text, _listed(row[name]) if is_several else [row[name]])
        # The column may be the very one that gave the text, as in a record with no body.
        is_apart = text_column and key(name) not in (key(text_column), "abstract")
        own = [] if is_apart else document.text.split()
        example = replace(example, references=tuple(t for t in found if t.strip() and t.split() != own))
    stems = _listed(cell(row, ["keyphrasesstemmed"]))
    return replace(
        example,
        keyphrases=_phrases(cell(row, _KEYPHRASES)),
        keyphrase_stems=tuple(tuple(map(cell_text, _listed(forms))) for forms in stems),
        query=cell_text(cell(row, _QUERY)).strip() or None,
        split=cell_text(cell(row, ["split"])).strip() or None,
    )


def _listed(value: Any) -> list[Any]:
    """A list, also as pandas writes one into a CSV, where an array has no commas."""
    if isinstance(value, str) and re.fullmatch(r"\[(?:\[*['\"].*['\"]\]*)?\]", value, re.DOTALL):
        with suppress(ValueError, SyntaxError, TypeError):
            value = literal_eval(re.sub(r"(?<=['\"])\s+(?=['\"])", ",", value))
    return value if isinstance(value, list) else [value] if value else []


def _phrases(value: Any) -> tuple[str, ...]:
    found = list(map(cell_text, _listed(value)))
    if found == [value]:
        found = re.split(r"[;|\n]" if re.search(r"[;|\n]", value) else ",", value)
    return tuple(filter(None, map(str.strip, found)))
