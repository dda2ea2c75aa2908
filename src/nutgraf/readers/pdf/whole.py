"""A PDF that is no article, such as a letter, a note or a book. None of its text is judged to be clutter."""

from collections.abc import Iterator

from nutgraf.readers.pdf.heads import stands_out
from nutgraf.readers.pdf.passages import NUMBERED, Passage
from nutgraf.readers.pdf.prose import CONTENTS, Role, is_solid, runs_on
from nutgraf.readers.pdf.style import Body


def roles(passages: list[Passage], body: Body) -> Iterator[tuple[Passage, Role]]:
    """For long prose. In a note, a line in bold is more often a fact than a heading."""
    passages = [each for each in _notes_deferred(passages, body) if not CONTENTS.search(each.text[-30:])]
    for i, passage in enumerate(passages):
        is_prominent = passage.size > 1.07 * body.size or (
            NUMBERED.match(passage.text) and body.font not in passage.fonts
        )
        is_heading = (
            is_prominent
            and stands_out(passage, body, body.font)
            and any(is_solid(each, body) for each in passages[i + 1 : i + 4])
            and passage.part not in ("back", "abstract")
        )
        yield passage, "heading" if is_heading else "prose"


def _notes_deferred(passages: list[Passage], body: Body) -> Iterator[Passage]:
    """A footnote or caption that interrupts a sentence comes after it."""
    last: Passage | None = None
    notes: list[Passage] = []
    for passage in passages:
        is_open = last is not None and not last.is_closed and is_solid(last, body)
        if is_open and passage.size < 0.96 * body.size:
            notes.append(passage)
            continue
        if not (last and is_open and runs_on(last, passage, body)):
            yield from notes
            notes = []
        yield passage
        last = passage
    yield from notes
