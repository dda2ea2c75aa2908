"""The headings and paragraphs of an HTML page, without its navigation, figures, tables and references."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nutgraf.readers import inline
from nutgraf.readers.blocks import Block, Heading
from nutgraf.readers.xml import Element

_NOT_PROSE = frozenset(
    """head script style noscript template nav aside footer figure figcaption caption select textarea svg
    iframe dialog video audio pre annotation annotation-xml""".split()
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    """html body main article section header hgroup div p ul ol li dl dt dd blockquote form fieldset center
    address details summary hr table tbody thead tr td th""".split()
).union(_HEADINGS)
_UNSEEN = r"sr-only|visually-?hidden|editsection|tooltip-?(?:text|content)"
_NOT_PROSE_CLASS = re.compile(
    r"(?:^|[\s_-])(?:figs?|figure|figuredesc|caption|table-?wrap|tw|references?|ref-?list|bibliography"
    r"|footnotes?|fn-group|kwd-group|keywords|affiliations?|article-?info|tooltip|popover|navigation"
    rf"|disp-formula|advert|advertisement|newsletter|pull-?quote|{_UNSEEN})(?:$|[\s_-])"
)
_EXHIBIT_ANCHOR = re.compile(r"(?:^|[\W_])(?:fig|tab|tbl|sec|eq|app|supp|box|[ftse]\d|[gts]\d{3}|fn)", re.IGNORECASE)
_EXHIBIT_NAME = re.compile(r"\W*(?:Fig|Tab|Eq|Sup|Add|App)[a-z]*\.?\s")
_HIDDEN = re.compile(r"display:\s*none")


class Placed(NamedTuple):
    block: Block
    element: Element


def blocks(root: Element) -> Iterator[Placed]:
    return _Page(root).blocks(root)


class _Page:
    def __init__(self, root: Element) -> None:
        # Whatever holds most of the page's paragraphs is its layout, however it is named or tagged.
        lengths = [(each, len(text_of(each))) for each in root.iter("p")]
        held: dict[Element, int] = {}
        for paragraph, length in lengths:
            for ancestor in paragraph.iterancestors():
                held[ancestor] = held.get(ancestor, 0) + length
        total = sum(length for _, length in lengths)
        self._layout = {element for element, length in held.items() if length > total * 0.6}

    def blocks(self, parent: Element) -> Iterator[Placed]:
        run = [_spaced(parent.text)]
        for child in parent:
            if self._is_left_out(child):
                run.append("\n\n" if child.tag in _BLOCKS and parent.tag != "p" else "")
            elif child.tag in _BLOCKS or next(child.iterdescendants(*_BLOCKS), None) is not None:
                if parent.tag == "p" and child.tag not in _BLOCKS:
                    run.append(self._marked(child))
                else:
                    yield from self._paragraphs(run, parent)
                    yield from self._block(child)
                    run = []
            else:
                run.append(self._marked(child))
            run.append(_spaced(child.tail))
        yield from self._paragraphs(run, parent)

    def _block(self, element: Element) -> Iterator[Placed]:
        if element.tag not in _HEADINGS:
            yield from self.blocks(element)
        elif text := inline.paragraph(self._inner(element)).text.strip(" ¶#"):
            yield Placed(Heading(text, int(element.tag[1])), element)

    def _paragraphs(self, run: list[str], parent: Element) -> Iterator[Placed]:
        if (marked := "".join(run)).strip():
            yield from (Placed(paragraph, parent) for paragraph in inline.paragraphs(marked))

    def _marked(self, element: Element) -> str:
        if element.tag == "br":
            return "\n"
        if element.tag in inline.FORMULA_PARTS and len(element) == 2:
            return inline.formula(element.tag, self._inner(element[0]), self._inner(element[1]))
        text = self._inner(element)
        if element.tag == "sup":
            return inline.wrapped(text, inline.RAISED, inline.END_RAISED)
        if _is_citation(element) and inline.LINK not in text:
            return inline.wrapped(text, inline.LINK, inline.END_LINK)
        return text

    def _inner(self, element: Element) -> str:
        pieces = [_spaced(element.text)]
        for child in element:
            pieces += ("" if self._is_left_out(child) else self._marked(child), _spaced(child.tail))
        return "".join(pieces)

    def _is_left_out(self, element: Element) -> bool:
        if not isinstance(element.tag, str) or element.tag in ("script", "style", "del", "s"):
            return True
        if element in self._layout or element.tag == "body":
            return False
        if element.tag in _NOT_PROSE or (element.tag == "table" and _is_data(element)):
            return True
        if element.tag == "button":
            return not re.fullmatch(r"[\d\s,–\[\]-]+|.*\d{4}\w?", text_of(element))
        if element.tag in ("a", "sup", *_HEADINGS):
            return False
        # An id is often made from a heading, as in "reference-ranges", so only a bare one counts.
        own = element.get("id", "")
        names = " ".join((element.get("class", ""), element.get("role", ""), own * own.isalpha())).lower()
        if element.tag not in _BLOCKS:
            # A sentence may hold <span class="figure-link">, but not what is shown only on hovering.
            hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
            return bool(hidden or re.search(_UNSEEN, names))
        return bool(_NOT_PROSE_CLASS.search(names))


def _is_data(table: Element) -> bool:
    """Old pages lay their prose out in a table, with long cells and no header."""
    return table.find(".//th") is not None or all(len(text_of(cell)) < 500 for cell in table.iter("td"))


def _is_citation(element: Element) -> bool:
    if element.tag == "button":
        return True
    _, is_anchored, target = element.get("href", "").partition("#")
    named = " ".join(element.get(key, "") for key in ("class", "role", "ref-type"))
    is_link = element.tag == "a" and (is_anchored or "bibr" in named or "biblioref" in named)
    is_exhibit = _EXHIBIT_ANCHOR.search(target) or _EXHIBIT_NAME.match(text_of(element))
    return bool(is_link and not is_exhibit and re.search(r"\d", text_of(element)))


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def _spaced(text: str | None) -> str:
    """A line end in the source is only a space."""
    return text.replace("\n", " ").replace("\r", " ") if text else ""
