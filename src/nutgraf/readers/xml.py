"""XML, parsed without loading entities or touching the network."""

import re
from collections.abc import Iterator
from html import unescape
from html.entities import html5
from typing import Any, NoReturn

from lxml import etree

from nutgraf.errors import InputError, LimitError
from nutgraf.readers.decoding import decode_stream
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.limits import check_document

Element = etree._Element

# A harvester that takes UTF-8 for Latin-1 saves "–" as "â" and two control codes, and "µ" as "Âµ".
_TWICE_ENCODED_SIGN = re.compile(rb"\xc3\xa2\xc2\x80")
_TWICE_ENCODED = re.compile(rb"\xc3[\x82-\x91]\xc2[\x80-\xbf]|\xc3[\xa1\xa2\xaf](?:\xc2[\x80-\xbf]){2}")


def read(file: File, options: ReadOptions) -> NoReturn:
    """XML of no known kind. If it is broken too, that is the likelier cause."""
    for _ in elements(file, "*", encoding=options.encoding):
        pass
    raise InputError(
        "is XML of a kind that Nutgraf does not read. It reads JATS, PubMed and BioC XML. "
        "Export it as one of those, or as RIS, CSV or plain text."
    )


def elements(file: File, *names: str, encoding: str | None = None) -> Iterator[Element]:
    """Stream the elements of these names, in any namespace. Each is emptied once the caller has seen it."""
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        encoding="utf-8" if encoding else None,
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    chunks = map(str.encode, decode_stream(file.chunks(), encoding)) if encoding else file.chunks()
    held = 0
    try:
        for number, chunk in enumerate(map(_mended, chunks)):
            check_document(held := held + len(chunk))
            try:
                # Pasting leaves blank lines above the declaration.
                parser.feed(chunk if number else chunk.lstrip())
            finally:
                # The records before a fault are sound.
                for element in _finished(parser):
                    held = 0
                    yield element
        parser.close()
    except etree.XMLSyntaxError as error:
        raise _explained(error) from None
    yield from _finished(parser)


def name_of(element: Element) -> str:
    """The tag without its namespace; empty for an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def entity_text(entity: Element) -> str:
    """No DTD is loaded, but most take their names from HTML. Any other stays: "50 &mgr;g" is not 50 g."""
    written = entity.text or ""
    own = entity.getroottree().docinfo.internalDTD
    for declared in own.iterentities() if own else ():  # type: ignore[attr-defined]
        if written == f"&{declared.name};" and declared.content:
            return unescape(str(declared.content))
    return unescape(written) if written[1:] in html5 else written


def _mended(chunk: bytes) -> bytes:
    if not _TWICE_ENCODED_SIGN.search(chunk):
        return chunk
    return _TWICE_ENCODED.sub(lambda match: match[0].decode().encode("latin-1"), chunk)


def _finished(parser: Any) -> Iterator[Element]:
    for _, element in parser.read_events():
        yield element
        element.clear()
        # The emptied shells of a million records would add up.
        while (before := element.getprevious()) is not None and before.tag == element.tag:
            element.getparent().remove(before)


def _explained(error: etree.XMLSyntaxError) -> InputError:
    cause = " ".join(str(error.msg).split())
    if "depth" in cause:
        return LimitError("has XML elements nested more than 256 deep, which is the limit.")
    if "XML_PARSE_HUGE" in cause or "amplification" in cause:
        return LimitError("has over 10 MB of text in one XML element or its entities, which is the limit.")
    if "encoding" in cause.lower():
        return InputError(f"is not in the encoding that it declares ({cause}). Name the true one with --encoding.")
    return InputError(f"is not well-formed XML ({cause}). Download or export it again.")
