"""Where the paragraphs of plain text begin and end, whether or not its lines are hard-wrapped."""

import re
from itertools import pairwise

from nutgraf.document import Span

_WIDEST_WRAP = 200
_ODD_NEWLINES = "\r\f\v\x85\u2028\u2029"
_ITEM = re.compile(r"[•●▪◦‣]|[-*–+]\s|\(?(?:\d{1,2}|[a-z])[.)]\s")
_LABEL = re.compile(r"[A-Z][\w/&]*(?: [\w/&]+){0,3}:(?:\s|$)")
_LINKING_WORDS = frozenset("a an the of in on at to by for from with and or as than that is are was were".split())


def paragraphs(text: str) -> list[Span]:
    """Split at blank lines, and at each line end that its writer meant. Spans hold no outer white space."""
    lines = _lines(text)
    neighbours = [(a, b) for a, b in pairwise(lines) if a[0] + 1 == b[0]]
    if not neighbours:
        return [Span(start, end) for _, start, end in lines]
    pairs = [(text[a[1] : a[2]], text[b[1] : b[2]]) for a, b in neighbours]
    width = _wrap_width(pairs)
    joined = {b[0] for (_, b), pair in zip(neighbours, pairs, strict=True) if _runs_on(*pair, width)}
    spans: list[Span] = []
    for number, start, end in lines:
        spans.append(Span(spans.pop().start if number in joined else start, end))
    return spans


def _lines(text: str) -> list[tuple[int, int, int]]:
    """The number, start and end of each line that is not blank."""
    odd = any(newline in text for newline in _ODD_NEWLINES)
    # `split` is many times faster than `splitlines`, but drops the one-character line end.
    pieces, dropped = (text.splitlines(keepends=True), 0) if odd else (text.split("\n"), 1)
    found, offset = [], 0
    for number, line in enumerate(pieces):
        if length := len(line.strip()):
            start = offset + len(line) - len(line.lstrip())
            found.append((number, start, start + length))
        offset += len(line) + dropped
    return found


def _wrap_width(pairs: list[tuple[str, str]]) -> int | None:
    """The length of a full line, or None if lines are not wrapped. Wrapping shows as mid-sentence breaks."""
    broken = sorted(len(line) for line, following in pairs if _is_mid_sentence(line, following))
    if not broken or len(broken) < len(pairs) / 5:
        return None
    width = broken[len(broken) * 9 // 10]
    return width if width <= _WIDEST_WRAP else None


def _is_mid_sentence(line: str, following: str) -> bool:
    if line[-1] == "," or line.rpartition(" ")[2] in _LINKING_WORDS:
        return not _ITEM.match(following) or following[0].isalnum()
    # A script without capitals gives only the missing stop as a sign.
    opens_small = following[0].isalpha() and not following[0].isupper()
    return opens_small and line[-1] not in ".!?:。！？।" and not _ITEM.match(following)


def _runs_on(line: str, following: str, width: int | None) -> bool:
    full = width is not None and len(line) + 1 + len(following.split(maxsplit=1)[0]) > 0.85 * width
    if _is_mid_sentence(line, following):
        # "Methods" above "miRNA was extracted" is a heading.
        return full or " " in line or not line[0].isupper()
    if not full or (line[-1] == ":" and _ITEM.match(following)):
        return False
    opens_entry = _LABEL.match(following) or _ITEM.match(following)
    return not (opens_entry and (line[-1] in ".!?" or _ITEM.match(line) or _LABEL.match(line)))
