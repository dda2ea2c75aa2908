"""A saved web page: the article alone, with its headings."""

import re
import warnings
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from lxml import etree

from nutgraf.document import Document
from nutgraf.errors import InputError, LimitError
from nutgraf.readers import bibliographic
from nutgraf.readers.articles import html_blocks, manuscript
from nutgraf.readers.articles.html_blocks import Placed
from nutgraf.readers.blocks import Block, Heading, Paragraph, fold
from nutgraf.readers.decoding import decode
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.xml import Element

_FURNITURE = re.compile(
    r"(?:similar|related|recommended|more) (?:articles?|content|stories|reading|information|on this|from)\b.*"
    r"|cited by.*|citing articles|comment (?:in|on)|(?:\d+ )?comments|mesh terms|publication types|substances"
    r"|linkout.*|grants and funding|share(?: this.*)?|article metrics|about this article|figures|copyright"
    r"|rights and permissions|citation|access options|most (?:read|popular|viewed)|graphical abstract"
    r"|authors?'?s? biograph\w+|about the authors?",
    re.IGNORECASE,
)
_PROSE = 80  # characters, which a label or a byline does not reach
_LAYOUT_ROW = 500  # characters, which a row of data does not reach


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    source = _source(file.read(), options.encoding)
    root = _parse(source)
    meta = {
        (each.get("name") or each.get("property") or "").lower(): fold(each.get("content", ""))
        for each in reversed(list(root.iter("meta")))
    }
    placed = list(html_blocks.blocks(root))
    title = _title(root, meta, placed)
    placed = list(_without_furniture(placed))
    if manuscript.is_article(each.block for each in placed if _level(each.block)):
        blocks = _journal_article(placed, title)
    else:
        blocks = _story(source, placed, title)
    blocks = [block for block in blocks if block.text != title or not title]
    if not any(isinstance(block, Paragraph) for block in blocks):
        raise InputError("is a web page with no article in it. Save it again once the article is showing.")
    yield manuscript.document(blocks, title, _metadata(meta))


def _source(data: bytes, encoding: str | None) -> str:
    if re.match(rb"From:|MIME-Version:", data):
        from email import message_from_bytes

        # A browser's "single file" holds the page first, and then its images.
        pages = (part for part in message_from_bytes(data).walk() if part.get_content_type() == "text/html")
        data = next((page.get_payload(decode=True) for page in pages), b"")  # type: ignore[assignment]
    return decode(data, encoding)


