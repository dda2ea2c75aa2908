"""`read` and `read_many`."""

import warnings
from collections.abc import Iterator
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
        raise InputError(f"{path} holds several documents. Read it with read_many, or `nutgraf batch`.")
    return found[0]


def read_many(path: PathName, *, encoding: str | None = None, text_column: str | None = None) -> Iterator[Document]:
    """Stream the documents of a record file, table, folder or archive. An unreadable one raises."""
    options = ReadOptions(encoding, text_column)
    for file in walk(path):
        for item in documents(file, options) if isinstance(file, File) else [file]:
            if isinstance(item, Failure):
                raise InputError(item.message)
            if pages := item.metadata.get("scanned_pages"):
                from nutgraf.readers.pdf.pages import scan_warning

                warnings.warn(scan_warning(item.source, pages), stacklevel=2)
            yield item
