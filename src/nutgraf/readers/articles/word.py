"""Word documents (DOCX)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.readers import archives, inline
from nutgraf.readers.articles import manuscript
from nutgraf.readers.blocks import Block, Heading, Paragraph
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.word_runs import Runs, is_generated_list, is_on, value_of
from nutgraf.readers.xml import Element, elements, name_of

_BODY, _STYLES = "word/document.xml", "word/styles.xml"
_NOT_PROSE_STYLE = re.compile(r"caption|bibliograph|^toc |^author|af+iliation|source code|^date$|^subtitle")


class _Style(NamedTuple):
    name: str = ""
    level: int | None = None


class _Line(NamedTuple):
    paragraph: Paragraph
    style: _Style
    is_bold: bool
    in_table: bool = False


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    if file.head(2) != b"PK":
        raise InputError("is not a Word document, although it is named as one. Save it again as DOCX.")
    archives.check_package(file)
    entries = archives.entries(file, "zip")
    parts = {each.name: File(each.name, each.read()) for each in entries if each.name in (_BODY, _STYLES)}
    styles = _styles(parts[_STYLES]) if _STYLES in parts else {}
    for body in elements(parts[_BODY], "body"):
        yield _document(list(_lines(body, styles, Runs())))


def _styles(part: File) -> dict[str | None, _Style]:
    """By id. Names are in English whatever the language of Word, and ids are not."""
    styles: dict[str | None, _Style] = {}
    for style in elements(part, "style"):
        name = (value_of(style.find("{*}name")) or "").lower()
        numbered = re.search(r"heading ?([1-9])$", name)
        inherited = styles.get(value_of(style.find("{*}basedOn")), _Style()).level
        level = int(numbered[1]) if numbered else _outline_level(style, inherited)
        styles[value_of(style, "styleId")] = _Style(name, level)
    return styles


def _outline_level(element: Element, inherited: int | None) -> int | None:
    """Word counts from 0, and 9 is body text."""
    level = value_of(element.find("{*}pPr/{*}outlineLvl"))
    return inherited if level is None else int(level) + 1 if re.fullmatch("[0-8]", level) else None


def _lines(parent: Element, styles: dict[str | None, _Style], runs: Runs) -> Iterator[_Line]:
    for child in parent:
        name = name_of(child)
        if name == "p":
            style = styles.get(value_of(child.find("{*}pPr/{*}pStyle")), _Style())
            style = style._replace(level=_outline_level(child, style.level))
            marked = runs.marked(child)
            is_bold = len(marked) <= manuscript.LONGEST_HEADING and _is_bold(child)
            if style.level or style.name == "title":
                marked = marked.replace("\n", " ")
            if not _NOT_PROSE_STYLE.search(style.name):
                yield from (_Line(each, style, is_bold) for each in inline.paragraphs(marked))
        elif name == "tr":
            yield from _row(list(_lines(child, styles, runs)))
        elif name and name != "del" and not is_generated_list(child):
            yield from _lines(child, styles, runs)


def _row(cells: list[_Line]) -> Iterator[_Line]:
    """Short cells are one statement, such as a drug and its dose. Long ones are prose laid out in a table."""
    texts = [cell.paragraph.text for cell in cells]
    if texts and max(map(len, texts)) <= manuscript.LONGEST_HEADING and not any(c.in_table for c in cells):
        cells = [_Line(Paragraph(" | ".join(texts)), _Style(), False)]
    return (cell._replace(in_table=True) for cell in cells)


def _is_bold(paragraph: Element) -> bool:
    runs = [run for run in paragraph.iterfind("{*}r") if (run.findtext("{*}t") or "").strip()]
    return bool(runs) and all(is_on(run.find("{*}rPr/{*}b")) for run in runs)


def _document(lines: list[_Line]) -> Document:
    is_article = manuscript.is_article(line.paragraph for line in lines if not line.in_table)
    tabled = sum(len(line.paragraph.text) for line in lines if line.in_table)
    # A form or a discharge letter may be laid out as a table.
    is_form = not is_article and tabled > sum(len(line.paragraph.text) for line in lines) / 2
    if not is_form:
        lines = [line for line in lines if not line.in_table]
    title = next((line for line in lines[:5] if line.style.name == "title"), None)
    is_styled = any(line.style.level for line in lines)
    blocks = (_block(line, is_article, is_styled) for line in lines if line is not title)
    return manuscript.document(blocks, title.paragraph.text if title else "")


def _block(line: _Line, is_article: bool, is_styled: bool) -> Block:
    text = line.paragraph.text
    if line.style.level and len(text) <= 2 * manuscript.LONGEST_HEADING:
        return Heading(text, line.style.level)
    # Many authors make a heading by typing it in bold.
    if is_article and manuscript.part_of(line.paragraph):
        return Heading(text, 1 if is_styled else None)
    if is_article and line.is_bold and text[-1] not in ".,;":
        return Heading(text, 6 if is_styled else None)
    return line.paragraph
