"""Words, found by array arithmetic on code points. `IL-17`, `HbA1c`, `0.05` and `Crohn's` are one token each."""

import sys
from dataclasses import dataclass
from typing import Any, NamedTuple
from unicodedata import category

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.arrays import Ints, Keys, Mask

# Stands in for each character of a citation mark: no word, no space and no punctuation.
HIDDEN = "\x1a"

_UNKNOWN, _SPACE, _SILENT, _PUNCTUATION, _JOINS_ALL, _JOINS_LETTERS, _JOINS_DIGITS = range(7)
_DIGIT, _LETTER, _UNSPACED = range(7, 10)
_SPECIAL = {
    **dict.fromkeys("-‐‑_\xad\u200c\u200d", _JOINS_ALL),
    **dict.fromkeys("'’–", _JOINS_LETTERS),
    **dict.fromkeys(".,", _JOINS_DIGITS),
    **dict.fromkeys(HIDDEN + "\ufeff\u200b", _SILENT),
}
# Thai and Lao, Myanmar, Khmer, kana and Han: with no spaces to go by, each character is a token.
_UNSPACED_SCRIPTS = ((0xE00, 0xEFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x3040, 0x30FF), (0x3400, 0x9FFF))
_CLASSES = np.zeros(sys.maxunicode + 1, np.uint8)  # filled in as characters are met
_JOINS = np.zeros((10, 10, 10), bool)  # by the classes of a mark, and of what stands before and after it
_JOINS[_JOINS_ALL, _DIGIT:_UNSPACED, _DIGIT:_UNSPACED] = True
_JOINS[_JOINS_LETTERS, _LETTER, _LETTER] = _JOINS[_JOINS_DIGITS, _DIGIT, _DIGIT] = True


class Scan(NamedTuple):
    """A text cut into tokens, before its language is known."""

    forms: list[str]
    starts: Ints
    ends: Ints
    marks: NDArray[np.uint32]
    word_starts: Ints  # words as a length limit counts them: what white space sets apart


@dataclass(frozen=True)
class Tokens:
    starts: Ints
    ends: Ints
    marks: NDArray[np.uint32]  # the code point of the first punctuation since the last token, or 0
    words: NDArray[Any]  # a `lexicon.WORD` for each

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def stems(self) -> Keys:
        return self.words["stem"]

    @property
    def lowers(self) -> Keys:
        return self.words["lower"]

    def flagged(self, flags: int) -> Mask:
        """Which tokens have any of these `lexicon` flags."""
        mask: Mask = self.words["flags"] & flags != 0
        return mask


def scan(text: str) -> Scan:
    # With a space at each end every character has two neighbours.
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), np.uint32)
    classes = _classify(codes)
    in_word = classes >= _DIGIT
    punctuation = ((classes >= _PUNCTUATION) ^ in_word).nonzero()[0]
    joins = _JOINS[classes[punctuation], classes[punctuation - 1], classes[punctuation + 1]]
    in_word[punctuation[joins]] = True
    edges = (in_word[1:] != in_word[:-1]).nonzero()[0]
    starts, ends = edges[::2], edges[1::2]
    is_space = classes == _SPACE
    word_starts = (is_space[:-1] > is_space[1:]).nonzero()[0]
    if classes.max() == _UNSPACED:
        alone = (classes == _UNSPACED).nonzero()[0]
        starts = np.union1d(starts, np.union1d(alone - 1, alone[in_word[alone + 1]]))
        ends = np.union1d(ends, np.union1d(alone, alone[in_word[alone - 1]] - 1))
        word_starts = np.union1d(word_starts, alone - 1)
        forms = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    else:
        forms = str(((codes - 32) * in_word + 32).data, "utf-32-le").split()
    # Written last to first, so that the first mark of a gap is the one that stays.
    apart = punctuation[~joins][::-1]
    marks = np.zeros(len(starts) + 1, np.uint32)
    marks[starts.searchsorted(apart)] = codes[apart]
    return Scan(forms, starts, ends, marks[:-1], word_starts)


def _classify(codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    classes = _CLASSES.take(codes)
    if classes.all():
        return classes
    for code in set(codes[classes == _UNKNOWN].tolist()):
        _CLASSES[code] = _class_of(chr(code))
    return _CLASSES.take(codes)


def _class_of(character: str) -> int:
    if character.isspace():
        return _SPACE
    kind = category(character)[0]
    if kind not in "LMN":
        return _SPECIAL.get(character, _PUNCTUATION)
    if any(first <= ord(character) <= last for first, last in _UNSPACED_SCRIPTS):
        return _UNSPACED
    return _DIGIT if kind == "N" else _LETTER
