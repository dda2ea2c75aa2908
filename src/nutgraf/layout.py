"""Where the paragraphs of plain text begin and end, whether or not its lines are hard-wrapped."""

import re
from itertools import compress, pairwise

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
    broken = [_is_mid_sentence(line, following) for line, following in pairs]
    width = _wrap_width([len(line) for line, _ in compress(pairs, broken)], len(pairs))
    breaks = zip(neighbours, pairs, broken, strict=True)
    joined = {b[0] for (_, b), (line, following), is_broken in breaks if _runs_on(line, following, is_broken, width)}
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


def _wrap_width(broken: list[int], line_ends: int) -> int | None:
    """The length of a full line, or None if lines are not wrapped. Wrapping shows as mid-sentence breaks."""
    if not broken or len(broken) < line_ends / 5:
        return None
    width = sorted(broken)[len(broken) * 9 // 10]
    return width if width <= _WIDEST_WRAP else None


def _is_mid_sentence(line: str, following: str) -> bool:
    if line[-1] == "," or line.rpartition(" ")[2] in _LINKING_WORDS:
        return not _ITEM.match(following) or following[0].isalnum()
    # A script without capitals gives only the missing stop as a sign.
    opens_small = following[0].isalpha() and not following[0].isupper()
    return opens_small and line[-1] not in ".!?:。！？।" and not _ITEM.match(following)


def _runs_on(line: str, following: str, is_mid_sentence: bool, width: int | None) -> bool:
    if is_mid_sentence and (" " in line or not line[0].isupper()):
        return True
    full = width is not None and len(line) + 1 + len(following.split(maxsplit=1)[0]) > 0.85 * width
    if is_mid_sentence:
        return full  # "Methods" above "miRNA was extracted" is a heading.
    if not full or (line[-1] == ":" and _ITEM.match(following)):
        return False
    opens_entry = _LABEL.match(following) or _ITEM.match(following)
    return not (opens_entry and (line[-1] in ".!?" or _ITEM.match(line) or _LABEL.match(line)))
