"""The body of an article: its headings and prose, without captions, tables, small print and references."""

import re
from collections.abc import Iterator

from nutgraf.readers.pdf import heads
from nutgraf.readers.pdf.floats import TABLE_NOTE, continues_caption, is_caption
from nutgraf.readers.pdf.passages import ITEM, Passage
from nutgraf.readers.pdf.prose import CONTENTS, Role, is_boilerplate, is_solid, is_wordy, runs_on
from nutgraf.readers.pdf.style import Body, names_references, same_size

# For a list of references that has no heading.
_REFERENCE = re.compile(
    r"""(?:\[\d+\]|\d+\.?)?\s*
    (?:[A-Z][\w'’-]+,?\ (?:[A-Z]\.?\ ?){1,3}[,.] | (?:[A-Z]\.\ ?){1,3}[A-Z][\w'’-]+,)
    .{10,400}? (?:\d{4}\ ?;\s?\d+ | \d+\ ?[:,]\ ?e?\d+[–-]\d+ | doi)""",
    re.VERBOSE,
)
_CHAPTER = re.compile(r"chapter\b|\d\d?\.?\s+[^\W\d]", re.IGNORECASE)


def roles(passages: list[Passage], body: Body) -> Iterator[tuple[Passage, Role]]:
    """The headings and prose among the passages."""
    passages = [piece for passage in passages for piece in heads.split_run_in(passage, body)]
    walk = _Walk(body)
    for i, passage in enumerate(passages):
        yield from walk.step(passage, passages[i + 1 : i + 4])


class _Walk:
    """Judges each passage by what came before it."""

    def __init__(self, body: Body) -> None:
        self._body = body
        self._size = body.size  # a section, such as the methods, may be set smaller
        self._last: Passage | None = None  # the latest prose under this part's heading
        self._pending: list[Passage] = []  # headings, if prose follows them
        self._caption: Passage | None = None  # until the prose resumes
        self._has_concluded = self._is_past_prose = False

    def step(self, passage: Passage, after: list[Passage]) -> Iterator[tuple[Passage, Role]]:
        body, last, caption = self._body, self._last, self._caption
        opens_part = self._enter(passage, after)
        if self._is_past_prose:
            return
        if opens_part:
            yield from ((each, "heading") for each in [*heads.directly_above(self._pending, passage), passage])
            self._last, self._pending, self._caption = None, [], None
        elif is_caption(passage, last, body) or (caption and continues_caption(caption, passage, last, body)):
            self._caption = passage
            self._drop_pending(passage)
        elif self._may_be_heading(passage, after):
            self._pending = [*self._pending[-2:], passage]
        elif self._is_prose(passage):
            headings = heads.directly_above(self._pending, passage)
            if passage.text[0].islower() and last and not last.is_closed:
                # A line of italics in the middle of a sentence is no heading.
                yield from ((each, "prose") for each in headings if each.flow is last.flow)
            else:
                yield from ((each, "heading") for each in headings)
            yield passage, "prose"
            self._last, self._pending, self._caption = passage, [], None
        else:
            self._drop_pending(passage)

    def _drop_pending(self, passage: Passage) -> None:
        self._pending = [each for each in self._pending if each.flow is not passage.flow]

    def _enter(self, passage: Passage, after: list[Passage]) -> bool:
        """Whether the passage opens one of the customary parts of an article, which is then noted."""
        body, part = self._body, passage.part
        if self._is_past_prose and passage.size > 1.15 * body.size and _CHAPTER.match(passage.text):
            self._is_past_prose = self._has_concluded = False
        if not part or not heads.opens_part(passage, after, body, self._is_past_prose or bool(self._caption)):
            return False
        if self._has_concluded and passage.text[-1] == ":" and part == "methods":
            return False  # "Methodology:" among the authors' contributions
        text = heads.text_under(passage, after, body)
        if part == "back":
            self._is_past_prose |= self._has_concluded or names_references(passage.text)
            # Small print, such as a box of abbreviations, does not end the section around it.
            return passage.size > 0.95 * body.size and (text is None or body.has_size(text.size))
        self._is_past_prose, self._has_concluded = False, part in ("discussion", "conclusion")
        if text and 0.7 < text.size / body.size < 1.2:
            self._size = text.size
        elif not same_size(passage.size, self._size):
            self._size = body.size
        return True

    def _may_be_heading(self, passage: Passage, after: list[Passage]) -> bool:
        body, last = self._body, self._last
        is_note = self._caption and len(passage.text) > 60 and passage.is_closed
        if is_note or passage.size <= 0.85 * self._size or passage.part == "back":
            return False
        if heads.stands_out(passage, body, last.font if last and self._size != body.size else body.font):
            return True
        before = self._pending[-1] if self._pending else last
        return bool(after) and heads.stands_alone(passage, before, after[0], body)

    def _is_prose(self, passage: Passage) -> bool:
        body, last, text, in_float = self._body, self._last, passage.text, self._caption is not None
        follows = last is not None and last.flow is passage.flow and not in_float
        if not (body.has_size(passage.size) or same_size(passage.size, self._size)):
            return last is not None and follows and _is_quotation(passage, last, body)
        if _is_clutter(passage) or (in_float and TABLE_NOTE.match(text)):
            return False
        if follows and ITEM.match(text):
            return True
        has_body_font = body.font in passage.fonts
        if is_solid(passage, body):
            is_table = in_float and (passage.is_loose(body, 1.25) or not (is_wordy(text, 0.5) or _reads_on(passage)))
            # A box has a font of its own, and so has the hidden text that a cropped figure may carry.
            is_in_section = passage.font == last.font if last else not body.has_size(passage.size)
            return not is_table and (has_body_font or follows or is_in_section)
        if passage.is_loose(body):
            return False
        if last and (follows or passage.is_closed) and last.font in passage.fonts and runs_on(last, passage, body):
            return True
        is_full = passage.right - passage.left > 0.8 * body.width
        if follows:
            return is_wordy(text, 0.15 if is_full else 0.45)
        if in_float:
            return has_body_font and is_full and is_wordy(text, 0.65)
        return has_body_font and (is_full or passage.is_closed) and is_wordy(text, 0.45)


def _is_clutter(passage: Passage) -> bool:
    text = passage.text
    return bool(_REFERENCE.match(text) or CONTENTS.search(text[-30:])) or (passage.page < 3 and is_boilerplate(text))


def _reads_on(passage: Passage) -> bool:
    """Prose that is thick with figures still has lines that open in lower case."""
    return sum(line.text[0].islower() for line in passage.lines) > len(passage.lines) / 5


def _is_quotation(passage: Passage, last: Passage, body: Body) -> bool:
    """Quotations and lists may be set smaller, but unlike a footnote they are indented or announced."""
    text = passage.text
    is_near = passage.is_under(last, 2.4) and 0.8 < passage.size / body.size < 1.1
    is_inset = passage.left > last.flow.left + 0.8 * body.size or last.text[-1] == ":" or passage.is_set_like(last)
    is_sentence = len(text) > 30 and is_wordy(text, 0.55) and not passage.is_loose(body)
    return is_near and is_inset and is_sentence and not is_boilerplate(text)
