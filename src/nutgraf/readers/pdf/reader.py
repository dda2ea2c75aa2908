"""An article is pared down to its prose. Any other PDF, such as a letter, keeps all its text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, takewhile

from nutgraf.document import Document
from nutgraf.readers.blocks import assemble
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.pdf import article, outline, whole
from nutgraf.readers.pdf.front import split_front
from nutgraf.readers.pdf.furniture import without_furniture
from nutgraf.readers.pdf.kind import kind_of
from nutgraf.readers.pdf.lines import Line
from nutgraf.readers.pdf.order import flows
from nutgraf.readers.pdf.overlays import without_cookie_notices, without_fixed
from nutgraf.readers.pdf.pages import no_text, pages_and_scans
from nutgraf.readers.pdf.passages import Passage, passages
from nutgraf.readers.pdf.prose import paragraphs
from nutgraf.readers.pdf.style import body_style, names_references, unify_fonts
from nutgraf.readers.pdf.title import find_title
from nutgraf.readers.pdf.wording import Wording

_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\W_]")
# With less of its text left as prose, a file was not an article after all.
_LEAST_PROSE = 1 / 12


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    pages, scanned = pages_and_scans(file)
    pages, running = without_furniture(pages)
    if not any(pages):
        raise no_text()
    document = _document(pages, running)
    yield replace(document, metadata={**document.metadata, "scanned_pages": scanned}) if scanned else document


def _document(pages: list[list[Line]], running: list[Line]) -> Document:
    body, wording = body_style(pages), Wording(pages)
    unify_fonts(pages, body)
    found = [passage for page in pages for flow in flows(page) for passage in passages(flow, body)]
    found = without_cookie_notices(found) or found
    head, doi = find_title(found, running, body), _doi(found, running)
    title = wording.text(head.lines) if head else ""
    kind = kind_of(found, body, bool(doi))
    if kind != "note":
        found = without_fixed(found) or found
        head = head if head in found else None
    if kind == "article":
        front = split_front(found, head, body, wording)
        blocks = outline.blocks(list(article.roles(front.rest, body)), body, wording)
        metadata = {key: value for key, value in (("doi", doi), ("keywords", front.keywords)) if value}
        document = assemble(blocks, title=title, abstract=front.abstract, metadata=metadata)
        if len(document.text) > _LEAST_PROSE * sum(len(passage.text) for passage in found):
            return document
    if kind == "prose":
        roles = whole.roles([passage for passage in found if passage is not head], body)
        return assemble(outline.blocks(list(roles), body, wording), title=title)
    # The header of a letter may be the one place that names the patient.
    headers = ([line] for line in running)
    return assemble(map(wording.paragraph, chain(paragraphs(found, body), headers)), title=title)


def _doi(found: list[Passage], running: list[Line]) -> str | None:
    """The article's own, which a header or the first two pages give."""
    first = takewhile(lambda each: each.page < found[0].page + 2 and not names_references(each.text), found)
    ranked = sorted(first, key=lambda each: (each.page, len(each.text) > 400))
    texts = [line.text for line in running] + [each.text for each in ranked]
    return next((match[0] for text in texts if (match := _DOI.search(text))), None)
