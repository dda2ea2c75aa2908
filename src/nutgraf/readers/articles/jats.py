"""JATS articles, alone or inside `pmc-articleset` and OAI-PMH."""

from collections.abc import Iterator
from typing import Any

from nutgraf.document import Document
from nutgraf.readers import bibliographic, inline
from nutgraf.readers.blocks import Block, Heading, assemble, fold
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.xml import Element, elements, entity_text, name_of

_NOT_PROSE = frozenset(
    """ack alt-text array attrib boxed-text caption chem-struct-wrap def-list disp-formula fig fig-group fn
    fn-group glossary graphic kwd-group label media notes object-id permissions ref-list sec-meta
    supplementary-material table table-wrap table-wrap-group tex-math annotation title""".split()
)
_HOLDS_PARAGRAPHS = frozenset({"list", "disp-quote", "statement", "p"})
_BACK_MATTER_TYPES = frozenset({"supplementary-material", "COI-statement", "data-availability", "funding"})
_MAIN_ABSTRACT_TYPES = (None, "structured", "abstract", "main")


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    for article in elements(file, "article", encoding=options.encoding):
        yield from_article(article)


def from_article(article: Element) -> Document:
    body, front = article.find("{*}body"), article.find("{*}front")
    abstracts = article.findall("{*}front/{*}article-meta/{*}abstract")
    abstract = min(abstracts, key=lambda a: a.get("abstract-type") not in _MAIN_ABSTRACT_TYPES, default=None)
    return assemble(
        () if body is None else _blocks(body, 0),
        title=text_of(article.find("{*}front/{*}article-meta/{*}title-group/{*}article-title")),
        abstract=() if abstract is None else _blocks(abstract, 0),
        metadata={} if front is None else _metadata(front),
    )


def _blocks(parent: Element, level: int) -> Iterator[Block]:
    for child in parent:
        name = name_of(child)
        if name == "sec":
            if child.get("sec-type") not in _BACK_MATTER_TYPES:
                yield Heading(text_of(child.find("{*}title")), level + 1)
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
            pieces.append(entity_text(child))
        elif name in _NOT_PROSE or name == "break":
            pieces.append(" " if name not in ("tex-math", "annotation") else "")
        elif name == "xref" and child.get("ref-type") == "bibr":
            pieces += (inline.LINK, _marked(child), inline.END_LINK)
        elif name == "sup":
            pieces += (inline.RAISED, _marked(child), inline.END_RAISED)
        elif name in inline.FORMULA_PARTS and len(child) == 2:
            pieces.append(inline.formula(name, _marked(child[0]), _marked(child[1])))
        elif name in _HOLDS_PARAGRAPHS:
            pieces += ("\0", _marked(child), "\0")
        elif not (name == "xref" and child.get("ref-type") == "fn"):
            pieces.append(_marked(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def text_of(element: Element | None) -> str:
    """An element as one line of text. PubMed's inline markup is that of JATS."""
    if element is None:
        return ""
    if not len(element):
        return fold(element.text or "")
    return inline.paragraph(_marked(element).replace("\0", " ")).text.strip()


def _metadata(front: Element) -> dict[str, Any]:
    ids = {each.get("pub-id-type"): text_of(each) for each in front.iter("{*}article-id")}
    keywords = (
        text_of(keyword)
        for group in front.iter("{*}kwd-group")
        if "abbrev" not in group.get("kwd-group-type", "").lower()
        for keyword in group.iter("{*}kwd")
    )
    pmc = ids.get("pmcid") or ids.get("pmc", "")
    return bibliographic.metadata(
        own_id=pmc and "PMC" + pmc.removeprefix("PMC"),
        pmcid=pmc,
        pmid=ids.get("pmid", ""),
        doi=ids.get("doi", ""),
        date=text_of(front.find("{*}article-meta/{*}pub-date/{*}year")),
        journal=text_of(front.find(".//{*}journal-title")),
        keywords=keywords,
    )
