"""The one table that picks a reader for a file."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from itertools import chain, islice

from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.readers.detection import format_of
from nutgraf.readers.file import Failure, File, ReadOptions

TABLES = ("csv", "excel", "parquet", "json", "jsonl")
# Each module has `read(file, options) -> Iterator[Document | Failure]`, and is imported only when needed.
# It words its errors to follow the file's name, and may give a record's place in the file as its source.
_READERS = {
    "text": "plain",
    "markdown": "articles.markdown",
    "pdf": "pdf",
    "docx": "articles.word",
    "html": "articles.webpage",
    "mhtml": "articles.webpage",
    "jats": "articles.jats",
    "xml": "xml",
    "pubmed": "records.pubmed",
    "medline": "records.medline",
    "ris": "records.ris",
    "bioc-xml": "records.bioc",
    "bioc-json": "records.bioc",
    **dict.fromkeys(TABLES, "tables"),
}
_REFUSALS = {
    "fhir": "is a FHIR patient record, not a document. Read it with `nutgraf history`.",
    "ccda": "is a C-CDA patient record, not a document. Read it with `nutgraf history`.",
    "bibliography": "is a BibTeX, EndNote or Web of Science file. Export it as RIS, which Nutgraf reads.",
    "empty": "is empty. Download or export it again.",
    "rtf": "is an RTF file, which Nutgraf does not read. Save it as DOCX or plain text.",
    "office": "is an office file of a kind that Nutgraf does not read, or is locked with a password. "
    "Save it as DOCX, XLSX or PDF, without a password.",
    "image": "is an image, and Nutgraf reads only text. If it shows a page, run it through OCR first.",
    "binary": "is a binary file of no format that Nutgraf reads. "
    "If it is text, name its encoding with --encoding, such as utf-16-le.",
    "zip": "is a zip archive under another name. Rename it to end in .zip.",
    "tar": "is a tar archive under another name. Rename it to end in .tar.",
}


def documents(file: File, options: ReadOptions) -> Iterator[Document | Failure]:
    """The documents in one file, with a Failure for what cannot be read.

    A source is the file's name, with "#3" after it for the third record or row of several.
    """
    items = _read(file, options)
    opening = list(islice(items, 2))
    for number, item in enumerate(chain(opening, items), 1):
        place = item.source or (str(number) if len(opening) > 1 and isinstance(item, Document) else "")
        source = f"{file.name}#{place}" if place else file.name
        if isinstance(item, Failure):
            yield Failure(source, f"{file.name} {item.message}")
        else:
            yield replace(item, source=source)


def _read(file: File, options: ReadOptions) -> Iterator[Document | Failure]:
    try:
        name = format_of(file, options.encoding)
        if name in _REFUSALS:
            raise InputError(_REFUSALS[name])
        if name == "html" and file.suffix == ".pdf":
            raise InputError("is a web page, not a PDF: perhaps a login page. Download the PDF again.")
        item = None
        for item in import_module(f"nutgraf.readers.{_READERS[name]}").read(file, options):
            yield item
        if item is None and name not in TABLES:
            raise InputError("holds no article or record. Download or export it again.")
    except InputError as error:
        yield Failure("", str(error))
