"""RIS, as EndNote, Zotero, Scopus, Embase and Ovid export it."""

import re
from collections.abc import Iterator
from html import unescape

from nutgraf.document import Document
from nutgraf.readers import bibliographic, inline
from nutgraf.readers.blocks import assemble, fold
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.records import tagged

_TAG_LINE = re.compile(r"([A-Z][A-Z0-9])(?:  -|(?<=TY|ER|TI|T1|AB|PY|DO) -|(?<=ER)\s*$)")
_STYLE = re.compile(r"</?(?:i|b|em|strong|sub|inf)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]+|#\d{1,6}|#x[\da-fA-F]{1,5});")


def read(file: File, options: ReadOptions) -> Iterator[Document | Failure]:
    for number, fields in enumerate(tagged.records(file.lines(options.encoding), _TAG_LINE, "TY"), 1):
        if "ER" not in fields:
            yield Failure(str(number), f"is cut short in record {number}, which has no ER line. Export it again.")
            continue
        abstract = " ".join(fields.every("AB") or fields.every("N2"))
        yield assemble(
            (),
            title=_without_markup(fields.first("TI", "T1", "CT", "BT")),
            abstract=bibliographic.abstract_blocks(_without_markup(abstract)),
            metadata=_metadata(fields),
        )


def _metadata(fields: tagged.Fields) -> dict[str, object]:
    found = bibliographic.metadata(
        own_id=fields.first("ID"),
        doi=fields.first("DO"),
        date=fields.first("PY", "Y1", "DA"),
        journal=fields.first("JF", "T2", "JO", "JA"),
        # EndNote writes one tag, and a line for each keyword.
        keywords=(fold(line) for value in fields.get("KW", ()) for line in value.splitlines()),
    )
    accession = fields.first("AN")
    return {"id": accession} | found if accession else found


def _without_markup(text: str) -> str:
    """Reference managers keep a publisher's italics and superscripts as HTML tags."""
    marked = _STYLE.sub("", text).replace("<sup>", inline.RAISED).replace("</sup>", inline.END_RAISED)
    return inline.paragraph(_ENTITY.sub(lambda entity: unescape(entity[0]), marked)).text
