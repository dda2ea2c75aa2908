"""`read` and `read_many`."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import islice

from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import documents
from nutgraf.readers.sources import PathName, walk


def read(path: PathName, *, encoding: str | None = None, text_column: str | None = None) -> Document:
    """Read a file that holds one document."""
    found = list(islice(read_many(path, encoding=encoding, text_column=text_column), 2))
    if not found:
        raise InputError(f"{path} holds no document: it has no rows. Check that it is the right file.")
    if len(found) > 1:
        raise InputError(f"{path} holds several documents. Use `nutgraf batch`, or read_many in Python.")
    return found[0]


def read_many(path: PathName, *, encoding: str | None = None, text_column: str | None = None) -> Iterator[Document]:
    """Stream the documents of a record file, table, folder or archive. An unreadable one raises."""
    for document in sound(read_files(walk(path), ReadOptions(encoding, text_column))):
        if warning := unread_pages(document):
            warnings.warn(warning, stacklevel=2)
        yield document


def read_files(files: Iterable[File | Failure], options: ReadOptions) -> Iterator[Document | Failure]:
    for file in files:
        yield from documents(file, options) if isinstance(file, File) else [file]


def sound(items: Iterable[Document | Failure]) -> Iterator[Document]:
    """The documents, up to the first failure, which is raised."""
    for item in items:
        if isinstance(item, Failure):
            raise InputError(item.message)
        yield item


def unread_pages(document: Document) -> str:
    """A warning, if the document had pages that are pictures."""
    if pages := document.metadata.get("scanned_pages"):
        from nutgraf.readers.pdf.pages import scan_warning

        return scan_warning(document.source, pages)
    return ""
