"""What stands before the body of an article: its title, abstract, keywords and DOI."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from nutgraf.readers.blocks import Block, Heading, Paragraph
from nutgraf.readers.headings import part_named
from nutgraf.readers.pdf.passages import Passage, ends_sentence
from nutgraf.readers.pdf.prose import is_boilerplate, is_heading_like, is_solid, paragraphs
from nutgraf.readers.pdf.style import Body
from nutgraf.readers.pdf.wording import Wording

ABSTRACT = re.compile(r"\W{0,2}(?:A ?B ?S ?T ?R ?A ?C ?T|[Aa] ?b ?s ?t ?r ?a ?c ?t|(?:Executive )?[Ss]ummary|(?:EXECUTIVE )?SUMMARY)(?:\s*[:.—–|-]\s*|\s*$|\s+(?=[A-Z]))")
KEYWORDS = re.compile(r"(?:k ?e ?y[ -]?w ?o ?r ?d ?s?|index terms|key terms)(?: and phrases)?\b\s*[:.—–|-]?\s*", re.IGNORECASE)
DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)\]]")
_LABEL_WORD = r"""(?:background|introduction|context|importance|rationale|objectives?|aims?|purpose|goals?|design|settings?
    |participants|patients|subjects|materials?|methods?|methodology|interventions?|exposures?|measurements|measures?
    |outcomes?|results?|findings|discussion|conclusions?|interpretation|significance|relevance|implications|limitations
    |funding|registration|presentation|case|trial|study|main|principal|key|clinical|report)"""
_LABEL = re.compile(rf"{_LABEL_WORD}(?:(?:,?\ and\ |\ ?[/&,]\ ?|\ ){_LABEL_WORD}){{0,4}}\b", re.IGNORECASE | re.VERBOSE)
_AFTER_LABEL = re.compile(r"\s*[:.—–]\s*|\s*$|\s+(?=[A-Z][a-z ])")
_CITATION = re.compile(r"\d{4};\s?\d+")
_INNER_LABEL = re.compile(r"(?<=[.)]) (?=[A-Z][A-Za-z/&, ]{2,45}[:.] )")
_NOTICE = re.compile(r"(?:^|\s)(?:©|[&\ufffd] ?(?=20\d\d)|Copyright\b)")
_SEPARATORS = (r"[;·•|∙\ufffd]| [.–—-] ", ",")
_LONGEST_ABSTRACT = 5_000  # characters


class Front(NamedTuple):
    abstract: list[Block]
    keywords: list[str]
    rest: list[Passage]


def opening(passages: list[Passage]) -> list[Passage]:
    """The pages on which front matter may stand: a few in an article, more in a thesis."""
    last = passages[0].page + 2 + passages[-1].page // 10
    return list(takewhile(lambda passage: passage.page <= last, passages))


def split_front(passages: list[Passage], title: Passage | None, body: Body, wording: Wording) -> Front:
    front = opening(passages)
    after_title = front.index(title) + 1 if title else 0
    abstract = _abstract(front, after_title, body)
    keywords = _keywords(front)
    start = _body_start(front, front.index(abstract[-1]) + 1 if abstract else after_title, body)
    return Front(
        list(_abstract_blocks(abstract, body, wording)),
        _split_keywords(keywords, wording),
        [passage for passage in passages[start:] if passage not in keywords],
    )


def _label(text: str) -> tuple[str, int] | None:
    """The label that opens a part of a structured abstract, and where the text after it begins."""
    label = _LABEL.match(text) if text[:1].isupper() else None
    after = label and _AFTER_LABEL.match(text, label.end())
    return (label[0], after.end()) if label and after else None


def _is_label(passage: Passage) -> bool:
    label = _label(passage.text)
    return label is not None and label[1] == len(passage.text)


def _abstract(front: list[Passage], after_title: int, body: Body) -> list[Passage]:
    start = _abstract_start(front, after_title, body)
    found: list[Passage] = []
    for i, passage in enumerate(front[start:] if start is not None else (), start or 0):
        if _is_sentences(passage, body) or (_label(passage.text) and not _is_label(passage)):
            return found + _abstract_from(front[i:], found, body)
        if _is_label(passage) or ABSTRACT.fullmatch(passage.text):
            found.append(passage)
    return []


def _abstract_from(passages: list[Passage], headings: list[Passage], body: Body) -> list[Passage]:
    """What is set like its first paragraph, up to the keywords, a heading, or text in the type of the body."""
    found, model = passages[:1], passages[0]
    labels = {label[0].lower() for each in [*headings, model] if (label := _label(each.text))}
    certain = 1  # its first paragraph and its labelled parts, should nothing mark its end
    for passage in passages[1:]:
        label, last = _label(passage.text), found[-1]
        is_alike = passage.is_set_like(model) and not is_heading_like(passage, body, model.font)
        is_near = passage.flow is last.flow and passage.size > 0.9 * model.size
        if part_named(label[0] if label else passage.text[:60]) == "introduction":
            return found
        if KEYWORDS.match(passage.text) and (is_near or is_alike):
            return found
        if sum(len(each.text) for each in found) > _LONGEST_ABSTRACT:
            break
        if label and (is_alike or (labels and _is_label(passage))) and label[0].lower() not in labels:
            labels.add(label[0].lower())
        elif is_alike and not _is_label(passage):
            is_next = is_near or _is_label(last) or not ends_sentence(last.text) or _is_sentences(passage, body)
            if not is_next or is_boilerplate(passage.text) or _CITATION.search(passage.text[:90]):
                continue
        elif is_near or label or (body.has_size(passage.size) and is_solid(passage, body) and ends_sentence(last.text)):
            break
        else:
            continue
        found.append(passage)
        if label or (certain == len(found) - 1 and not ends_sentence(last.text)):
            certain = len(found)
    is_like_body = body.has_size(model.size) and model.font == body.font
    return found[:certain] if is_like_body else found


def _is_sentences(passage: Passage, body: Body) -> bool:
    """Not a list of authors or addresses, in which most words have a capital."""
    words = passage.text.split()
    is_prose = len(words) > 15 and sum(word[0].islower() for word in words) > 0.55 * len(words)
    return is_prose and not is_boilerplate(passage.text) and not KEYWORDS.match(passage.text)


def _abstract_start(front: list[Passage], after_title: int, body: Body) -> int | None:
    """At its heading. Without one, at the first prose, if that stands apart from the body."""
    introduction = next((i for i, p in enumerate(front) if part_named(p.text[:60]) in ("introduction", "methods")), None)
    for i, passage in enumerate(front):
        is_late = introduction is not None and i > introduction
        if ABSTRACT.match(passage.text) and not (is_late and passage.text[0] in "SsE"):
            return i
    for i, passage in enumerate(front[after_title:], after_title):
        if _label(passage.text):
            parts = [part_named(label[0]) for p in front[i : i + 14] if (label := _label(p.text))]
            ends = [j for j, p in enumerate(front[i : i + 14], i) if p.text.lower().startswith(("conclusion", "interpretation"))]
            if ends and len(parts) > 2 and sum(len(p.text) for p in front[i : ends[0]]) < 3_500:
                return i
        if i == introduction:
            break
        if len(passage.text) > 250 and _is_sentences(passage, body):
            is_apart = not body.has_size(passage.size) or passage.font != body.font
            is_wider = abs(passage.right - passage.left - body.width) > 0.12 * body.width
            is_introduced = introduction is not None and part_named(front[introduction].text) == "introduction"
            return i if is_apart or is_wider or (is_introduced and front[introduction or 0].page <= passage.page + 1) else None
    return None


def _abstract_blocks(passages: list[Passage], body: Body, wording: Wording) -> Iterator[Block]:
    for lines in paragraphs(passages, body):
        paragraph = wording.paragraph(lines)
        heading, notice = ABSTRACT.match(paragraph.text), _NOTICE.search(paragraph.text, len(paragraph.text) - 600)
        text = paragraph.text[heading.end() if heading else 0 : notice.start() if notice else None]
        cuts = [match.end() for match in _INNER_LABEL.finditer(text) if _label(text[match.end() :])]
        for start, end in pairwise([0, *cuts, len(text)]):
            if label := _label(text[start:end]):
                yield Heading(label[0], 1)
            yield Paragraph(text[start + (label[1] if label else 0) : end].strip(), (), paragraph.pages[:1])
        if notice:
            return


def _body_start(front: list[Passage], start: int, body: Body) -> int:
    """At the introduction if that comes soon, past summaries for lay readers and lists of highlights."""
    skipped = 0
    for i, passage in enumerate(front[start:], start):
        part = part_named(passage.text) if len(passage.text) < 60 else None
        if part == "introduction":
            return i
        skipped += len(passage.text) if body.has_size(passage.size) and is_solid(passage, body) else 0
        if part in ("methods", "results") or skipped > 1_000 * front[-1].page:
            break
    for i, passage in enumerate(front[start:], start):
        if body.has_size(passage.size) and _is_sentences(passage, body):
            while i > start and front[i - 1].flow is passage.flow and is_heading_like(front[i - 1], body, body.font):
                i -= 1
            return i
    return start


def _keywords(front: list[Passage]) -> list[Passage]:
    """The passage that names them, and those under it if they stand one to a line."""
    for i, passage in enumerate(front):
        if passage.text[0].isupper() and KEYWORDS.match(passage.text):
            found = [passage]
            for following in front[i + 1 : i + 12]:
                last = found[-1]
                drop = following.lines[0].y - last.lines[-1].y
                is_first = last is passage and KEYWORDS.fullmatch(passage.text)
                is_more = following.is_set_like(last) and drop < 1.7 * last.size and len(following.lines) < 4 and len(following.text) < 90
                if not (-1 < drop < 3 * following.size and (is_first or is_more)) or part_named(following.text):
                    break
                found.append(following)
            return found
    return []


def _split_keywords(passages: list[Passage], wording: Wording) -> list[str]:
    lines = [line for passage in passages for line in passage.lines]
    text = KEYWORDS.sub("", wording.text(lines), count=1)
    separator = next((each for each in _SEPARATORS if re.search(each, text)), None)
    terms = re.split(separator, text) if separator else [KEYWORDS.sub("", wording.text([line])) for line in lines]
    return [term for each in terms if (term := each.strip(" ."))]
