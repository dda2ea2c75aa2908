"""All the text of a note in HTML, Word or C-CDA. The article readers leave out tables and headings."""

import re
from collections.abc import Iterator

from nutgraf.readers.inline import paragraph
from nutgraf.readers.word_runs import Runs
from nutgraf.readers.xml import Element, name_of

_LINES = frozenset("p div li dt dd br tr paragraph item caption section article pre ul ol table hr".split())
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_CELLS = frozenset(("td", "th", "tc"))
_UNSEEN = frozenset("head script style del s strike".split())


def lines_of(element: Element) -> str:
    """A paragraph or list item is a line, and so is a table's row, with its cells parted by bars."""
    lines = (line.strip() for line in "".join(_pieces(element)).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip("\0 ") for line in lines if line))


def html_text(source: str) -> str:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8")
    return lines_of(html.document_fromstring(f"<html>{source}".encode(errors="replace"), parser=parser))


def _pieces(element: Element, keeps_lines: bool = False) -> Iterator[str]:
    name = name_of(element)
    if not name or name in _UNSEEN:
        return
    if name == "tr":
        cells = [lines_of(cell) for cell in element if name_of(cell) in _CELLS]
        is_layout = any("\n" in cell for cell in cells) and len(cells) < 3
        row = "\n".join(cells) if is_layout else " | ".join(" ".join(cell.split()) for cell in cells if cell)
        is_header = len(cells) > 1 and all(name_of(cell) == "th" for cell in element)
        yield "" if is_header else f"\n{row}\n"
        return
    if name == "p" and "wordprocessingml" in str(element.tag):
        yield from _word_paragraph(element)
        return
    keeps_lines = keeps_lines or name == "pre"
    # A null holds a blank line open: before a heading, and for an empty paragraph.
    is_blank = name in _HEADINGS or (name == "p" and not any(map(str.strip, map(str, element.itertext()))))
    edge = "\n" if name in _LINES or name in _HEADINGS else ""
    yield "\n\0\n" if is_blank else edge
    yield _spaced(element.text, keeps_lines)
    for child in element:
        yield from _pieces(child, name == "pre")
        yield _spaced(child.tail, name == "pre")
    yield edge


def _word_paragraph(element: Element) -> Iterator[str]:
    """With its text boxes, which Word stores twice."""
    text = "\n".join(paragraph(line).text for line in Runs().marked(element).split("\n"))
    yield f"\n{text.strip() or chr(0)}\n"
    boxes = (lines_of(box) for box in element.iterfind(".//{*}txbxContent"))
    yield from (f"{box}\n" for box in dict.fromkeys(boxes))


def _spaced(text: str | None, keeps_lines: bool) -> str:
    return (text or "") if keeps_lines else re.sub(r"\s+", " ", text or "")
