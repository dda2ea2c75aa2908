"""XML, parsed without loading entities or touching the network."""

from collections.abc import Iterator

from lxml import etree

from nutgraf.errors import InputError
from nutgraf.readers.file import File

Element = etree._Element


def elements(file: File, *names: str) -> Iterator[Element]:
    """Stream the elements of these names, in any namespace. Each is emptied once the caller has seen it."""
    with file.open() as stream:
        events = etree.iterparse(
            stream,
            tag=[f"{{*}}{name}" for name in names],
            resolve_entities=False,
            no_network=True,
            load_dtd=False,
            remove_comments=True,
            remove_pis=True,
        )
        try:
            for _, element in events:
                yield element
                element.clear()
        except etree.XMLSyntaxError as error:
            raise InputError(f"is not well-formed XML ({error.msg}). Download or export it again.") from None


def name_of(element: Element) -> str:
    """The tag without its namespace; empty for an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
