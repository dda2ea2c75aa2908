"""Whether a sentence needs the one before it: "However,", "These", "He"."""

import re

_THE_WORK = (
    r"(?:(?!(?:an?|the|we|end|purpose|reason),? )[\w-]+,? ){0,5}?"
    r"(?:study|trial|paper|article|work|review|report|analysis|research|investigation|protocol"
    r"|manuscript|survey|project|rct|case (?:report|series)"
    r"|week|weekend|month|year|morning|summer|winter|season|time)\b"
)
_OPENS_ON_ANOTHER = re.compile(
    r"""(?:(?:\w+ly|of\ note|overall|in\ (?:summary|conclusion))\ ?,\ |(?:al|taken\ )?together\ ?,?\ )?  # a preamble
    (?:however|but|yet|nevertheless|nonetheless|conversely|instead|rather\ ?,|still|otherwise|and|or|nor|so|whereas
    |also|moreover|further(?:more|\ ?,)|besides|additionally|similarly|likewise|again|then|next|thereafter
    |afterwards?|subsequently|meanwhile|finally|lastly|(?:later|consistently|particularly|correspondingly)\ ?,
    |(?:first|second|third|fourth|fifth)(?:ly|\ ?,|\ is)|thus|therefore
    |hence|consequently|accordingly|indeed|specifically|alternatively|briefly|namely|in\ brief|to\ do\ so
    |more\ (?:specifically|importantly)|in\ (?:addition|contrast|comparison)(?!\ (?:to|with))|even\ so
    |in\ (?:particular|fact|turn|other\ words|doing\ so|that|(?:all|both|either)\ cases?\ ?,)
    |(?:by|on\ the)\ (?:contrast|comparison|contrary)|on\ (?:the\ )?one\ hand
    |as\ (?:a\ (?:result|consequence)(?!\ of)|such|(?:noted|mentioned|stated|discussed)(?!\ by))|at\ the\ same\ time
    |the\ (?:former|other|same|previous|second|third|resulting|resultant|corresponding|opposite|authors)
    |(?:in\ )?the\ (?:first|second|last)\ (?:one|was|is)|(?:under|with|for)\ both(?!.*\ and\ )
    |he|she|they|his|her|their|its|that|others|an\ alternative|one\ (?:possib\w+|explanation|reason)
    |similar\ (?:results?|findings?|trends?|patterns?|effects?)|(?:\w+\ ){0,2}(?:of|among)\ them
    |the\ (?:studies|values?|changes?|differences?|effects?|associations?|increase|decrease|reduction)
        \ (?:are|is|was|were|indicate[sd]?|suggest(?:s|ed)?|show(?:s|ed)?|remain(?:s|ed)|persist(?:s|ed))
    |(?:a\ majority|the\ majority|both|each|neither)\ (?:are|is|was|were|did|have|had)|both\ of
    |those(?!\ (?:who|with|in)\b)
    |it(?!\ (?:is|was|has\ been|remains|seems|appears|(?:can|may|could)\ be)\ (?:\w+\ ){0,3}
        (?:that|to|whether|if|how)\b)
    )(?![\w-])""",
    re.VERBOSE,
)
# A pointer anywhere in the first clause leans too. The pattern is tried only where one of these words stands.
_POINTING_WORDS = frozenset(
    """this these then next also thus therefore again remaining latter both similar such rest another further
    however hand above earlier previous foregoing previously example instance it""".split()
)
_POINTER = re.compile(
    rf"""\b(?:these|this(?!\ {_THE_WORK.replace(" ", "[ ]")})|(?<!and\ )(?<!,\ )(?:then|thus|therefore|again)
    |(?<!but\ )(?<!and\ )(?<!,\ )also(?!\ (?:known|called|referred|named))|we\ next
    |the\ (?:remaining|latter|rest|above|(?:previous|foregoing)\ (?:considerations|facts))
    |such(?!\ as\b|\ that\b)|(?<!one\ )another|further\ (?:sub)?divided
    |both\ (?!groups|arms|sexes)(?:[a-z]+s|children|men|women|mice)\b(?!\ and)|a\ similar|(?:for|to|of|with)\ it,
    |(?<!;\ )(?<!\()(?:however|for\ (?:example|instance))|on\ the\ other\ hand
    |^as\ \w+\ (?:above|earlier|previously))\b""",
    re.VERBOSE,
)
_SUMS_UP = re.compile(
    r"(?:taken together|together|collectively|altogether|overall|in (?:summary|conclusion)) ?,? these "
    r"(?:results|data|findings)|(?:to (?:the best of )?our knowledge ?,? )?this (?:is|was) (?:an?|the first) (?!.*such)"
)
_OPENING, _FIRST_CLAUSE = 140, 11  # characters, words


def leans(sentence: str) -> bool:
    if sentence[-1] in '"”' and sentence.count('"') + sentence.count("“") + sentence.count("”") == 1:
        return True  # the end of a quotation
    words = sentence[:_OPENING].lower().lstrip("\"“'‘(").split()
    opening, clause = " ".join(words), " ".join(words[:_FIRST_CLAUSE])
    if _OPENS_ON_ANOTHER.match(opening) or "that study" in opening or "that trial" in opening:
        return True
    pointer = not _POINTING_WORDS.isdisjoint(clause.replace(",", " ").split()) and _POINTER.search(opening)
    points = pointer and pointer.start() < len(clause) and not _SUMS_UP.match(opening)
    return bool(points) or sentence.endswith(("however.", "though.", " too.", "either."))