def _parse(source: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root: Element | None = etree.HTML(source.encode(), parser)
    if root is None:
        raise InputError("is an empty web page. Save it again once the article is showing.")
    if any("depth" in entry.message or "HUGE" in entry.message for entry in parser.error_log):
        raise LimitError("has elements nested more than 256 deep or of over 10 MB, which is the limit.")
    return root


def _title(root: Element, meta: dict[str, str], placed: list[Placed]) -> str:
    """A page's own title often ends in the name of its site, which its headline does not."""
    declared = meta.get("og:title") or meta.get("dc.title") or fold(root.findtext(".//title") or "")
    headlines = [block.text for block, element in placed if element.tag == "h1" and not manuscript.part_of(block)]
    echoed = max((text for text in headlines if _letters(text) in _letters(declared)), key=len, default="")
    # One that stands under "Methods" or the like heads an appendix.
    front = takewhile(lambda each: not (_level(each.block) and manuscript.part_of(each.block)), placed)
    only = headlines[0] if len(headlines) == 1 and any(each.element.tag == "h1" for each in front) else ""
    scholarly = re.sub(r"</?\w+>", "", meta.get("citation_title", ""))
    return (echoed if len(echoed) >= len(scholarly) / 2 else "") or scholarly or only or declared


def _without_furniture(placed: list[Placed]) -> Iterator[Placed]:
    """Leave out a box such as "Related articles": to its next heading, or to the end of the box."""
    level, box = 0, None
    for i, each in enumerate(placed):
        if level and (not _is_within(each.element, box) or (_level(each.block) or 7) <= level):
            level = 0
        if not level and _level(each.block) and _FURNITURE.fullmatch(each.block.text):
            level, box = _level(each.block), _box(placed[i : i + 2])
        if not level:
            yield each


def _journal_article(placed: list[Placed], title: str) -> list[Block]:
    """What stands in the smallest element that holds the customary headings."""
    named = [i for i, each in enumerate(placed) if _level(each.block) and manuscript.part_of(each.block)]
    main = [i for i in named if manuscript.part_of(placed[i].block) != "back"]
    first = main[0]
    has_abstract = manuscript.part_of(placed[first].block) == "abstract"
    headline = max((i for i in range(first) if placed[i].block.text == title), default=first)
    start = first if has_abstract else headline
    # A review may have no customary heading between its abstract and its references.
    last = max(main[-1] + 1, next((i for i in named if i > main[-1]), 0))
    box = _box([placed[start], placed[min(last, len(placed) - 1)]])
    inside = [each for each in placed[start:] if _is_within(each.element, box)]
    blocks = [each.block for each in inside]
    if has_abstract:
        # Where the body opens without a heading, only the end of the abstract's box shows it.
        own = _box(placed[first : first + 2])
        end = next((i for i, each in enumerate(inside) if not _is_within(each.element, own)), None)
        if end and isinstance(blocks[end], Paragraph) and len(blocks[end].text) > 200:
            blocks.insert(end, Heading("", _level(blocks[0])))
    return blocks


def _story(source: str, placed: list[Placed], title: str) -> list[Block]:
    """trafilatura judges which paragraphs are the article. Its own text has lost the citation links."""
    with warnings.catch_warnings(action="ignore"):  # about proxies, which nothing here uses
        from trafilatura import extract

    lines = (extract(source, include_comments=False) or "").splitlines()
    # It ends a line at each <br>, where a paragraph may run on, and makes one line of a table that lays out the page.
    kept = {_opening(" ".join(lines[i : i + count])) for i in range(len(lines)) for count in (1, 3)} - {""}
    cells = _letters(" ".join(line for line in lines if line.startswith("|") and len(line) > _LAYOUT_ROW))
    placed = [each for each in _up_to_teasers(placed, title) if not _is_link(each)]
    openings = [_opening(each.block.text) for each in placed]
    found = [i for i, opening in enumerate(openings) if opening in kept or (opening and opening in cells)]
    prose = [i for i in found if len(placed[i].block.text) > _PROSE] or found
    if not prose:
        return []
    # Beside a paragraph that it kept, one that it dropped for its many links is prose too.
    parents = {placed[i].element.getparent() for i in prose if placed[i].element.tag == "p"}
    box = _box([placed[prose[0]], placed[prose[-1]]])
    between = (i for i in range(prose[0], prose[-1]) if placed[i].element.getparent() in parents)
    chosen = {*found, *(i for i in between if _is_sentence_or_heading(placed[i].block))}
    return [placed[i].block for i in sorted(chosen) if _is_within(placed[i].element, box)]


def _up_to_teasers(placed: list[Placed], title: str) -> list[Placed]:
    """Once the <article> that holds the headline and its prose is over, a heading opens something else."""
    headlines = (each.element for each in placed if each.element.tag == "h1" and each.block.text == title)
    story = next((box for headline in headlines for box in headline.iterancestors("article")), None)
    inside = [i for i, each in enumerate(placed) if _is_within(each.element, story)]
    if sum(len(placed[i].block.text) > _PROSE for i in inside) < 3:
        return placed
    return placed[: next((i for i in range(inside[-1] + 1, len(placed)) if _level(placed[i].block)), None)]


def _is_link(each: Placed) -> bool:
    """A paragraph that leads elsewhere and says next to nothing of its own, as "Read more: ..." does."""
    links = (link for link in each.element.iter("a") if link.get("href", "#")[:1] != "#")
    linked = sum(len(html_blocks.text_of(link)) for link in links) if each.element.tag in ("p", "li", "td") else 0
    return linked > 0 and len(html_blocks.text_of(each.element).strip()) - linked < 15


def _is_sentence_or_heading(block: Block) -> bool:
    return isinstance(block, Heading) or (len(block.text) > _PROSE and block.text[-1] in '.”"')


def _opening(text: str) -> str:
    """Enough to know a paragraph by, however its markup was flattened."""
    return _letters(re.sub(r"</?su[bp]>", "", text[:300]))[:40]


def _box(placed: list[Placed]) -> Element | None:
    """The smallest element that holds all of these."""
    first = placed[0].element
    around = (box for box in first.iterancestors() if all(_is_within(each.element, box) for each in placed))
    return next(around, None)


def _is_within(element: Element, box: Element | None) -> bool:
    return element is box or any(each is box for each in element.iterancestors())


def _level(block: Block) -> int:
    return block.level or 0 if isinstance(block, Heading) else 0


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text).lower()


def _metadata(meta: dict[str, str]) -> dict[str, Any]:
    dates = ("citation_publication_date", "citation_date", "dc.date", "article:published_time")
    return bibliographic.metadata(
        pmid=meta.get("citation_pmid", ""),
        doi=meta.get("citation_doi", ""),
        date=" ".join(meta.get(name, "") for name in dates),
        journal=meta.get("citation_journal_title", ""),
        keywords=map(str.strip, meta.get("citation_keywords", "").split(";")),
    )
