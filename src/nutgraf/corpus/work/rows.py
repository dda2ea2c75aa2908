"""One row of the table from one document. Whatever goes wrong with it becomes its status."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from nutgraf.document import Document
from nutgraf.errors import NutgrafError, OptionError
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import documents

if TYPE_CHECKING:
    from nutgraf.language.idf import IdfTable

Item = File | Document | Failure
OK = "ok"
_CITATION = ("year", "journal", "doi")
_TRIAL = Document("The drug lowered blood pressure in older adults. It caused few falls.")


class Row(NamedTuple):
    """`own` holds the cells that the document had in its table. `Layout` joins the two."""

    made: dict[str, Any]
    own: dict[str, Any]


@dataclass(frozen=True)
class Settings:
    """Everything that decides what a row holds."""

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    method: str = "auto"
    query: str | None = None
    top: int | None = None
    keyword_method: str = "auto"
    exclude: Sequence[str] = ()
    brief: bool = False
    forms: bool = False
    models: Sequence[str] = ()
    language: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    idf: "IdfTable | None" = None

    @cached_property
    def reading(self) -> ReadOptions:
        return ReadOptions(self.encoding, self.text_column)

    @cached_property
    def model_for(self) -> dict[str, str]:
        """The model files, by kind."""
        from nutgraf.api.models import load_model
        from nutgraf.models.store import kind_of

        found = {load_model(kind_of, path): path for path in self.models}
        if len(self.models) > ("keywords" in found) + ("summaries" in found or "vectors" in found):
            raise OptionError("Give at most one model for summaries and one for keywords.")
        return found

    @cached_property
    def blank(self) -> dict[str, Any]:
        """The cells of a row with no result. A mistaken setting is raised here, not put in every row."""
        from nutgraf.corpus.work.cells import cells

        return {
            name: type(cell)() if isinstance(cell, str | list) else None for name, cell in cells(_TRIAL, self).items()
        }


def item_rows(item: Item, settings: Settings) -> list[Row]:
    """The rows of a file, or the one row of a document."""
    return [make_row(each, settings) for each in read(item, settings)]


def read(item: Item, settings: Settings) -> Iterator[Document | Failure]:
    if not isinstance(item, File):
        yield item
        return
    options = settings.reading
    try:
        yield from documents(item, options)
    except Exception as error:  # One odd file among a million must not end the run.
        yield Failure(item.name, f"{item.name} could not be read. {_explained(error)}")


def make_row(document: Document | Failure, settings: Settings) -> Row:
    # Late, so that the process which only hands out the work never loads the methods.
    from nutgraf.corpus.work.cells import cells

    blank = settings.blank
    if isinstance(document, Failure):
        return failed_row(document, settings, document.message)
    try:
        made = blank | cells(document, settings)
    except Exception as error:
        return failed_row(document, settings, _explained(error))
    return _row(document, made, OK if made["summary"] else "empty: There is no abstract or other text to summarize.")


def failed_row(item: Item, settings: Settings, cause: str) -> Row:
    if not isinstance(item, Document):
        item = Document("", source=item.name if isinstance(item, File) else item.source)
    return _row(item, settings.blank, f"failed: {cause}")


def _row(document: Document, cells: dict[str, Any], status: str) -> Row:
    name = str(document.metadata.get("id", "")) or document.source
    made = {"id": name, "source": document.source, "title": document.title, **cells, "status": status}
    if any(key in document.metadata for key in _CITATION):
        made |= {key: document.metadata.get(key) for key in _CITATION}
    if pages := document.metadata.get("scanned_pages"):
        made["scanned_pages"] = list(map(str, pages))
    return Row(made, dict(document.metadata.get("columns", {})))


def _explained(error: Exception) -> str:
    if isinstance(error, NutgrafError):
        return str(error)
    return f"Nutgraf met an unexpected {type(error).__name__} ({str(error)[:200]}). Please report it."
