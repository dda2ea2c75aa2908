"""JATS articles, alone or inside `pmc-articleset` and OAI-PMH."""

from collections.abc import Iterator
from html import unescape
from typing import Any

from nutgraf.document import Document
from nutgraf.readers import inline
from nutgraf.readers.blocks import Block, Heading, assemble
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.xml import Element, elements, name_of

_NOT_PROSE = frozenset(
    """ack alt-text array attrib boxed-text caption chem-struct-wrap def-list disp-formula fig fig-group fn
    fn-group glossary graphic kwd-group label media notes object-id permissions ref-list sec-meta
    supplementary-material table table-wrap table-wrap-group tex-math annotation title""".split()
)
_HOLDS_PARAGRAPHS = frozenset({"list", "disp-quote", "statement", "p"})
_BACK_MATTER_TYPES = frozenset({"supplementary-material", "COI-statement", "data-availability", "funding"})
_MAIN_ABSTRACT_TYPES = (None, "structured", "abstract", "main")


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    for article in elements(file, "article"):
        yield from_article(article)


def from_article(article: Element) -> Document:
    body, front = article.find("{*}body"), article.find("{*}front")
    abstracts = article.findall("{*}front/{*}article-meta/{*}abstract")
    abstract = min(abstracts, key=lambda a: a.get("abstract-type") not in _MAIN_ABSTRACT_TYPES, default=None)
    return assemble(
        () if body is None else _blocks(body, 0),
        title=_text(article.find("{*}front/{*}article-meta/{*}title-group/{*}article-title")),
        abstract=() if abstract is None else _blocks(abstract, 0),
        metadata={} if front is None else _metadata(front),
    )


def _blocks(parent: Element, level: int) -> Iterator[Block]:
    for child in parent:
        name = name_of(child)
        if name == "sec":
            if child.get("sec-type") not in _BACK_MATTER_TYPES:
                yield Heading(_text(child.find("{*}title")), level + 1)
                yield from _blocks(child, level + 1)
        elif name == "p":
            yield from map(inline.paragraph, _marked(child).split("\0"))
        elif name not in _NOT_PROSE:
            yield from _blocks(child, level)


def _marked(element: Element) -> str:
    """The text with `inline`'s markers, and a NUL where a nested paragraph begins or ends."""
    pieces = [element.text or ""]
    for child in element:
        name = name_of(child)
        if not name:
            # An entity of the DTD, which is never loaded. JATS takes their names from HTML.
            entity = unescape(child.text or "")
            pieces.append("" if entity == child.text else entity)
        elif name in _NOT_PROSE or name == "break":
            pieces.append(" " if name not in ("tex-math", "annotation") else "")
        elif name == "xref" and child.get("ref-type") == "bibr":
            pieces += (inline.LINK, _marked(child), inline.END_LINK)
        elif name == "sup":
            pieces += (inline.RAISED, _marked(child), inline.END_RAISED)
        elif name in _HOLDS_PARAGRAPHS:
            pieces += ("\0", _marked(child), "\0")
        elif not (name == "xref" and child.get("ref-type") == "fn"):
            pieces.append(_marked(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _text(element: Element | None) -> str:
    return "" if element is None else inline.paragraph(_marked(element).replace("\0", " ")).text.strip()


def _metadata(front: Element) -> dict[str, Any]:
    ids = {each.get("pub-id-type"): _text(each) for each in front.iter("{*}article-id")}
    pmc = ids.get("pmcid") or ids.get("pmc")
    pmcid = pmc and "PMC" + pmc.removeprefix("PMC")
    year = _text(front.find("{*}article-meta/{*}pub-date/{*}year"))
    keywords = (
        _text(keyword)
        for group in front.iter("{*}kwd-group")
        if "abbrev" not in group.get("kwd-group-type", "").lower()
        for keyword in group.iter("{*}kwd")
    )
    found = {
        "id": pmcid or ids.get("pmid") or ids.get("doi"),
        "pmcid": pmcid,
        "pmid": ids.get("pmid"),
        "doi": ids.get("doi"),
        "year": int(year) if year.isdecimal() else None,
        "journal": _text(front.find(".//{*}journal-title")),
        "keywords": [keyword for keyword in keywords if keyword],
    }
    return {key: value for key, value in found.items() if value}
