"""Which sentences read badly when they are quoted alone. Each function takes lower-case text."""

import re

_THE_WORK = (
    r"(?:(?!(?:an?|the|we|end|purpose|reason),? )[\w-]+,? ){0,5}?"
    r"(?:study|trial|paper|article|work|review|report|analysis|research|investigation|protocol"
    r"|manuscript|survey|project|rct|case (?:report|series)"
    r"|week|weekend|month|year|morning|summer|winter|season|time)\b"
)
# A sentence that opens so leans on the one before it.
_OPENS_ON_ANOTHER = re.compile(
    r"""(?:however|but|yet|nevertheless|nonetheless|conversely|instead|rather\ ?,|still|otherwise|and|or|nor|so
    |also|moreover|further(?:more|\ ?,)|besides|additionally|similarly|likewise|again|then|next|thereafter
    |afterwards?|subsequently|meanwhile|finally|lastly
    |(?:first|second|third|fourth|fifth)(?:ly|\ ?,|\ is)|thus|therefore
    |hence|consequently|accordingly|indeed|specifically|alternatively|briefly|namely|in\ brief|to\ do\ so
    |more\ (?:specifically|importantly)|in\ (?:addition|contrast|comparison)(?!\ (?:to|with))|even\ so
    |in\ (?:particular|fact|turn|other\ words|doing\ so)|(?:by|on\ the)\ (?:contrast|comparison|contrary|other\ hand)
    |as\ (?:a\ (?:result|consequence)(?!\ of)|such)|for\ (?:example|instance)|at\ the\ same\ time|another
    |the\ (?:latter|former|other|same|remaining|previous|above|rest|second|third)|he|she|they|his|her|their|its|such
    |the\ (?:studies|values?)\ (?:are|is|indicates?|suggests?|shows?)|(?:a|the)\ majority\ (?:are|were|have|had)
    |those(?!\ (?:who|with|in)\b)|both\ (?:were|are|have|had|of)|that(?:['’]s|\ is|\ was|\ of)
    |it(?!\ (?:is|was|has\ been|remains|seems|appears|can\ be)\ (?:\w+\ ){1,3}(?:that|to|whether|if|how)\b)
    )(?![\w-])""",
    re.VERBOSE,
)
# So does one with a `_POINTER` in its first clause, which is tried only where that holds one of these words.
_POINTING_WORDS = frozenset(
    """this these then next also thus therefore again remaining latter both similar such rest another further
    however however, hand, above, earlier, previously,""".split()
)
_POINTER = re.compile(
    rf"""\b(?:these|this(?!\ {_THE_WORK.replace(" ", "[ ]")})|(?<!and\ )(?<!,\ )(?:then|thus|therefore|again)
    |(?<!but\ )(?<!and\ )(?<!,\ )also(?!\ (?:known|called|referred|named))|we\ next|the\ (?:remaining|latter|rest)
    |such(?!\ as\b|\ that\b)|(?<!one\ )another|further\ (?:sub)?divided
    |both\ (?!groups|arms|sexes)(?:[a-z]+s|children|men|women|mice)\b(?!\ and)
    |a\ similar
    |(?<!;\ )however|on\ the\ other\ hand|^as\ \w+\ (?:above|earlier|previously))\b""",
    re.VERBOSE,
)
_FIRST_CLAUSE = 11  # words
_SUMS_UP = re.compile(
    r"(?:taken together|together|collectively|altogether|overall|in (?:summary|conclusion)) ?, these "
    r"(?:results|data|findings)|(?:to (?:the best of )?our knowledge ?,? )?this (?:is|was) (?:an?|the first) (?!.*such)"
)
_POINTS_BACK = frozenset("also these such however therefore thus latter above below fig figure table".split())

