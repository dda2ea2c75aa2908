"""Citation marks. When in doubt a mark is left alone: a stray "[4]" does less harm than a lost number."""

import re
from collections.abc import Iterator, Sequence

from nutgraf.document import Span

_LIST = r"[1-9]\d{0,2}(?:\s*[,;–−-]\s*[1-9]\d{0,2}){0,40}"
_TIGHT_LIST = r"[1-9]\d{0,2}(?:[,–-][1-9]\d{0,2}){0,40}"
_NAME = r"(?:(?:van|von|de|der|den|del|la|le|da|di|dos)\s+){0,2}[^\W\d_a-z][^\W\d]*(?:['’‐-]\w+){0,2}\.?"
_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_NOT_AN_AUTHOR = (
    r"(?!(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec)(?:r?uary|ch|il|[ey]|ust|[eo]?m?ber)?\b"
    r"|(?:Spring|Summer|Autumn|Fall|Winter|Since|From|Until|In|[A-Z]+)\s+\d)"
)
_WORK = (
    rf"{_NOT_AN_AUTHOR}{_NAME}(?:,?\s+(?:(?:and|&)\s+)?{_NAME}){{0,5}}(?:\s+et\s+al\s?\.?)?\s?,?\s+"
    rf"{_YEAR}(?:\s?,\s?(?:{_YEAR}|[a-z]\b)){{0,9}}"
)
_BRACKETED = re.compile(rf"\[\s*{_LIST}\s*\](?:\s?[,–-]?\s?\[\s*{_LIST}\s*\]){{0,40}}(?!\w)")
_PARENTHESIZED = re.compile(rf"\(\s*{_LIST}\s*\)(?=\s?[.,;])")
_ENDS_IN_YEAR = re.compile(r"\)(?:(?<=\s(?:1[89]|20)\d\d\))|(?<=\d{4}[a-z]\))|(?<=,[a-z]\)))(?!\w)")
_AUTHOR_YEAR = re.compile(rf"\((?:(?:e\.g\.|see|cf\.|also|reviewed\s+in),?\s+){{0,2}}{_WORK}(?:\s?[;,]\s*{_WORK})*\)")
_FUSED = re.compile(rf"\.(?<=[^\W\d_]\.|[)%”]\.)({_TIGHT_LIST})(?=\s+[A-Z][\w-]|\s+A\s|\s*$|\s*\n\s*\n)")
_FUSED_AT_COMMA = re.compile(rf",(?<=[a-z)]{{2}},)({_TIGHT_LIST})(?=\s+(?:and|but|which|while|the|whereas)\s+\D)")
_RAISED = re.compile(r"[¹²³⁴-⁹](?:(?<=[a-z)%][.,;].)|(?<=[a-z]{6}.))[⁰¹²³⁴-⁹]*(?:[,˒⁻–-][⁰¹²³⁴-⁹]+)*(?!\w)")
_TAKES_A_NUMBER = re.compile(
    r"\b(?:figs?|tab|tables?|eqs?|nos?|vol|pp?|ca?|v|vs|approx|max|min|refs?|sec|ch|art|[a-z])\.$",
    re.IGNORECASE,
)
_QUANTITY = re.compile(r"(?<![\w.-])(\d+(?:\.\d+)?)(\s?[%°]|\s?[^\W\d][\w/]*)?(?:\s[a-z]+)?\s*$")
_STATISTIC = re.compile(r"\b(?:CI|IQR|SD|SEM?|range|interval|scores?|scale|aged?|of\s+values)\W{0,3}$", re.I)
_AVERAGE = re.compile(r"\b(?:mean|median|average|SD|IQR)\b", re.IGNORECASE)
_NEEDS_AN_OBJECT = frozenset("in by of see from to with ref ref. refs refs. reference references and".split())
_LONGEST_MARK = 600
_ENOUGH_KNOWN = 5


def find_citations(text: str, known: Sequence[Span] = ()) -> list[Span]:
    """The marks that can go without harm, in order, each with the white space before it.

    Where the file's markup names more than a stray few citations, as `known`, nothing is guessed.
    """
    spans: list[Span] = []
    for start, end in known if len(known) >= _ENOUGH_KNOWN else sorted([*known, *_guess(text)]):
        before = text[max(start - 40, 0) : start]
        lead = before.rstrip()
        gap = before[len(lead) :]
        # "as described in [4]" has the mark as a part of its grammar.
        is_object = gap and lead[-12:].rpartition(" ")[2].rpartition("\n")[2] in _NEEDS_AN_OBJECT
        opens_paragraph = not lead or gap.count("\n") > 1
        if not (is_object or opens_paragraph or (spans and start < spans[-1].end)):
            spans.append(Span(start if text[end : end + 1].isalnum() else start - len(gap), end))
    return spans


def replace_spans(text: str, spans: Sequence[Span], filler: str) -> str:
    """Put `filler` in the place of each character in the spans."""
    pieces: list[str] = []
    position = 0
    for start, end in spans:
        pieces += (text[position:start], filler * (end - start))
        position = end
    return "".join(pieces) + text[position:]


def _guess(text: str) -> Iterator[Span]:
    bracketed = [m for m in _BRACKETED.finditer(text) if not _is_data(text, m)] if "[" in text else []
    yield from (Span(*match.span()) for match in bracketed)
    yield from _author_year(text)
    fused = [m for m in _FUSED.finditer(text) if not _TAKES_A_NUMBER.search(text, m.start() - 8, m.start(1))]
    # The weaker forms count only where a text plainly cites in that style.
    fused += _FUSED_AT_COMMA.finditer(text) if len(fused) >= 3 else ()
    yield from (Span(*match.span(1)) for match in fused)
    if len(bracketed) + len(fused) < 3:
        rounded = [m for m in _PARENTHESIZED.finditer(text) if not _is_data(text, m)]
        yield from (Span(*match.span()) for match in rounded if len(rounded) >= 8)
        if any(digit in text for digit in "¹²³⁴⁵⁶⁷⁸⁹"):
            yield from (Span(*match.span()) for match in _RAISED.finditer(text))


def _author_year(text: str) -> Iterator[Span]:
    for closing in _ENDS_IN_YEAR.finditer(text):
        start = text.rfind("(", max(closing.start() - _LONGEST_MARK, 0), closing.start())
        if start >= 0 and _AUTHOR_YEAR.fullmatch(text, start, closing.end()):
            yield Span(start, closing.end())


def _is_data(text: str, mark: re.Match[str]) -> bool:
    """Whether bracketed numbers are a range or a spread, as in "5 [3-8] days" and "mean 54 [12] years"."""
    before = text[max(mark.start() - 28, 0) : mark.start()]
    if _STATISTIC.search(before, max(len(before) - 12, 0)):
        return True
    quantity = None if before.replace(" ", "").isalpha() else _QUANTITY.search(before)
    if quantity is None or re.fullmatch(_YEAR, quantity[1]):
        return False
    numbers = [int(number) for number in re.findall(r"\d+", mark[0])]
    if len(numbers) > 2:
        return False
    is_bare = quantity[0].strip() == quantity[1]
    holds_it = len(numbers) == 2 and numbers[0] <= float(quantity[1]) <= numbers[1]
    return is_bare or holds_it or bool(_AVERAGE.search(text, max(mark.start() - 60, 0), mark.start()))
