"""What floats over a web page, and a browser prints with it: a menu, or a notice about cookies."""

import re
from collections import Counter

from nutgraf.readers.pdf.passages import Passage

_NOTICE = re.compile(r"(?:^|\. )(?:We(?: and our [\w ]{1,30})?|(?:This|Our) (?:web)?site) uses? (?:\w+ )?cookies\b")
_LONGEST_NOTICE = 6  # lines


def without_cookie_notices(passages: list[Passage]) -> list[Passage]:
    """Where a notice stands apart from the text, its buttons go with it."""
    short = (each for each in passages if len(each.lines) <= _LONGEST_NOTICE and "cookies" in each.text)
    notices = {each for each in short if _NOTICE.search(each.text)}
    banners = {each.flow for each in notices if len(each.flow.lines) <= _LONGEST_NOTICE}
    return [each for each in passages if each not in notices and each.flow not in banners]


def without_fixed(passages: list[Passage]) -> list[Passage]:
    """Leave out what stands at the same place on nearly every page. In notes that may be a fact, copied forward."""
    places = [(each.text, round(each.left), round(each.lines[0].y)) for each in passages]
    counts, most = Counter(places), max(0.8 * passages[-1].page, 2)
    return [each for each, place in zip(passages, places, strict=True) if counts[place] <= most]
