"""The authors' own list of keywords."""

import re

from nutgraf.readers.pdf.passages import Passage
from nutgraf.readers.pdf.wording import Wording

_LABEL = re.compile(
    r"""(?:k\ ?e\ ?y[ -]?w\ ?o\ ?r\ ?d\ ?s? | (?:index|key)\ terms | palabras\ clave | palavras-chave
    | mots[ -]clés) (?:\ and\ phrases)?\b \s*([:.—–|-]?)\s*""",
    re.IGNORECASE | re.VERBOSE,
)
_SEPARATORS = (r"[;·•|∙\ufffd]| [.–—-] ", ",")


def opens_keywords(passage: Passage) -> bool:
    """Not so the sentence "Keywords used in the search were", which is prose."""
    label = _LABEL.match(passage.text) if passage.text[0].isupper() else None
    return label is not None and bool(label[1] or not passage.is_closed or passage.lines[0].lead)


def find_keywords(front: list[Passage]) -> list[Passage]:
    """The passage that names them, and those under it if they stand one to a line."""
    start = next((i for i, passage in enumerate(front) if opens_keywords(passage)), len(front))
    found = front[start : start + 1]
    for passage in front[start + 1 : start + 12]:
        last = found[-1]
        drop = passage.lines[0].y - last.lines[-1].y
        is_first = len(found) == 1 and _LABEL.fullmatch(last.text)
        is_more = passage.is_set_like(last) and drop < 1.7 * last.size and len(passage.text) < 90
        if passage.part or not (-1 < drop < 3 * passage.size and (is_first or is_more)):
            break
        found.append(passage)
    return found


def split_keywords(passages: list[Passage], wording: Wording) -> list[str]:
    lines = [line for passage in passages for line in passage.lines]
    text = _LABEL.sub("", wording.text(lines), count=1)
    if separator := next((each for each in _SEPARATORS if re.search(each, text)), None):
        terms = re.split(separator, text)
    else:
        terms = [_LABEL.sub("", wording.text([line])) for line in lines]
    return [term for each in terms if (term := each.strip(" ."))]
