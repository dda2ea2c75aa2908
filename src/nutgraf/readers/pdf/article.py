"""The body of an article: its headings and prose, without captions, tables, small print and references."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nutgraf.readers.headings import part_named
from nutgraf.readers.pdf.passages import ITEM, NUMBERED, Passage, ends_sentence
from nutgraf.readers.pdf.prose import (
    CONTENTS,
    Role,
    is_boilerplate,
    is_heading_like,
    is_solid,
    is_wordy,
    runs_on,
)
from nutgraf.readers.pdf.style import REFERENCES, Body, same_size

_CAPTION = re.compile(
    r"""(?:(?:Supplementa\w+|Extended\ Data|Appendix)\ )?
    (?i:f\ ?i\ ?g(?:\ ?u\ ?r\ ?e)?|t\ ?a\ ?b\ ?l\ ?e|scheme|(?:text)?box|chart|graph|algorithm)\.?\s*(?:[A-Z]?\d+(?:\.\d+)?|[IVX]+)
    (?:\s*[.:|–—]\s|\s*[.:]?$|\s+(?=[A-Z(]))""",
    re.VERBOSE,
)
_REFERENCE = re.compile(
    r"(?:\[\d+\]|\d+\.?)?\s*(?:[A-Z][\w'’-]+,? (?:[A-Z]\.? ?){1,3}[,.]|(?:[A-Z]\. ?){1,3}[A-Z][\w'’-]+,).{10,400}?"
    r"(?:\d{4} ?;\s?\d+|\d+ ?[:,] ?e?\d+[–-]\d+|doi)"
)
_TABLE_NOTE = re.compile(r"[*∗†‡§#]|(?:Notes?|Sources?|Abbreviations?|Legend)[:.]|(?:Data|Values) (?:are|were) (?:\w+ as|means?|n\b)")
_CHAPTER = re.compile(r"chapter\b|\d\d?\.?\s+[^\W\d]", re.IGNORECASE)


def roles(passages: list[Passage], body: Body) -> Iterator[tuple[Passage, Role]]:
    """The headings and prose among the passages."""
    passages = [piece for passage in passages for piece in _split_run_in(passage, body)]
    last: Passage | None = None  # the latest prose
    pending: list[Passage] = []  # headings, if prose follows them
    caption: Passage | None = None
    size = body.size  # a section, such as the methods, may be set smaller
    past_prose = has_concluded = False
    for passage, following in zip(passages, [*passages[1:], None], strict=True):
        text = passage.text
        part = part_named(text) if len(text) < 70 and not text[0].islower() else None
        is_references = len(text) < 40 and not text[0].islower() and REFERENCES.fullmatch(text) is not None
        if (part or is_references) and not _heads(passage, following, body, past_prose or caption is not None):
            part, is_references = None, False
        if is_references or (part == "back" and has_concluded and not text.endswith((".", ":"))):
            past_prose = True
        elif part not in (None, "back") or (_CHAPTER.match(text) and passage.size > 1.15 * body.size):
            past_prose, has_concluded = False, part in ("discussion", "conclusion")
        if past_prose:
            continue
        if part:
            yield from ((heading, "heading") for heading in [*_above(pending, passage), passage])
            last, pending, caption = None, [], None
            size = following.size if following and part != "back" and _is_section_text(following, body) else body.size
        elif _CAPTION.match(text) and not (last and _continues_at_label(last, passage, body)):
            caption, pending = passage, [each for each in pending if each.flow is not passage.flow]
        elif caption and _belongs_to(caption, passage):
            caption = passage
        elif (
            passage.size > 0.85 * size
            and is_heading_like(passage, body, last.font if last and size != body.size else body.font)
            and not passage.is_loose(body._replace(pitch=1.3 * body.pitch))
        ) or (following and _stands_alone(passage, pending[-1] if pending else last, following, body)):
            pending.append(passage)
        elif _is_prose(passage, last, body, size, caption is not None):
            headings = _above(pending, passage)
            if text[0].islower() and last and not ends_sentence(last.text):
                # A line of italics in the middle of a sentence is no heading.
                yield from ((each, "prose") for each in headings if each.flow is last.flow)
            else:
                yield from ((each, "heading") for each in headings)
            yield passage, "prose"
            last, pending, caption = passage, [], None
        elif pending and pending[-1].flow is passage.flow:
            pending = [each for each in pending if each.flow is not passage.flow]


def _stands_alone(passage: Passage, before: Passage | None, following: Passage, body: Body) -> bool:
    """A heading in the type of the body shows only by the space around it, and by having no full stop."""
    text = passage.text
    if len(passage.lines) > 2 or len(text) > 100 or not text[0].isupper() or text[-1] in ",;" or ends_sentence(text):
        return False
    is_spaced = following.lines[0].y - passage.lines[-1].y > 1.3 * body.leading * body.size
    is_after_stop = before is None or (ends_sentence(before.text) and before.text[-1] != ":") or (len(before.lines) == 1 and len(before.text) < 60)
    is_before_prose = not following.text[0].islower() and body.has_size(following.size) and (is_solid(following, body) or body.font not in following.fonts)
    return body.has_size(passage.size) and is_spaced and is_after_stop and is_before_prose and is_wordy(text, 0.6) and not passage.is_loose(body)


def _above(pending: list[Passage], passage: Passage) -> list[Passage]:
    """Those that stand directly above a passage, or at the foot of the column before it."""
    found: list[Passage] = []
    for heading in reversed(pending[-3:]):
        drop = passage.lines[0].y - heading.lines[-1].y
        is_above = heading.page == passage.page and -1 < drop < 6 * heading.size
        if not (is_above or (drop < 0 and (NUMBERED.match(heading.text) or heading.size >= passage.size))):
            break
        found.insert(0, passage := heading)
    return found


def _heads(passage: Passage, following: Passage | None, body: Body, in_float: bool) -> bool:
    """Whether a customary name is a heading here, and not a cell of a table or a label in a chart."""
    if following is None or CONTENTS.search(following.text[-30:]):
        return False
    if passage.size > 1.05 * body.size:
        return True
    has_text = following.lines[0].y > passage.lines[-1].y + 1 and len(following.text) > 30 and not following.is_loose(body)
    if in_float or passage.size < 0.9 * body.size:
        return has_text and (is_solid(following, body) or not in_float)
    return not (passage.text[-1] == "." and passage.font == body.font and not passage.text.isupper())


def _is_section_text(passage: Passage, body: Body) -> bool:
    return 0.7 * body.size < passage.size < 1.2 * body.size and is_solid(passage, body) and not _CAPTION.match(passage.text) and body.font in passage.fonts


def _continues_at_label(last: Passage, passage: Passage, body: Body) -> bool:
    """As in "... is shown in / Table 2. The next ..."."""
    return passage.lines[0].fonts[0] == body.font and passage.is_set_like(last) and not ends_sentence(last.text) and last.text[-3:] in (" in", "see", "and")


def _belongs_to(caption: Passage, passage: Passage) -> bool:
    drop = passage.lines[0].y - caption.lines[-1].y
    is_bare_label = len(caption.text) < 12 and _CAPTION.match(caption.text) is not None
    return passage.flow is caption.flow and drop < (2.6 if is_bare_label else 1.45) * passage.size and passage.size < 1.02 * caption.size


def _is_prose(passage: Passage, last: Passage | None, body: Body, size: float, in_float: bool) -> bool:
    text = passage.text
    follows = last is not None and last.flow is passage.flow and not in_float
    if not (body.has_size(passage.size) or same_size(passage.size, size)):
        return last is not None and follows and _is_quotation(passage, last, body)
    if _REFERENCE.match(text) or CONTENTS.search(text[-30:]) or (passage.page < 3 and is_boilerplate(text)):
        return False
    if in_float and _TABLE_NOTE.match(text):
        return False
    if is_solid(passage, body):
        is_own_font = body.font in passage.fonts or follows or last is None or passage.font == last.font
        return is_own_font and (not in_float or is_wordy(text, 0.3 if len(passage.lines) > 4 else 0.55))
    if passage.is_loose(body) and not (ITEM.match(text) and follows):
        return False
    if last and runs_on(last, passage, body) and (follows or ends_sentence(text)) and last.font in passage.fonts:
        return True
    if in_float:
        return body.font in passage.fonts and passage.right - passage.left > 0.85 * body.width and is_wordy(text, 0.65)
    is_full = passage.right - passage.left > 0.8 * body.width
    return (follows or is_full or ends_sentence(text)) and is_wordy(text, 0.45) and (follows or body.font in passage.fonts)


def _is_quotation(passage: Passage, last: Passage, body: Body) -> bool:
    """Quotations and lists may be set smaller, but unlike a footnote they are indented or announced."""
    is_near = passage.lines[0].y - last.lines[-1].y < 2.6 * body.size
    is_inset = passage.left > last.flow.left + 0.8 * body.size or last.text[-1] == ":" or passage.is_set_like(last)
    is_sentence = len(passage.text) > 30 and is_wordy(passage.text, 0.55) and not passage.is_loose(body)
    return 0.8 < passage.size / body.size < 1.1 and is_near and is_inset and is_sentence and not is_boilerplate(passage.text)


def _split_run_in(passage: Passage, body: Body) -> list[Passage]:
    """Part a heading from the paragraph that begins on its line."""
    first = passage.lines[0]
    font = first.fonts[0]
    if font == body.font or passage.size < 0.8 * body.size or _CAPTION.match(first.text) or first.text[0].islower():
        return [passage]
    index = next((i for i, line in enumerate(passage.lines[:3]) if line.fonts[2] != font), None)
    if index is None:
        return [passage]
    line = passage.lines[index]
    cut = line.lead if line.fonts[0] == font else 0
    head, rest = line.text[:cut].rstrip(), line.text[cut:].lstrip()
    heading = [*passage.lines[:index], *([replace(line, text=head, fonts=(font, font, font), right=line.left)] if head else [])]
    if not (heading and rest and heading[-1].text[-1] in ".:" and len(heading[-1].text) + 9 * index > 5 and not rest[0].islower()):
        return [passage]
    opening = replace(line, text=rest, fonts=(line.fonts[2], line.fonts[2], line.fonts[2]), lead=0, left=line.left + (line.right - line.left) * cut / len(line.text))
    return [Passage(heading, passage.flow), Passage([opening, *passage.lines[index + 1 :]], passage.flow)]
