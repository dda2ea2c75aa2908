"""Headings with their levels, and the paragraphs between them."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from nutgraf.readers.blocks import Block, Heading
from nutgraf.readers.pdf.passages import NUMBERED, Passage
from nutgraf.readers.pdf.prose import Role, paragraphs
from nutgraf.readers.pdf.style import Body, is_bold, is_italic
from nutgraf.readers.pdf.wording import Wording

Look = tuple[int, bool, bool, bool, bool]


def blocks(found: list[tuple[Passage, Role]], body: Body, wording: Wording) -> Iterator[Block]:
    levels = _levels([passage for passage, role in found if role == "heading"])
    for role, group in groupby(found, itemgetter(1)):
        passages = [passage for passage, _ in group]
        if role == "heading":
            yield from (Heading(_title(wording.text(each.lines)), levels[each]) for each in passages)
        else:
            yield from map(wording.paragraph, paragraphs(passages, body))


def _title(text: str) -> str:
    return text.strip(" .:-") or text


def _look(heading: Passage, main_font: str) -> Look:
    """Sorts the more prominent later."""
    font = heading.font
    return (
        round(heading.size * 2),
        heading.text.isupper(),
        font == main_font,
        is_bold(font),
        not is_italic(font),
    )


def _levels(headings: list[Passage]) -> dict[Passage, int]:
    """By numbering, or else by type. None ranks above "Methods" and its kind."""
    if not headings:
        return {}
    named = [each for each in headings if each.part not in (None, "back")]
    counts = Counter(_look(each, "")[:2] for each in named)
    main = max(named or headings, key=lambda each: (min(counts[_look(each, "")[:2]], 2), _look(each, "")))
    levels = {}
    above: list[Look] = []
    for heading in headings:
        top = _look(main, main.font)
        look = min(_look(heading, main.font), top)
        numbered = NUMBERED.match(heading.text)
        depth = numbered[1].count(".") if numbered and numbered[1] else 0
        is_main = look == top and not depth
        above = [] if is_main else [top, *(each for each in above[1:] if each > look)]
        levels[heading] = depth + 1 if depth else len(above) + 1
        above.append(look)
    return levels
