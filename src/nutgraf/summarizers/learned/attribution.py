"""Whose work a sentence says that it tells of. Each function takes lower-case text."""

import re

# The pattern is tried only where one of these stands.
_HINTS = "previous,prior,earlier,recent,other,several,published,colleag,worker,y by,l by,d by,one ,et al".split(",")
_OTHERS_WORK = re.compile(
    r"""\ (?:(?:previous|prior|earlier|recent|another|other|several|published)\ (?:[\w-]+\ ){0,3}
    (?:stud(?:y|ies)|trials?|reports?|work|analys[ie]s|reviews?|research|authors)
    |(?:we|have|has)\ (?:\w+\ )?(?:previously|recently)|(?:previously|recently)\ ?,?\ we|et\ al
    |and\ (?:colleagues|co-?workers)|(?:study|trial)\ (?:conducted\ )?by(?!\ \w+ing)|one\ (?:study|trial))\b""",
    re.VERBOSE,
)
_REPORTS_A_FINDING = re.compile(
    r"\b(?:found|show(?:ed|n)|reported|demonstrated|revealed|observed|concluded|significant|stud(?:y|ies)|trials?)\b"
)
_CLAIMS_THE_WORK = re.compile(r"\b(?:we|our|herein|(?:this|present|current) (?:\S+ ){0,3}(?:study|trial|work|paper))\b")
_THAT_STUDY = re.compile(
    r"\b(?:this|the) (?:study|trial) (?:also )?(?:showed|found|demonstrated|revealed|reported|concluded|used)"
    r"|^in this (?:study|trial)\b(?!.*\b(?:we|our|aim\w*|will|to)\b)"
)


def names_other_work(sentence: str) -> bool:
    return any(map(sentence.__contains__, _HINTS)) and bool(_OTHERS_WORK.search(" " + sentence))


def reports_a_finding(sentence: str) -> bool:
    return bool(_REPORTS_A_FINDING.search(sentence))


def claims_the_work(sentence: str) -> bool:
    return bool(_CLAIMS_THE_WORK.search(sentence))


def may_mean_another(sentence: str) -> bool:
    """In an introduction, "This study showed" is likely to mean one that was just named."""
    return bool(_THAT_STUDY.search(sentence))
