"""Which sentences read badly when they are quoted alone. Each function takes lower-case text."""

import re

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
    "significan": r"(?:considered|deemed|regarded|accepted) (?:as |to be |to indicate )?(?:statistical\w* )?significan"
    r"|significance (?:level )?(?:was|is) (?:set|considered|defined|accepted|assumed)",
    "represent": r"^(?:data|values|results|(?:error )?bars|each \w+) represents? (?:the )?(?:mean|s\.?[de])",
    "formula": r"formula (?:is|was)\b.*=",
    "?": r"\?$",
    "following": r"(?:the|as) following(?! (?:day|week|month|year|morning|night))[^:]*$",
    "presented": r"(?:is|are) presented (?:first|next|below|here)",
    "section": r"\b(?:this|next|final|last|later|following|previous) section|\bsection \d",
    " see ": r"^[^(]* see (?:the )?(?:supplement|fig|table|below|above|ref)",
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
    "(": r"[(,;] ?[,;–-]* ?\)|[a-z], (?:19|20)\d\d[a-z]?[;)]|[a-z] \(\d\d?\)\.$",
    ":": r":$|\b(?:image|photo|credit) ?: |^(?:read|watch|see|related|more|opinion) ?(?:more|also)?:",
}
_LIST_MARK = re.compile(r"[•●▪◦*–-]|\(? ?(?:\d{1,2}|[a-h]|[ivx]{1,3}) ?[.)] ")
_COMPARES = re.compile(r"differ|similar|comparable|balanced|matched")
_NAMES_A_TIME = re.compile(
    r"\b(?:after|follow.?up|weeks?|months?|days?|chang|post|during|improv|reduc|increas|primary)"
)
_THE_SAMPLE = re.compile(
    r"demograph|(?:baseline|patients?['’]?|participants?['’]?|clinical|sample) characteristics|at baseline(?! and| to)"
    r"|(?:mean|median|average) age|\bage,? (?:and |or )?(?:gender|sex)|\b(?:gender|sex),? (?:and |or )?age\b"
)


def points_elsewhere(sentence: str) -> bool:
    """Past a sentence's opening, such words are only a blemish."""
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


def compares_groups(sentence: str) -> bool:
    """Whether it says how alike groups were, with no word of when."""
    return bool(_COMPARES.search(sentence)) and not _NAMES_A_TIME.search(sentence)


def describes_the_sample(text: str) -> bool:
    return bool(_THE_SAMPLE.search(text))
