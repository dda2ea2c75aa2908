"""Tells an article's prose from the rest in Word, Markdown and HTML, which show only how text looks."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nutgraf.document import Document
from nutgraf.readers import bibliographic
from nutgraf.readers.blocks import Block, Heading, Paragraph, assemble
from nutgraf.readers.headings import Part, names_references, part_named

LONGEST_HEADING = 160
_SHORTEST_ABSTRACT = 300
_LONGEST_FRONT_MATTER = 8000
_CAPTION = re.compile(
    r"(?:Supplementa\w+ )?(?:Fig(?:ure|ura|\.)?|Tab(?:le|la|ela|leau|elle)|Abbildung|Ecuación|Equation)"
    r" ?S?\d+ ?(?:[.:|](?!\d)|$)",
    re.IGNORECASE,
)
_EXHIBITS = re.compile(r"(?:list of )?(?:figures?|tables?)(?: (?:legends?|captions?|and \w+))?:?", re.IGNORECASE)
_RUN_IN = re.compile(r"([^.:—]{5,30})[.:—]\s*")
_TITLE_LABEL = re.compile(r"(?:title|título|titre|titel|titolo): ", re.IGNORECASE)
_INSTITUTION = re.compile(r"Universi|Depart[ae]?ment|Institut|Hospital|School of|Faculty|@")


def part_of(block: Block) -> Part | None:
    return part_named(block.text) if len(block.text) <= LONGEST_HEADING else None


def is_article(headings: Iterable[Block]) -> bool:
    """A letter or a scan's report has "Background" and "Findings" too, and no line of it may be dropped."""
    parts = {"references" if _is_references(each) else part_of(each) for each in headings} - {None, "back"}
    return "abstract" in parts or (len(parts) >= 2 and not parts.isdisjoint({"methods", "references"}))


def document(blocks: Iterable[Block], title: str = "", metadata: Mapping[str, Any] | None = None) -> Document:
    body = list(without_captions(blocks))
    abstract: list[Block] = []
    if has_skeleton := is_article(block for block in body if isinstance(block, Heading)):
        title, abstract, body = _split_front(title, list(_without_trailings(body)))
    # A page may begin its headings at <h3>.
    top = min((block.level for block in body if isinstance(block, Heading) and block.level), default=1)
    body = [Heading(b.text, b.level - top + 1) if isinstance(b, Heading) and b.level else b for b in body]
    may_be_article = has_skeleton or "doi" in (metadata or ())
    return assemble(body, title=title, abstract=abstract, metadata=metadata, may_be_article=may_be_article)


def without_captions(blocks: Iterable[Block]) -> Iterator[Block]:
    """A caption opens with "Figure 1.", or is the paragraph under a heading that does."""
    is_legend = False
    for block in blocks:
        is_label = bool(_CAPTION.match(block.text))
        if not is_label and (isinstance(block, Heading) or not is_legend):
            yield block
        is_legend = is_label and isinstance(block, Heading)


def _is_references(block: Block) -> bool:
    return len(block.text) <= LONGEST_HEADING and names_references(block.text)


def _run_in_part(block: Block) -> Part | None:
    """The part that a paragraph names in its opening words, as in "Abstract: We asked"."""
    match = _RUN_IN.match(block.text)
    return part_of(Heading(match[1])) if match and isinstance(block, Paragraph) else None


def _without_trailings(blocks: list[Block]) -> Iterator[Block]:
    """Leave out legends, and all that follows the references until a part of the article proper opens."""
    skipping: Heading | None = None
    for block in blocks:
        if isinstance(block, Heading):
            is_sibling = skipping and block.level and block.level <= (skipping.level or 0)
            if _is_references(block) or _EXHIBITS.fullmatch(block.text):
                skipping = skipping if skipping and _is_references(skipping) else block
            elif part_of(block) not in (None, "back") or (skipping and is_sibling and not _is_references(skipping)):
                skipping = None
        if not skipping and _run_in_part(block) != "back":
            yield block