_SHOWS = r"(?:show|present|summari|list|give|provid|illustrat|depict|display|report|describ|detail|outlin|compar|see)"
_POINTS_TO = (
    rf"{_SHOWS}\w* (?:\w+ )?in (?:the )?{{0}}|^{{0}}\w*\.? \d|^[^(]* in {{0}}\w*\.? ?\d\w? ?\.$"
    rf"|{{0}}\w*\.? s?[\divx]+[a-z]? (?:and \w+ )?(?:also )?(?:{_SHOWS}|demonstr|indicat|contain)"
)
_THE_STUDY_WAS = (
    r"(?:study|trial|protocol|work|research|project|experiments|procedures) (?:was|were|has been|is) (?:\w+ ){0,2}"
)
# A pattern is tried only where its key stands in the sentence, which is many times faster than trying all.
_CLUTTER = {
    "ethic": r"ethic(?:s|al) (?:\w+ )?(?:committee|board|approval|clearance|review)",
    "review board": "",
    "of helsinki": "",
    "consent": r"consent (?:\w+ )?(?:was|were|will|before|prior|from)\b"
    r"|(?:gave|give|provid|sign|obtain)\w* (?:\w+ ){0,3}consent",
    "approved": _THE_STUDY_WAS + "approved",
    "regist": _THE_STUDY_WAS
    + r"registered|trial registration|registration (?:number|no\b)|registered (?:at|with) .*(?:trial|regist)",
    "clinicaltrials": "",
    "isrctn": "",
    "nct0": "",
    "fund": _THE_STUDY_WAS + r"funded|\bfunders? (?:had|did|played)|^funding (?:was|for this)",
    "supported by": _THE_STUDY_WAS + r"supported by .*(?:grant|foundation|fund|institut|council)",
    "thank": r"(?:we|authors) (?:\w+ ){0,3}thank",
    " interest": r"(?:no|declare\w*) (?:\w+ ){0,2}(?:conflicts? of|competing) (?:\w+ )?interest",
    "http": "",
    "www": "",
    "click here": "",
    "all rights reserved": "",
    "contributed to this report": "",
    "fig": _POINTS_TO.format("fig"),
    "table": _POINTS_TO.format(r"\b(?:s\d+ )?table"),
    "supporting info": "",
    "disseminat": "will be disseminated",
    "software": r"(?:analy[sz]|perform|conduct).* (?:using|with) .*software",
    "spss": "",
    "represent": r"^(?:data|values|results|(?:error )?bars|each \w+) represents? (?:the )?(?:mean|s\.?[de])",
    "formula": r"formula (?:is|was)\b.*=",
    "?": r"\?$",
    "following": r"(?:the|as) following(?! (?:day|week|month|year|morning|night))[^:]*$",
    "section": r"\b(?:this|next|final|last|following|previous) section",
    "to ": r"^to \w+ (?!.*(?:,|\b(?:we|was|were|is|are|will|ha[sd]|have)\b))",
    "supplement": r"\b(?:in|see) (?:the )?(?:online )?supplementa",
    "additional file": "",
    "appendix": r"(?:in|see) (?:the )?appendix",
    "elsewhere": r"(?:described|published|reported) (?:in detail )?elsewhere",
    "previously": r"described (?:in detail )?previously|as previously described",
    # What is left of a citation, a formula or a list.
    "therein": "references therein",
    "mentioned": r"the (?:above-?|afore)?mentioned",
    "et al": r"\bet al\b",
    "ref": r"\brefs?\b\.? ?\d",
    "[": r"\[ ?[,;–-]* ?\]|[a-z] \[\d{1,3}(?:[,–-] ?\d{1,3})*\](?:[.,;)]| (?:and|who|for)\b)",
    "(": r"\( ?[,;–-]* ?\)|[a-z], (?:19|20)\d\d[a-z]?[;)]|[a-z] \(\d\d?\)\.$",
    ":": r":$|\b(?:image|photo|credit) ?: |^(?:read|watch|see|related|more|opinion) ?(?:more|also)?:",
}
_LIST_MARK = re.compile(r"[•●▪◦*–-]|\(? ?(?:\d{1,2}|[a-h]|[ivx]{1,3}) ?[.)] ")
_HINTS_OF_OTHERS = "previous,prior,earlier,recent,other,several,published,colleag,worker,y by,l by,d by,one ".split(",")
_OTHERS_WORK = re.compile(
    r"""\ (?:(?:previous|prior|earlier|recent|another|other|several|published)\ (?:[\w-]+\ ){0,3}
    (?:stud(?:y|ies)|trials?|reports?|work|analys[ie]s|reviews?|research|authors)
    |(?:we|have|has)\ (?:\w+\ )?(?:previously|recently)|(?:previously|recently)\ ?,?\ we
    |and\ (?:colleagues|co-?workers)|(?:study|trial)\ (?:conducted\ )?by(?!\ \w+ing)|one\ (?:study|trial))\b""",
    re.VERBOSE,
)
_REPORTS_A_FINDING = re.compile(
    r"\b(?:found|show(?:ed|n)|reported|demonstrated|revealed|observed|concluded|significant|stud(?:y|ies)|trials?)\b"
)
_CLAIMS_THE_WORK = re.compile(r"\b(?:we|our|(?:this|present|current) (?:\S+ ){0,3}(?:study|trial|work|paper))\b")


def leans(opening: str) -> bool:
    """Whether a sentence that opens so needs the one before it."""
    words = opening.lstrip("\"“'‘(").split()
    opening, first = " ".join(words), words[:_FIRST_CLAUSE]
    if _OPENS_ON_ANOTHER.match(opening) or "that study" in opening or "that trial" in opening:
        return True
    pointer = not _POINTING_WORDS.isdisjoint(first) and _POINTER.search(opening)
    return bool(pointer and pointer.start() < len(" ".join(first))) and not _SUMS_UP.match(opening)


def points_elsewhere(sentence: str) -> bool:
    """Further in, such words are only a blemish."""
    return not _POINTS_BACK.isdisjoint(sentence.replace("(", " ").replace(",", " ").replace(".", " ").split())


def is_clutter(sentence: str) -> bool:
    """Boilerplate, a pointer to a figure, or a sentence that is not whole."""
    opened, closed = sentence.count("("), sentence.count(")")
    is_broken = (
        opened > closed
        or (closed > opened and sentence.endswith((").", ") .")))
        or sentence[0] + sentence[-2:] == "()."
    )
    is_broken = is_broken or sentence.endswith((";", ",", " and", " or"))
    return is_broken or any(re.search(_CLUTTER[key], sentence) for key in filter(sentence.__contains__, _CLUTTER))


def is_list_item(sentence: str) -> bool:
    """A bullet, a numbered point, or a fragment with no full stop."""
    return bool(_LIST_MARK.match(sentence)) or sentence.rstrip("\"”’')]")[-1:] not in ".!?"


def is_of_another_study(sentence: str, cites: bool, is_a_result: bool) -> bool:
    """Whether a reader might take another study's finding for this one's.

    `is_a_result` is for a sentence that is worded as a result where the study's own do not stand.
    """
    if any(map(sentence.__contains__, _HINTS_OF_OTHERS)) and _OTHERS_WORK.search(" " + sentence):
        return True
    is_a_finding = is_a_result or (cites and bool(_REPORTS_A_FINDING.search(sentence)))
    return is_a_finding and not _CLAIMS_THE_WORK.search(sentence)
