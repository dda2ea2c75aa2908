"""Bytes to text."""

import codecs
import math
import re
from collections.abc import Iterable, Iterator

from nutgraf.errors import InputError, OptionError
from nutgraf.readers.limits import check_document

UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# In order of trust. Left to choose among all encodings, the library reads "50 µg" in Windows-1252 as Chinese.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Nearly any bytes are valid Windows-1252. What shows that they were something else: UTF-8's "µ", "é" and "–"
# read as "Âµ", "Ã©" and "â€“", and other alphabets read as whole words of accented letters.
_MISREAD_UTF_8 = re.compile("[ÂÃÎ][\xa1-\xbf]|â€")
_MISREAD_WORD = re.compile("[À-ÿ]{5,}|(?:[^\0-\x7f]{1,2}[À-ÖØ-öø-ÿ]){4}")


def decode(data: bytes, encoding: str | None = None) -> str:
    if encoding:
        return "".join(decode_stream([data], encoding))
    from charset_normalizer import from_bytes

    # Left on, its measure of mess refuses "Müller ±5 °C" and can rank Windows-1252 above valid UTF-8.
    matches = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False, steps=1, chunk_size=16
    )
    match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None or (match.encoding == "cp1252" and _is_misread(str(match))):
        raise InputError(
            "is not text in UTF-8, UTF-16 or Windows-1252, or it mixes them. "
            "If it is text, name its encoding with --encoding."
        )
    return str(match).removeprefix("\ufeff")


def decode_stream(chunks: Iterable[bytes], encoding: str | None) -> Iterator[str]:
    """Decode a long file piece by piece. Its first megabytes, if they are ASCII, settle nothing."""
    if not encoding:
        yield from map(decode, _whole_lines(chunks))
        return
    try:
        for number, text in enumerate(codecs.iterdecode(chunks, codec(encoding))):
            yield text if number else text.removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"is not {encoding} text. Name another encoding with --encoding.") from None


def codec(encoding: str) -> str:
    """The standard name of an encoding that a user typed."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise OptionError(f"Unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    return codecs.lookup(encoding).name


def _is_misread(text: str) -> bool:
    return bool(_MISREAD_UTF_8.search(text)) or len(set(_MISREAD_WORD.findall(text))) > 2


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Cut again at line ends, or failing those at a space, so that no character is cut in two."""
    rest = bytearray()
    for chunk in chunks:
        if end := chunk.rfind(b"\n") + 1 or chunk.rfind(b" ") + 1:
            yield bytes(rest) + chunk[:end]
            rest.clear()
        rest += chunk[end:]
        check_document(len(rest))
    if rest:
        yield bytes(rest)