def _split_front(title: str, blocks: list[Block]) -> tuple[str, list[Block], list[Block]]:
    """The title, the abstract, and the rest without authors and addresses."""
    start = next((i for i, block in enumerate(blocks) if _opens_article(block)), None)
    if start is None or sum(len(block.text) for block in blocks[:start]) > _LONGEST_FRONT_MATTER:
        return title, [], blocks
    front, opening, after = blocks[:start], blocks[start], blocks[start + 1 :]
    if front and not title and _is_title(front[0]):
        labelled = next((each for each in front if _TITLE_LABEL.match(each.text)), front[0])
        title, front = _TITLE_LABEL.sub("", labelled.text, count=1), front[1:]
    if isinstance(opening, Paragraph):
        return title, list(bibliographic.abstract_blocks(_RUN_IN.sub("", opening.text, count=1))), after
    prose = [i for i, block in enumerate(front) if _is_prose(block)]
    if part_of(opening) == "abstract" or (_is_summary(opening) and not prose):
        return title, *_headed_abstract(opening, after)
    if not prose:
        return title, [], [opening, *after]
    is_headed = prose[0] > 0 and isinstance(front[prose[0] - 1], Heading)
    long = [front[i] for i in prose if len(front[i].text) >= _SHORTEST_ABSTRACT]
    # Prose above "Introduction" is the abstract. Above "Methods" it is the introduction.
    if part_of(opening) == "introduction" and long and not is_headed:
        return title, [front[i] for i in prose], [opening, *after]
    return title, [], [*front[prose[0] - is_headed :], opening, *after]


def _is_title(block: Block) -> bool:
    return len(block.text) <= 2 * LONGEST_HEADING and (bool(_TITLE_LABEL.match(block.text)) or not _is_prose(block))


def _opens_article(block: Block) -> bool:
    if isinstance(block, Paragraph):
        return _run_in_part(block) == "abstract"
    return part_of(block) not in (None, "back") or _is_summary(block)


def _is_summary(heading: Heading) -> bool:
    return heading.text.lower().strip(" :") in ("summary", "zusammenfassung")


def _headed_abstract(heading: Heading, blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """A structured abstract has the same headings as the body: they are its own until one comes again."""
    headings = [(i, block) for i, block in enumerate(blocks) if isinstance(block, Heading)]
    outer = [i for i, each in headings if not (each.level and heading.level and each.level > heading.level)]
    end = next(iter(outer), len(blocks))
    parts = [part_of(each) for _, each in headings]
    if "results" in parts[:8]:
        results = parts.index("results")
        again = [i for i, each in headings[results + 1 : results + 8] if part_of(each) == "introduction"]
        if again and "results" in parts[results + 1 :] and (end == 0 or end > again[0]):
            end = again[0]
    if headings and headings[0][0] > 0 and parts[0] == "introduction":
        end = headings[0][0]
    if sum(len(block.text) for block in blocks[:end]) > _LONGEST_FRONT_MATTER:
        # Nothing marks its end, so the body has begun without a heading or with a lesser one.
        end = max(1, next((i for i, _ in headings if 0 < i < 4), 1))
    abstract: list[Block] = []
    for block in blocks[:end]:
        if part_of(block) == "back":
            break
        abstract += bibliographic.abstract_blocks(block.text) if isinstance(block, Paragraph) else [block]
    return abstract, blocks[end:]


def _is_prose(block: Block) -> bool:
    """Sentences, and not a list of names or addresses."""
    words = block.text.split()
    is_closed = len(block.text) >= _SHORTEST_ABSTRACT or block.text.endswith((".", "。"))
    in_sentences = sum(word != word.lower() for word in words) <= len(words) / 2
    is_address = len(_INSTITUTION.findall(block.text)) * 100 > len(block.text)
    return isinstance(block, Paragraph) and is_closed and in_sentences and not is_address
