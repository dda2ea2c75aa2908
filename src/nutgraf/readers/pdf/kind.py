"""Whether a PDF is an article, other long prose, or a short document of which every line counts."""

import re
from typing import Literal

from nutgraf.readers.pdf.abstract import names_abstract
from nutgraf.readers.pdf.front import opening
from nutgraf.readers.pdf.keywords import opens_keywords
from nutgraf.readers.pdf.passages import Passage
from nutgraf.readers.pdf.prose import is_solid
from nutgraf.readers.pdf.style import Body, names_references

_ABOUT_A_PERSON = re.compile(r"^Dear (?![Ee]ditor|Sir)|\b(?:DOB|D\.O\.B|MRN|NHS (?:[Nn]umber|No)|Date of [Bb]irth ?:)")


def _is_long_prose(passages: list[Passage], body: Body) -> bool:
    solid = sum(len(each.text) for each in passages if len(each.lines) > 2 and is_solid(each, body))
    return solid > 6_000 and solid > 0.5 * sum(len(each.text) for each in passages)


def kind_of(passages: list[Passage], body: Body, has_doi: bool) -> Literal["article", "prose", "note"]:
    """A letter from a clinic also has its "Background", "Results" and "Summary", so those do not tell."""
    front = [each for each in opening(passages) if each.text[0].isupper() or len(each.text) < 20]
    signs = any(map(names_abstract, front)) + any(map(opens_keywords, front))
    if not signs and any(_ABOUT_A_PERSON.search(each.text[:120]) for each in passages[:30]):
        return "note"
    signs += has_doi
    parts = {each.part for each in passages} - {None, "back", "abstract"}
    has_references = any(each.part and names_references(each.text) for each in passages)
    is_study = "methods" in parts or any(each.part and "introduction" in each.text.lower() for each in front)
    if _is_long_prose(passages, body):
        return "article" if signs or has_references or (is_study and len(parts) > 2) else "prose"
    if signs:
        return "article" if signs + has_references + len(parts) > 1 else "note"
    return "article" if is_study and 2 * has_references + len(parts) > 3 else "note"
