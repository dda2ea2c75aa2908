"""Markdown: its headings and prose, without markup, code, tables or images."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nutgraf.document import Document
from nutgraf.errors import LimitError
from nutgraf.readers import inline
from nutgraf.readers.articles import manuscript
from nutgraf.readers.blocks import Block, Heading
from nutgraf.readers.file import File, ReadOptions

_DEEPEST = 100
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w-]+:)(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_TITLE = re.compile(r"""^title:[ \t]*["']?(.+?)["']?[ \t]*$""", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]:.*$|\[\^[^\]\n]{1,40}\]", re.MULTILINE)
_PANDOC_CITATION = re.compile(r"\[-?@[^\[\]]+\]")
# Read as emphasis, "2*3*4 cm" would become "234 cm".
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_TAGS = {"<sup>": inline.RAISED, "</sup>": inline.END_RAISED, "<br>": "\n", "<br/>": "\n", "<br />": "\n"}
_HTML = re.compile(r"<(?:!--|/?(?:a|b|i|u|p|em|strong|span|sub|img|div|font|small|mark|kbd|code)\b)", re.I)


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    text = re.sub(r"\r\n?", "\n", file.text(options.encoding))
    front = _FRONT_MATTER.match(text)
    declared = front and _TITLE.search(front[1])
    title = declared[1] if declared else ""
    text = _FOOTNOTE.sub("", text[front.end() if front else 0 :])
    blocks = [block for block in _blocks(_TIMES.sub("&ast;", text)) if block.text]
    if not title and len(blocks) > 1 and blocks[0] == Heading(blocks[0].text, 1) and not manuscript.part_of(blocks[0]):
        title = blocks.pop(0).text
    yield manuscript.document(blocks, title)


def _blocks(text: str) -> Iterator[Block]:
    tokens = MarkdownIt("commonmark", {"maxNesting": _DEEPEST + 2}).enable(["table", "strikethrough"]).parse(text)
    if any(token.level > _DEEPEST for token in tokens):
        raise LimitError(f"has lists or quotations nested over {_DEEPEST} deep, which is the limit.")
    for opening, token in pairwise(tokens):
        if opening.type == "heading_open":
            yield Heading(inline.paragraph(_marked(token)).text, int(opening.tag[1]))
        elif opening.type == "paragraph_open":
            marked = _PANDOC_CITATION.sub(rf"{inline.LINK}\g<0>{inline.END_LINK}", _marked(token))
            yield from inline.paragraphs(marked)


def _marked(token: Token) -> str:
    pieces = []
    struck = False
    for child in token.children or ():
        if child.type in ("s_open", "s_close"):
            struck = child.type == "s_open"
        elif struck:
            continue
        elif child.type in ("text", "code_inline"):
            pieces.append(child.content)
        elif child.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif child.type == "html_inline" and not _HTML.match(child.content):
            pieces.append(_TAGS.get(child.content.lower(), child.content))
    return "".join(pieces)
