"""The text of Word paragraphs as it shows: changes accepted, fields resolved, hidden text left out."""

import re
from dataclasses import dataclass

from nutgraf.readers import inline
from nutgraf.readers.xml import Element, name_of

_UNSEEN = frozenset("pPr rPr sdtPr del moveFrom drawing pict object AlternateContent oMathPara".split())
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CITES = re.compile(r"ZOTERO_ITEM|CSL_CITATION|EN\.CITE|CITATION|CitaviPlaceholder|RW\.CITE|^(?:ref-|_ENREF)")
_LISTS = re.compile(r"ZOTERO_BIBL|BIBLIOGRAPHY|EN\.REFLIST|CitaviBibliography|^\s*(?:TOC|INDEX)\b")
# In the Symbol font "m" is drawn as "μ". Read as a letter, it would turn micrograms into milligrams.
_SYMBOL_FONT = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-£³´¸¹»®¬¯\xad¥¢×",
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−≤≥×÷≠≈→←↓↑∞′·",
)
# Word also stores that font's characters in the private use area.
_PRIVATE_SYMBOLS = {0xF000 + code: chr(code).translate(_SYMBOL_FONT) for code in range(0x20, 0x100)}


def value_of(element: Element | None, attribute: str = "val") -> str | None:
    """An attribute in any namespace. None if the element is absent, and empty if the attribute is."""
    if element is None:
        return None
    return next((str(value) for name, value in element.items() if str(name).endswith("}" + attribute)), "")


def is_on(element: Element | None) -> bool:
    return value_of(element) not in (None, "0", "false", "off")


@dataclass
class _Field:
    code: str = ""
    is_showing: bool = False


class Runs:
    """Reads one document's paragraphs in order, because a field such as a bibliography can span many."""

    def __init__(self) -> None:
        self._fields: list[_Field] = []

    def marked(self, parent: Element) -> str:
        """The text with `inline`'s markers."""
        pieces = []
        for child in parent:
            name = name_of(child)
            if name == "r":
                pieces.append(self._run(child))
            elif name in inline.FORMULA_PARTS and len(child) >= 2:
                pieces.append(inline.formula(name, self.marked(child[-2]), self.marked(child[-1])))
            elif name == "d":
                opening, closing = (value_of(child.find(f"*/{{*}}{end}")) for end in ("begChr", "endChr"))
                pieces += ("(" if opening is None else opening, self.marked(child))
                pieces.append(")" if closing is None else closing)
            elif name and name not in _UNSEEN:
                text = self.marked(child)
                pieces.append(_cited(text) if _CITES.search(_code_of(child)) else text)
        return "".join(pieces).replace(inline.END_LINK + inline.LINK, "")

    def _run(self, run: Element) -> str:
        looks = {name_of(each): each for each in run.iterfind("{*}rPr/*")}
        text = "".join(map(self._piece, run))
        if not text or is_on(looks.get("vanish")) or is_on(looks.get("strike")):
            return ""
        if value_of(looks.get("rFonts"), "ascii") == "Symbol":
            text = text.translate(_SYMBOL_FONT)
        if not text.isascii():
            text = text.translate(_PRIVATE_SYMBOLS)
        if value_of(looks.get("vertAlign")) == "superscript":
            text = inline.wrapped(text, inline.RAISED, inline.END_RAISED)
        if not all(field.is_showing and not _LISTS.search(field.code, 0, 80) for field in self._fields):
            return ""
        return _cited(text) if any(_CITES.search(field.code, 0, 80) for field in self._fields) else text

    def _piece(self, element: Element) -> str:
        name = name_of(element)
        if name == "t":
            return element.text or ""
        if name == "sym" and re.fullmatch("[0-9A-Fa-f]{4}", code := value_of(element, "char") or ""):
            return chr(0xF000 | int(code, 16) & 0xFF) if value_of(element, "font") == "Symbol" else " "
        if name == "instrText" and self._fields:
            self._fields[-1].code += (element.text or "")[:80]
        elif name == "fldChar":
            self._step(value_of(element, "fldCharType"))
        return _CHARACTERS.get(name, "")

    def _step(self, step: str | None) -> None:
        if step == "begin":
            self._fields.append(_Field())
        elif self._fields and step == "separate":
            self._fields[-1].is_showing = True
        elif self._fields:
            self._fields.pop()


def is_generated_list(element: Element) -> bool:
    """Whether a content control holds a bibliography or a table of contents."""
    gallery = value_of(element.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery"))
    return gallery in ("Table of Contents", "Bibliographies") or bool(_LISTS.search(_code_of(element)))


def _code_of(element: Element) -> str:
    """What a link, a simple field or a content control stands for."""
    tag = value_of(element.find("{*}sdtPr/{*}tag"))
    return tag or value_of(element, "anchor") or value_of(element, "instr") or ""


def _cited(text: str) -> str:
    unlinked = text.replace(inline.LINK, "").replace(inline.END_LINK, "")
    return inline.LINK + unlinked + inline.END_LINK if unlinked else ""
