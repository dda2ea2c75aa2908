"""The one table that picks a reader for a file."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath

from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.readers.file import Failure, File, ReadOptions

# Each module has `read(file, options) -> Iterator[Document]`, and is imported only when it is needed.
_READERS = {".xml": "jats", ".nxml": "jats", ".pdf": "pdf"}


def documents(file: File, options: ReadOptions) -> Iterator[Document | Failure]:
    """The documents in one file, each naming its source, with a Failure for what cannot be read."""
    reader = import_module("nutgraf.readers." + _READERS.get(PurePath(file.name).suffix.lower(), "plain"))
    try:
        for document in reader.read(file, options):
            yield replace(document, source=file.name)
    except InputError as error:
        yield Failure(file.name, f"{file.name} {error}")
