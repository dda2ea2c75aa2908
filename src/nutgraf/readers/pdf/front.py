"""Parts an article's front matter from its body."""

from itertools import takewhile
from typing import NamedTuple

from nutgraf.readers.blocks import Block
from nutgraf.readers.pdf.abstract import abstract_blocks, find_abstract, is_sentences
from nutgraf.readers.pdf.heads import stands_out
from nutgraf.readers.pdf.keywords import find_keywords, split_keywords
from nutgraf.readers.pdf.passages import Passage
from nutgraf.readers.pdf.prose import is_boilerplate, is_solid
from nutgraf.readers.pdf.style import Body
from nutgraf.readers.pdf.wording import Wording


class Front(NamedTuple):
    abstract: list[Block]
    keywords: list[str]
    rest: list[Passage]


def opening(passages: list[Passage]) -> list[Passage]:
    """The pages on which front matter may stand: a few in an article, more in a thesis."""
    last = passages[0].page + 2 + passages[-1].page // 6
    return list(takewhile(lambda passage: passage.page <= last, passages))


def split_front(passages: list[Passage], title: Passage | None, body: Body, wording: Wording) -> Front:
    front = opening(passages)
    after_title = front.index(title) + 1 if title else 0
    abstract, keywords = find_abstract(front, after_title, body), find_keywords(front)
    taken = {*abstract, *keywords}
    start = front.index(abstract[-1]) + 1 if abstract else after_title
    # An abstract in the right column may stand beside the introduction.
    start = next(
        (i for i, each in enumerate(front[:start]) if each.part == "introduction" and each not in taken),
        start,
    )
    return Front(
        list(abstract_blocks(abstract, body, wording)),
        split_keywords(keywords, wording),
        [passage for passage in passages[_body_start(front, start, body) :] if passage not in taken],
    )


def _body_start(front: list[Passage], start: int, body: Body) -> int:
    """At the introduction if that comes soon, past summaries for lay readers and lists of highlights."""
    skipped = 0
    for i, passage in enumerate(front[start:], start):
        part = passage.part
        if part == "introduction":
            return i
        skipped += len(passage.text) if body.has_size(passage.size) and is_solid(passage, body) else 0
        if part in ("methods", "results") or skipped > 1_000 * front[-1].page:
            break
    for i, passage in enumerate(front[start:], start):
        if body.has_size(passage.size) and is_sentences(passage):
            while i > start and front[i - 1].flow is passage.flow and _leads_in(front[i - 1], body):
                i -= 1
            return i
    return start


def _leads_in(passage: Passage, body: Body) -> bool:
    """A heading, or an opening paragraph too short to be told from a list of authors by its words."""
    is_sentence = passage.is_closed and body.has_size(passage.size) and passage.font == body.font
    return stands_out(passage, body, body.font) or (is_sentence and not is_boilerplate(passage.text))
