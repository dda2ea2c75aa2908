"""Symbols that a font passes off as letters or digits, which would turn "50 µg" into "50 mg"."""

import re

from nutgraf.readers.pdf.glyphs import Glyphs
from nutgraf.readers.pdf.style import is_bold, is_italic

# Advent 3B2, which sets many journals, and TeX give a symbol the code of whichever letter has its slot.
_SYMBOL_FONT = re.compile(r"Adv|Math|Greek|Symbol")
_SUSPECT = re.compile(
    r"""[¼þðÞmlob,.2-9](?:
        (?<=[¼þðÞ])
      | (?<=[\d\s/(][ml])(?=(?:[gLlmMsA]|mol|Ci)\b)
      | (?<=[^a-z][ob])(?=\ ?[\d.]?\d)
      | (?<=[Pp][,.34]|\ [,.2-9])(?=\ ?[\d.]?\d)
      | (?<=\d[67])(?=\d+\.\d)
    )""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"[A-Za-z0-9]")
# The slots of other signs differ from font to font.
_MEANINGS = dict(zip("¼þðÞmlob,", "=+()µµ<<<", strict=True))
UNKNOWN = "\ufffd"


def with_true_symbols(glyphs: Glyphs, text: str) -> str:
    """A suspect is a symbol if it stands alone in such a font, between characters of another."""
    if not ("¼" in text or "þ" in text or any("Adv" in glyphs.font(len(text) * n // 5) for n in range(5))):
        return text

    def meaning(suspect: re.Match[str]) -> str:
        index = suspect.start()
        font = glyphs.font(index)
        following = _SYMBOL_FONT.search(font) and _PLAIN.search(text, index + 1, index + 20)
        if not following or glyphs.font(following.start()) == font or _is_text_font(glyphs, text, index, font):
            return suspect[0]
        return _MEANINGS.get(suspect[0], UNKNOWN)

    return _SUSPECT.sub(meaning, text)


def _is_text_font(glyphs: Glyphs, text: str, index: int, font: str) -> bool:
    before = _PLAIN.search(text[max(index - 5, 0) : index][::-1])
    return is_italic(font) or is_bold(font) or (before is not None and glyphs.font(index - before.end()) == font)
