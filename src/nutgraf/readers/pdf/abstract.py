"""An article's abstract: with a heading or without, in one paragraph or in labelled parts."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nutgraf.readers.blocks import Block, Heading, Paragraph
from nutgraf.readers.headings import opens_as_back_matter, part_named
from nutgraf.readers.pdf.heads import stands_out
from nutgraf.readers.pdf.keywords import opens_keywords
from nutgraf.readers.pdf.passages import Passage
from nutgraf.readers.pdf.prose import is_boilerplate, is_solid, paragraphs
from nutgraf.readers.pdf.style import Body
from nutgraf.readers.pdf.wording import Wording

_AFTER = r"(?:\s*[:.—–|-]\s*|\s*$|\s+(?=[A-Z]))"
_ABSTRACT = re.compile(rf"\W{{0,2}}(?i:a ?b ?s ?t ?r ?a ?c ?t){_AFTER}")
_SUMMARY = re.compile(rf"(?=[SE])(?i:(?:executive )?summary){_AFTER}")
_LABEL_WORD = r"""(?:background|introduction|context|importance|rationale|objectives?|aims?|purpose|goals?
    |design|settings?|participants|patients|subjects|materials?|methods?|methodology|interventions?|exposures?
    |measurements|measures?|outcomes?|results?|findings|discussion|conclusions?|interpretation|significance
    |relevance|implications|limitations|ethics|dissemination|analysis|funding|registration|presentation|case
    |trial|study|main|principal|key|clinical|report)"""
_LABEL = re.compile(rf"{_LABEL_WORD}(?:(?:,?\ and\ |\ ?[/&,]\ ?|\ ){_LABEL_WORD}){{0,4}}\b", re.IGNORECASE | re.VERBOSE)
_AFTER_LABEL = re.compile(r"\s*[:.—–]\s*|\s*$|\s+(?=[A-Z][a-z ])")
_CITATION = re.compile(r"\d{4};\s?\d+")
_INNER_LABEL = re.compile(r"(?<=[.)]) (?=[A-Z][A-Za-z/&, ]{2,45}[:.] )")
_NOTICE = re.compile(r"(?:^|\s)(?:©|[&\ufffd] ?(?=20\d\d)|Copyright\b)")
_LONGEST = 5_000  # characters


def names_abstract(passage: Passage) -> bool:
    return passage.part == "abstract" or bool(_ABSTRACT.match(passage.text))


def find_abstract(front: list[Passage], after_title: int, body: Body) -> list[Passage]:
    start = _start(front, after_title, body)
    headings: list[Passage] = []
    for i, passage in enumerate(front[start:], start):
        if _is_label(passage):
            headings.append(passage)
        elif is_sentences(passage) or _label(passage.text):
            return headings + _extent(front[i:], headings, body)
    return []


def abstract_blocks(passages: list[Passage], body: Body, wording: Wording) -> Iterator[Block]:
    for lines in paragraphs(passages, body):
        text, _, pages = wording.paragraph(lines)
        heading, notice = _ABSTRACT.match(text) or _SUMMARY.match(text), _NOTICE.search(text, len(text) - 600)
        text = text[heading.end() if heading else 0 : notice.start() if notice else None]
        cuts = [match.end() for match in _INNER_LABEL.finditer(text) if _label(text[match.end() :])]
        for start, end in pairwise([0, *cuts, len(text)]):
            if label := _label(text[start:end]):
                yield Heading(label[0], 1)
            yield Paragraph(text[start + (label[1] if label else 0) : end].strip(), (), pages[:1])
        if notice:
            return


def is_sentences(passage: Passage) -> bool:
    """Not a list of authors or addresses, in which most words have a capital."""
    words = passage.text.split()
    is_prose = len(words) > 15 and sum(word[0].islower() for word in words) > 0.55 * len(words)
    return is_prose and not is_boilerplate(passage.text) and not opens_keywords(passage)


def _label(text: str) -> tuple[str, int] | None:
    """The label that opens a part of a structured abstract, and where the text after it begins."""
    label = _LABEL.match(text) if text[:1].isupper() else None
    after = label and _AFTER_LABEL.match(text, label.end())
    return (label[0], after.end()) if label and after else None


def _is_label(passage: Passage) -> bool:
    label = _label(passage.text)
    return label is not None and label[1] == len(passage.text)


def _start(front: list[Passage], after_title: int, body: Body) -> int:
    """At its heading, or else at the first prose if that stands apart. Past the end if there is none."""
    opener = next((each for each in front if each.part in ("introduction", "methods")), front[-1])
    end = front.index(opener)
    headings = [
        i
        for i, passage in enumerate(front)
        if (names_abstract(passage) and passage.page <= opener.page) or (i < end and _SUMMARY.match(passage.text))
    ]
    if headings:
        # A menu or a table of contents may name it first.
        return next((i for i in headings if any(map(is_sentences, front[i : i + 8]))), headings[0])
    for i, passage in enumerate(front[after_title : end + 1], after_title):
        if _is_structured(front[i : i + 14]):
            return i
        if len(passage.text) > 250 and is_sentences(passage):
            is_apart = not body.has_size(passage.size) or passage.font != body.font
            is_wider = abs(passage.right - passage.left - body.width) > 0.12 * body.width
            is_before_body = opener.part == "introduction" and opener.page <= passage.page + 1
            return i if is_apart or is_wider or is_before_body else len(front)
    return len(front)


def _is_structured(passages: list[Passage]) -> bool:
    """Whether labelled parts begin here and soon come to a conclusion."""
    labels = length = 0
    for passage in passages if _label(passages[0].text) else ():
        labels += _label(passage.text) is not None
        if passage.text.lower().startswith(("conclusion", "interpretation")):
            return labels > 2 and length < 3_500
        length += len(passage.text)
    return False


def _extent(passages: list[Passage], headings: list[Passage], body: Body) -> list[Passage]:
    """What is set like the first paragraph, up to the keywords, a heading, or the type of the body."""
    found, model = passages[:1], passages[0]
    labels = {label[0].lower() for each in [*headings, model] if (label := _label(each.text))}
    certain = 1  # its first paragraph and its labelled parts, should nothing mark its end
    length = len(model.text)
    for passage in passages[1:]:
        label, last = _label(passage.text), found[-1]
        is_heading = stands_out(passage, body, model.font)
        is_alike = passage.is_set_like(model) and not is_heading
        is_near = passage.is_under(last, 7) and passage.size > 0.9 * model.size
        is_list = opens_keywords(passage) or passage.text.startswith("Abbreviations")
        is_list = is_list or (not label and opens_as_back_matter(passage.text, is_article=True))
        if (part_named(label[0]) if label else passage.part) == "introduction" or (is_list and (is_near or is_alike)):
            return found
        is_next_section = is_heading and passage.size > 1.1 * model.size and (is_near or passage.page > last.page)
        if length > _LONGEST or (is_next_section and last.is_closed and not label):
            # Too long, it may hold an introduction that has no heading.
            certain = len(found) if length < _LONGEST / 2 or passage.part == "back" else certain
            break
        is_body = body.has_size(passage.size) and is_solid(passage, body)
        if label and (is_alike or (labels and _is_label(passage))) and label[0].lower() not in labels:
            labels.add(label[0].lower())
        elif is_alike and not _is_label(passage):
            is_next = is_near or _is_label(last) or not last.is_closed or is_sentences(passage)
            if not is_next or is_boilerplate(passage.text) or _CITATION.search(passage.text[:90]):
                continue
        elif label or (last.is_closed and (is_near or is_body)):
            break
        else:
            continue
        found.append(passage)
        length += len(passage.text)
        if label or (certain == len(found) - 1 and not last.is_closed):
            certain = len(found)
    is_like_body = body.has_size(model.size) and model.font == body.font
    return found[:certain] if is_like_body else found
