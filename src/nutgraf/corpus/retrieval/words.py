"""Words as the index holds them, so that "IL-6" meets "IL6", "TNF-α" "TNF alpha", and "tumour" "tumors"."""

import re
import unicodedata
from functools import lru_cache

from nutgraf.language.lexicon import lexicon
from nutgraf.language.stopwords import ENGLISH

# A script that has no spaces is searched as runs of single characters.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_PIECE = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]{{1,40}}|\d{{1,20}}(?:\.\d{{1,20}})?")
_IGNORED = re.compile(r"['’]s\b|(?<=[A-Z][A-Z])s\b|[\u0300-\u036f\xad]")
_GREEK = str.maketrans({"α": " alpha ", "β": " beta ", "γ": " gamma ", "δ": " delta ", "κ": " kappa "})
_BRITISH = re.compile(r"[ao](?=e..)|(?<=...o)u(?=r(?:s|al|ed)?$)")
_ISE = re.compile(r"(?<=...[iy])s(?=e[ds]?$|ing$|ations?$)")


def words(text: str) -> str:
    """Stems, with a space between them."""
    return " ".join(filter(None, map(_stems, unshouted(text).split())))


def unshouted(text: str) -> str:
    """In a title or query that is all in capitals, they mark no abbreviation."""
    return text.lower() if text.isupper() and text.count(" ") > 1 else text


@lru_cache(maxsize=300_000)
def _stems(written: str) -> str:
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", written)).translate(_GREEK)
    return " ".join(map(_stem, _PIECE.findall(plain)))


def _stem(piece: str) -> str:
    word = piece.casefold()
    if word in ENGLISH and len(piece) > 1 and piece.isupper():
        return piece  # "WHO" is not "who", nor "ALL" "all".
    american = _ISE.sub("z", _BRITISH.sub("", word)) if len(word) > 5 else word
    return lexicon("en").stem(american)


STOP_STEMS = frozenset(map(words, ENGLISH))
