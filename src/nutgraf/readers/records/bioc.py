"""BioC in XML and JSON, as PubMed Central, PubTator, Auto-CORPus and annotated corpora write it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.readers import bibliographic, json_values
from nutgraf.readers.articles import manuscript
from nutgraf.readers.articles.jats import text_of
from nutgraf.readers.blocks import Block, Heading, Paragraph, assemble, fold
from nutgraf.readers.detection import format_of
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.xml import Element, elements

Infons = dict[str, str]

_NOT_PROSE_SECTIONS = frozenset("FIG TABLE REF ACK_FUND AUTH_CONT COMP_INT ABBR SUPPL KEYWORD REVIEW_INFO".split())
_NOT_PROSE_TYPES = re.compile("fig|table|caption|footnote|^ref|^notes")


class _Passage(NamedTuple):
    infons: Infons
    text: str


def read(file: File, options: ReadOptions) -> Iterator[Document | Failure]:
    if format_of(file, options.encoding) == "bioc-xml":
        yield from map(_from_xml, elements(file, "document", encoding=options.encoding))
        return
    for item in json_values.values(file, options):
        try:
            yield from [item] if isinstance(item, Failure) else _from_json(item[1], {})
        except (AttributeError, TypeError):
            raise InputError("has a BioC document that is not laid out as BioC. Export it again.") from None


def _from_xml(document: Element) -> Document:
    def infons(parent: Element) -> Infons:
        return {each.get("key", ""): text_of(each) for each in parent.iterfind("{*}infon")}

    def text(passage: Element) -> str:
        parts = passage.findall("{*}text") + passage.findall("{*}sentence/{*}text")
        return " ".join("".join(map(str, part.itertext())) for part in parts)

    passages = [_Passage(infons(each), text(each)) for each in document.iterfind("{*}passage")]
    return _document(text_of(document.find("{*}id")), infons(document), passages)


def _from_json(value: Any, inherited: Infons) -> Iterator[Document]:
    def infons(parent: Any) -> Infons:
        return {key: str(each) for key, each in (parent.get("infons") or {}).items() if each is not None}

    def text(passage: Any) -> str:
        return str(passage.get("text") or " ".join(map(text, passage.get("sentences") or ())))

    if "passages" in value:
        passages = [_Passage(infons(each), text(each)) for each in value["passages"]]
        yield _document(str(value.get("id") or ""), inherited | infons(value), passages)
        return
    members = value.get("documents") or value.get("PubTator3") or []
    for member in members:
        # A collection of one article may hold that article's DOI and year.
        yield from _from_json(member, infons(value) if len(members) == 1 else {})


def _document(name: str, infons: Infons, passages: list[_Passage]) -> Document:
    title = ""
    abstract: list[Block] = []
    body: list[Block] = []
    path: list[str] = []
    for passage in passages:
        kind = (passage.infons.get("type") or passage.infons.get("section_title_1") or "").lower()
        section = passage.infons.get("section_type", "")
        if kind in ("title", "front", "document title") and not (title or body or abstract):
            title, infons = fold(passage.text), passage.infons | infons
        elif section in _NOT_PROSE_SECTIONS or _NOT_PROSE_TYPES.search(_type_of(passage)):
            continue
        elif kind.startswith("abstract") or section == "ABSTRACT":
            for block in _blocks(passage, kind):
                if isinstance(block, Paragraph):
                    abstract += bibliographic.abstract_blocks(block.text)
                elif block.text.lower() != "abstract":
                    abstract.append(Heading(block.text, 1))
        else:
            before, path = path, _path(passage)
            body += [Heading(text, i) for i, text in enumerate(path, 1) if path[:i] != before[:i]]
            body += _blocks(passage, kind)
    return assemble(manuscript.without_captions(body), title=title, abstract=abstract, metadata=_metadata(name, infons))


def _type_of(passage: _Passage) -> str:
    return (passage.infons.get("type") or passage.infons.get("iao_name_1", "")).lower()


def _path(passage: _Passage) -> list[str]:
    """Auto-CORPus names on each paragraph the headings that it stands under."""
    return [fold(title) for level in range(1, 7) if (title := passage.infons.get(f"section_title_{level}"))]


def _blocks(passage: _Passage, kind: str) -> Iterator[Block]:
    if match := re.fullmatch(r"(?:abstract_)?title(?:_(\d))?", kind):
        yield Heading(fold(passage.text), int(match[1] or 1))
        return
    # A passage may be a whole section, with its headings as lines of their own.
    parts = list(filter(None, map(fold, re.split(r"\n[ \t\r]*\n", passage.text))))
    for i, part in enumerate(parts):
        is_heading = i + 1 < len(parts) and len(part) <= manuscript.LONGEST_HEADING and part[-1] not in ".,;:!"
        yield Heading(part, 2 if i else 1) if is_heading else Paragraph(part)


def _metadata(name: str, infons: Infons) -> dict[str, Any]:
    return bibliographic.metadata(
        own_id="" if name == "unknown" else name,
        pmid=infons.get("article-id_pmid") or infons.get("pmid", ""),
        pmcid=infons.get("article-id_pmc") or infons.get("pmcid", ""),
        doi=infons.get("article-id_doi") or infons.get("doi", ""),
        date=infons.get("year", ""),
        journal=infons.get("journal", ""),
    )
