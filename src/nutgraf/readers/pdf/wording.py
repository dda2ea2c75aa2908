"""The text of a run of lines: words rejoined, ligatures and accents resolved, citation marks told apart."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter
from unicodedata import normalize

from nutgraf.readers import inline
from nutgraf.readers.blocks import Paragraph
from nutgraf.readers.inline import END_LINK, END_RAISED, LINK, RAISED
from nutgraf.readers.pdf.glyphs import HYPHEN
from nutgraf.readers.pdf.lines import Line

# PDFium does not mark the hyphen that ends a page.
_BREAK = re.compile(rf"[{HYPHEN}\xad‐-]\n(?<=\S.\n)")
_LETTERS = re.compile(r"[^\W\d_]*")
_TIGHT_BREAK = re.compile(r"\n(?<=\S[–—/]\n)(?!and |or |to )|\n(?<=[\u3000-\u9fff，]\n)")
_ODD = re.compile("[\xad\xa8\xb4\u02c6-\u02dd\u0300-\u036f\ufb00-\ufb06\ud800-\uf8ff\ufffd\ufffe\u200b]")
_DEGREE = re.compile(r"\ufffd(?=C\b)")
_BULLET = re.compile(r"^[\ufffd\ue000-\uf8ff](?= [^\W\d])")
_LOOSE_ACCENT = re.compile("[\xa8\xb4\u02c7\u02d8\u02dc][aceginorsuyzAEOUıCSZ]")
_ACCENTS = dict(zip("\xa8\xb4\u02c7\u02d8\u02dc", "\u0308\u0301\u030c\u0306\u0303", strict=True))
_REPLACEMENTS = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)} | {
    0xAD: "",
    0x200B: "",
    0xFFFE: "-",
    # The Symbol font, as word processors map it into the private use area.
    **{0xF000 + ord(a): b for a, b in zip("abgdDkmcsl\xb1\xb4\xa3\xb3\xb0\xb7\xa7", "αβγδΔκμχσλ±×≤≥°•▪", strict=True)},
}
_SUPERSCRIPT = re.compile(
    rf"{RAISED}[\[(]?\d{{1,3}}(?:[,–−\- {RAISED}{END_RAISED}]+\d{{1,3}})*[\])]?{END_RAISED}(?![^\W\d_]|\+)"
)
# After a unit, a symbol or a number, a raised number is a power.
_TAKES_CITATION = re.compile(r"(?:[.,;:”’\"%\]]|\D\)|[^\W\d_]{3}[a-z]|[A-Z]{3}|\bal|\b(?:19|20)\d\d\)?) ?$")
_COMPOUND = re.compile(
    r"(?:well|self|cross|half|high|low|long|short|middle|follow|two|three|four|five|six)-(?:up|\w{4,})"
    r"|\w{3,}-(?:based|induced|related|dependent|specific|associated|mediated|derived|treated|controlled|like|free)"
)
_PUNCTUATION = ".,;:()[]“”\"'’?!"
# A font with no letters on record for its "Th" ligature gives "*e" for "The".
_LOST_TH = re.compile(r"(?<!\S)([^\w\s\"'“‘-]|\d)(?=(?:e|is|ese|ere(?:fore)?|us|ey|eir|ose|en|at|ree|ough)\b[ ,])")


class Wording:
    """Knows the words of one document, which tell a hyphen of the writer's from one of the typesetter's."""

    def __init__(self, pages: list[list[Line]]) -> None:
        self._text = "\n".join([line.text for page in pages for line in page])
        lacks_th = self._text.count("The ") < self._text.count(" the ") // 50
        lost = Counter(_LOST_TH.findall(self._text) if lacks_th else ())
        self._th = next((mark for mark, count in lost.most_common(1) if count > 5), None)

    def paragraph(self, lines: Sequence[Line]) -> Paragraph:
        texts = [(page, "\n".join([line.text for line in on])) for page, on in groupby(lines, attrgetter("page"))]
        whole = self._paragraph("\n".join([text for _, text in texts]))
        pages, offset = [(0, texts[0][0])], 0
        for (_, text), (page, _) in pairwise(texts):
            # A word that is broken over two pages stands on the first.
            offset = whole.text.find(" ", offset + len(self._paragraph(text).text) - 2) + 1 or len(whole.text)
            pages.append((offset, page))
        return whole._replace(pages=tuple(pages))

    def text(self, lines: Sequence[Line]) -> str:
        return self._paragraph("\n".join([line.text for line in lines])).text

    def _paragraph(self, text: str) -> Paragraph:
        text = _TIGHT_BREAK.sub("", _BREAK.sub(self._hyphen, text))
        if self._th:
            text = _LOST_TH.sub(lambda match: "Th" if match[1] == self._th or match[1] not in "([" else match[1], text)
        if not text.isascii() and _ODD.search(text):
            text = _BULLET.sub("•", _DEGREE.sub("°", text))
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_REPLACEMENTS)
            text = _LOOSE_ACCENT.sub(lambda match: match[0][1] + _ACCENTS[match[0][0]], text)
            text = normalize("NFC", re.sub("ı(?=[\u0300-\u036f])", "i", text))
        return inline.paragraph(_SUPERSCRIPT.sub(_citation, text) if RAISED in text else text)

    def _hyphen(self, match: re.Match[str]) -> str:
        text = match.string
        before = text[max(match.start() - 30, 0) : match.start()]
        left = _letters(before[::-1])[::-1]
        right = _letters(text[match.end() : match.end() + 30])
        in_compound = before.endswith("-" + left) or text.startswith("-", match.end() + len(right))
        if right in ("and", "or") and left.lower() + right not in self._words:
            return "- "
        return "" if self._is_one_word(left, right, in_compound) else "-"

    def _is_one_word(self, left: str, right: str, in_compound: bool) -> bool:
        if len(left) < 2 or len(right) < 2:
            return False
        words, a, b = self._words, left.lower(), right.lower()
        if f"{a}-{b}" in words or a + b in words:
            return a + b in words
        if left[-1].isupper() != right[0].isupper():
            return False
        is_word = (len(a) > 2 and (a in words or a + "-" in self._prefixes), len(b) > 3 and b in words)
        if _COMPOUND.fullmatch(f"{a}-{b}") or (in_compound and b in words) or all(is_word):
            return False
        return not (in_compound or any(is_word)) if self._breaks_words is None else self._breaks_words

    @cached_property
    def _words(self) -> set[str]:
        """Without the halves of broken words."""
        text = self._text.lower().replace(HYPHEN + "\n", HYPHEN)
        return {word.strip(_PUNCTUATION) for word in set(text.split())}

    @cached_property
    def _prefixes(self) -> set[str]:
        return {word[: word.index("-") + 1] for word in self._words if "-" in word}

    @cached_property
    def _breaks_words(self) -> bool | None:
        """A word processor breaks lines only at the hyphens that were typed. None if nothing shows."""
        broken = [word.split(HYPHEN, 1) for word in self._words if HYPHEN in word]
        joined = sum(a + b in self._words for a, b in broken)
        typed = sum(f"{a}-{b}" in self._words for a, b in broken)
        return None if joined == typed and len(broken) < 12 else joined > typed


def _letters(text: str) -> str:
    match = _LETTERS.match(text)
    return match[0] if match else ""


def _citation(match: re.Match[str]) -> str:
    cites = _TAKES_CITATION.search(match.string, max(match.start() - 8, 0), match.start())
    return f"{RAISED}{LINK}{match[0][1:-1]}{END_LINK}{END_RAISED}" if cites else match[0]
