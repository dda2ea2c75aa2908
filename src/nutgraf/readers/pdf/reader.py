"""An article is pared down to its prose. Any other PDF, such as a letter, keeps all its text."""

from collections.abc import Iterator
from itertools import takewhile

from nutgraf.document import Document
from nutgraf.readers.blocks import assemble
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.headings import part_named
from nutgraf.readers.pdf import article, outline, whole
from nutgraf.readers.pdf.front import ABSTRACT, DOI, KEYWORDS, opening, split_front
from nutgraf.readers.pdf.furniture import without_furniture
from nutgraf.readers.pdf.lines import Line
from nutgraf.readers.pdf.order import flows
from nutgraf.readers.pdf.pages import no_text, read_pages
from nutgraf.readers.pdf.passages import Passage, passages
from nutgraf.readers.pdf.prose import is_solid, paragraphs
from nutgraf.readers.pdf.style import REFERENCES, Body, body_style
from nutgraf.readers.pdf.title import find_title
from nutgraf.readers.pdf.wording import Wording


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    pages, running = without_furniture(read_pages(file))
    if not any(pages):
        raise no_text()
    body, wording = body_style(pages), Wording(pages)
    found = [passage for page in pages for flow in flows(page) for passage in passages(flow, body)]
    title, doi = find_title(found, running, body), _doi(found, running)
    name = wording.text(title.lines) if title else ""
    is_long_prose = _is_long_prose(found, body)
    if _is_article(found, doi, is_long_prose):
        front = split_front(found, title, body, wording)
        blocks = outline.blocks(list(article.roles(front.rest, body)), body, wording)
        metadata = {key: value for key, value in (("doi", doi), ("keywords", front.keywords)) if value}
        document = assemble(blocks, title=name, abstract=front.abstract, metadata=metadata)
        if len(document.text) > sum(len(passage.text) for passage in found) / 12:
            yield document
            return
    if is_long_prose:
        roles = whole.roles([passage for passage in found if passage is not title], body)
        yield assemble(outline.blocks(list(roles), body, wording), title=name)
    else:
        # The header of a letter may be the one place that names the patient.
        rows = [[line] for line in running]
        yield assemble(map(wording.paragraph, [*paragraphs(found, body), *rows]), title=name)


def _doi(found: list[Passage], running: list[Line]) -> str | None:
    """The article's own, which a header or the first two pages give."""
    first = takewhile(lambda each: each.page < found[0].page + 2 and not REFERENCES.fullmatch(each.text), found)
    texts = [line.text for line in running] + [each.text for each in sorted(first, key=lambda p: (p.page, len(p.text) > 400))]
    return next((match[0] for text in texts if (match := DOI.search(text))), None)


def _is_long_prose(found: list[Passage], body: Body) -> bool:
    solid = sum(len(each.text) for each in found if len(each.lines) > 2 and is_solid(each, body))
    return solid > 6_000 and solid > 0.5 * sum(len(each.text) for each in found)


def _is_article(found: list[Passage], doi: str | None, is_long_prose: bool) -> bool:
    """A letter from a clinic also has its "Background", "Results" and "Summary", so those do not tell."""
    names = [each.text for each in found if len(each.text) < 50]
    parts = {part_named(name) for name in names} & {"introduction", "methods", "discussion"}
    has_references = any(REFERENCES.fullmatch(name) for name in names)
    front = [each.text for each in opening(found) if each.text[0].isupper() or len(each.text) < 20]
    has_abstract = any(text[0] in "Aa" and ABSTRACT.match(text) for text in front)
    signs = has_abstract + bool(doi) + any(KEYWORDS.match(text) for text in front)
    if is_long_prose:
        return bool(signs or has_references or len(parts) == 3)
    return signs + has_references + len(parts) >= (2 if signs else 3) and bool(signs or "methods" in parts)
