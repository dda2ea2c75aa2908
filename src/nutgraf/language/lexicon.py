"""What is known of a word from its letters alone, worked out once for each written form."""

import re
from collections.abc import Iterable
from functools import cache
from struct import Struct
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from Stemmer import Stemmer
from xxhash import xxh3_64_intdigest

from nutgraf.language.stopwords import stop_words

# The bits of `flags`.
STOP, NUMBER, CAPITALIZED, ALL_CAPS, INNER_CAPS, HAS_DIGIT, COMPOUND, DECIMAL = (1 << bit for bit in range(8))

WORD = np.dtype(
    [
        ("stem", "<u8"),  # the key of its stem
        ("lower", "<u8"),  # the key of its lower-case form
        ("suffix", "<u8"),  # its last eight bytes, the last one lowest
        ("prefix", "<u4"),  # its first four bytes, the first one lowest
        ("flags", "u1"),
        ("pieces", "u1"),  # two for "double-blind" and for "0.05", as ROUGE counts them
        ("length", "<u2"),
    ]
)
_pack = Struct("<QQ8s4sBBH").pack
_DIGIT, _LETTER = re.compile(r"\d").search, re.compile(r"[^\W\d_]").search
_MOST_FORMS = 200_000
_LONGEST_KEPT = 64
_SAME_MARK = str.maketrans({"’": "'", "–": "-", "‐": "-", "‑": "-", "\xad": None})


class Lexicon(dict[str, bytes]):
    """A bounded cache from written form to packed `WORD`, so that a text becomes an array by one join."""

    def __init__(self, language: str) -> None:
        self._stop_words = stop_words(language)
        try:
            self._stem = Stemmer(language, maxCacheSize=0).stemWord
        except KeyError:
            self._stem = bytes

    def describe(self, forms: Iterable[str]) -> NDArray[Any]:
        return np.frombuffer(b"".join(map(self.__getitem__, forms)), WORD)

    def stem(self, form: str) -> str:
        return str(self._stem(_lower(form).encode()), "utf-8")

    def __missing__(self, form: str) -> bytes:
        lower = _lower(form)
        flags, pieces = STOP if lower in self._stop_words else 0, 1
        if form != lower and not form.islower():
            if form[0].isupper():
                flags |= CAPITALIZED
            if form[1:] != form[1:].lower():
                flags |= ALL_CAPS if form.isupper() else INNER_CAPS
        if not lower.isalpha():
            hyphens, points = lower.count("-"), lower.count(".") + lower.count(",")
            flags |= (COMPOUND if hyphens else 0) | (DECIMAL if points else 0)
            flags |= (HAS_DIGIT if _DIGIT(lower) else 0) | (0 if _LETTER(lower) else NUMBER)
            pieces = min(1 + hyphens + points, 255)
        data = lower.encode()
        key = xxh3_64_intdigest(data)
        stem = key if flags & NUMBER else xxh3_64_intdigest(self._stem(data))
        record = _pack(stem, key, data[:-9:-1], data, flags, pieces, len(form) if len(form) < 255 else 255)
        if len(self) >= _MOST_FORMS:
            self.clear()
        if len(form) <= _LONGEST_KEPT:
            self[form] = record
        return record


def _lower(form: str) -> str:
    return form.lower() if form.isascii() else normalize("NFKC", form).lower().translate(_SAME_MARK)


def key_of(text: str) -> int:
    """The key that `WORD` holds for a stem or a lower-case form."""
    return xxh3_64_intdigest(text.encode())


@cache
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)
