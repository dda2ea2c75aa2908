"""Sentence boundaries: rules for English that know clinical and scientific writing, sentencex for the rest."""

import re
from collections.abc import Iterator

from nutgraf.document import Span
from nutgraf.language.stopwords import ENGLISH
from nutgraf.language.tokens import HIDDEN

_CLOSERS = rf"""[)\]"'”’»」』{HIDDEN}]*+"""
_OTHER_STOPS = "。！？।॥؟۔"
# The groups: the stop with what clings to it, and the next word after any opening marks.
_STOP = re.compile(
    rf"""([.!?…{_OTHER_STOPS}](?<![.!?…].)[.!?…]*+{_CLOSERS})"""
    rf"""(?:\s++|(?<=[a-z]{{3}}\.)(?=(?:The|This|These|It|He|She|They|We|In|But|However),?\s)|(?<![.!?…)\]"'’{HIDDEN}]))"""
    r"""(?=[(\["'“‘]{0,3}(\w[\w-]{0,30}|\S))"""
)
# Most sentences end so: after a word too long to be an abbreviation, or a citation, and before a capital.
_PLAIN_END = re.compile(rf"(?:(?<=[a-z]{{7}})|(?<={HIDDEN})|(?<=\d\d\d\)))\.\s+[A-Z]")
_PIECE = re.compile(rf".{{1,4000}}+.*?(?:[{_OTHER_STOPS}]{_CLOSERS}|[^\W\d]{{5}}[.!?] |$)")
_NEVER_FINAL = frozenset(
    """e.g i.e c.f eg ie vs cf viz approx dr drs mr mrs prof messrs rev hon sen rep gov gen lt col sgt capt maj cpl
    pvt adm det supt mt""".split()
)
_BEFORE_A_NUMBER = frozenset(
    """fig figs figure tab tabs eq eqs eqn ref refs no nos vol vols p pp ca c ch chap chr sec sect suppl supp art
    cat acc ver v ext max min est av avg jan feb mar apr jun jul aug sep sept oct nov dec exp expt""".split()
)
_SOMETIMES_FINAL = frozenset(
    """al etc inc ltd co corp bros jr sr st ms sp spp ssp subsp var cv nov pv bv str dept univ inst assoc natl lab
    ed eds resp incl excl conc temp wt mol biol chem med sci res proc acad ave blvd rd calif fla pt pts hx dx tx rx
    sx hosp appt inj abd esp prev freq suppl supp ph est ft""".split()
)
_UNITS = frozenset("sec min hr hrs wk wks mo mos yr yrs tab tabs caps neg pos".split())
_OPENERS = ENGLISH | frozenset(
    """according additionally based briefly consequently consistent continue conversely data denies despite finally
    first following given importantly interestingly next notably one overall participants patient patients
    previous recently results second see similarly start stop subsequently taken three two using""".split()
)
_BEFORE_A_NAME = frozenset("by and to from with of thank thanks said".split())
_TAKES_A_LETTER = frozenset(
    "appendix arm class figure grade group hepatitis model part phase plan protein series table type vitamin".split()
)
_LIST_ITEMS = {(":", "1"), *((";", str(number)) for number in range(2, 10))}
_NUMERALS = frozenset({"ii", "iii", "iv"})
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]")
_ENUMERATOR = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivxIVX]{1,4})")


def split_english(text: str, paragraph: Span, is_cased: bool) -> Iterator[Span]:
    """`text` has its citation marks hidden. In text that is all of one case, capitals tell nothing."""
    start, end = paragraph
    for stop in _STOP.finditer(text, start, end):
        if _PLAIN_END.match(text, stop.start()) or (
            _ends_sentence(text[max(stop.start() - 24, start) : stop.start()].split(), stop[1], stop[2], is_cased)
            and not (stop.start() - start < 9 and _ENUMERATOR.fullmatch(text, start, stop.start()))
        ):
            yield Span(start, stop.end(1))
            start = stop.end()
    yield Span(start, end)


def _ends_sentence(before: list[str], stop: str, following: str, is_cased: bool) -> bool:
    if stop[0] in _OTHER_STOPS:
        return True
    if not before or following in ",;:.)":
        return False
    # Names such as p53 and mRNA keep their small letter at the start of a sentence.
    is_small = is_cased and following.islower() and following.replace("-", "").isalpha() and following.isascii()
    if stop[0] != "." or stop.startswith(".."):
        return not is_small
    word = before[-1].rpartition("(")[2].lstrip("[\"“'‘")
    lower = word.lower()
    if lower in _NEVER_FINAL and not word.isupper():
        return False
    if len(before) > 1 and (before[-2][-1], word) in _LIST_ITEMS:
        return False  # an item of a list
    if lower in _BEFORE_A_NUMBER and (not following.isalpha() or len(following) == 1 or word.startswith("Fig")):
        return False
    opens = following.lower() in _OPENERS and (following[0].isupper() or not is_cased)
    opens = opens and not (len(word) == len(following) == 1 and _is_initial(before))
    if lower in _UNITS:
        return following[0].isupper() or (opens and lower not in _BEFORE_A_NUMBER)
    if len(word) == 1 and word.isalpha():
        return opens or (following[0].isupper() and not _is_initial(before))
    if (lower in _SOMETIMES_FINAL and not (is_cased and word.isupper())) or _DOTTED.fullmatch(lower):
        is_dose = word.islower() and "." in word and following.istitle()
        return opens or (is_dose and word not in ("a.m", "p.m"))
    return not is_small or (stop == "." and (len(word) > 3 or not (word[:1].isupper() or word in _NUMERALS)))


def _is_initial(before: list[str]) -> bool:
    """Whether the last word, a lone letter, is the "J" of "Dr J. Smith" and not the "D" of "vitamin D"."""
    if before[-1].islower():
        return before[-1] == "v"
    previous = before[-2] if len(before) > 1 else "by"
    if previous.lower() in _TAKES_A_LETTER:
        return False
    return previous[0].isupper() or previous in _BEFORE_A_NAME or previous[-1] in ",;" or "(" in before[-1]


def split_other(text: str, paragraph: Span, language: str) -> Iterator[Span]:
    from sentencex import segment

    start, end = paragraph
    # Spaces for line ends, at which sentencex would split, and for hidden marks, which it would trip on.
    flat = re.sub(rf"[\s{HIDDEN}\ud800-\udfff]", " ", text[start:end])
    # sentencex takes quadratic time over one long paragraph.
    sentences = (sentence.strip() for piece in _PIECE.findall(flat) for sentence in segment(language, piece))
    found = 0
    for number, sentence in enumerate(filter(None, sentences)):
        found = flat.index(sentence, found)
        if number:
            yield Span(start, start + len(text[start : paragraph.start + found].rstrip()))
            start = paragraph.start + found
        found += len(sentence)
    yield Span(start, end)
