"""The one pass over a text that makes its Analysis."""

import re
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.document import Document, Span
from nutgraf.errors import LimitError
from nutgraf.language.analysis import Analysis, Sentences
from nutgraf.language.arrays import Ints
from nutgraf.language.citations import find_citations, replace_spans
from nutgraf.language.detection import detect_language, language_code
from nutgraf.language.idf import IdfTable
from nutgraf.language.lexicon import STOP, lexicon
from nutgraf.language.splitting import split_english, split_other
from nutgraf.language.tokens import HIDDEN, Tokens, scan
from nutgraf.layout import paragraphs

MOST_CHARACTERS = 50_000_000
_ENGLISH_STOP_SHARE = 0.22  # English prose has a third, and other languages under a tenth
_BLOCK = 100_000
_BETWEEN_WORDS = re.compile(r"[^\W_](?=\s)")


def analyze_document(
    document: Document,
    language: str | None = None,
    *,
    idf: IdfTable | None = None,
    cites: bool = True,
    blocks: list[Span] | None = None,
) -> Analysis:
    """With `cites` off nothing is taken for a citation mark, as clinical text needs. `blocks` are the paragraphs."""
    text = document.text
    if len(text) > MOST_CHARACTERS:
        raise LimitError(
            f"{document.source or 'The text'} has {len(text):,} characters, and the limit for one document "
            f"is {MOST_CHARACTERS:,}. Split it."
        )
    citations = find_citations(text, document.citations) if cites else []
    visible = replace_spans(text, citations, HIDDEN)
    assumed = language_code(language) if language else "en"
    tokens, word_starts = _scan_in_blocks(visible, assumed)
    is_english = np.count_nonzero(tokens.flagged(STOP)) >= _ENGLISH_STOP_SHARE * len(tokens)
    language = assumed if language or is_english else detect_language(visible)
    if language != assumed:
        tokens = tokenize(visible, language)
    blocks = _rejoined(blocks, visible) if blocks else paragraphs(visible)
    sentences = _sentences(document, visible, blocks, tokens, word_starts, language)
    return Analysis(document, language, tokens, sentences, citations, word_starts, idf_table=idf)


def tokenize(text: str, language: str) -> Tokens:
    """The tokens alone, for a title, a query or a phrase."""
    return _scan_in_blocks(text, language)[0]


def _scan_in_blocks(text: str, language: str) -> tuple[Tokens, Ints]:
    """A book is scanned a block at a time, which keeps the work in the processor's cache."""
    blocks: list[tuple[NDArray[Any], ...]] = []
    start = 0
    while start < len(text) or not blocks:
        cut = _BETWEEN_WORDS.search(text, start + _BLOCK)
        end = cut.end() if cut else len(text)
        forms, starts, ends, marks, word_starts = scan(text[start:end])
        words = lexicon(language).describe(forms)
        if end - start == len(text):
            return Tokens(starts, ends, marks, words), word_starts
        blocks.append((starts + start, ends + start, marks, words, word_starts + start))
        start = end
    *columns, word_starts = map(np.concatenate, zip(*blocks, strict=True))
    return Tokens(*columns), word_starts


def _rejoined(blocks: list[Span], visible: str) -> list[Span]:
    """A citation mark at the start of a line takes the line end with it, and so joins two paragraphs."""
    joined = blocks[:1]
    for start, end in blocks[1:]:
        joined.append(Span(joined.pop().start if visible[start - 1] == HIDDEN else start, end))
    return joined


def _sentences(
    document: Document, visible: str, blocks: list[Span], tokens: Tokens, word_starts: Ints, language: str
) -> Sentences:
    if language == "en":
        is_cased = not (visible[:2000].islower() or visible[:2000].isupper())
        split = (split_english(visible, block, is_cased) for block in blocks)
    else:
        split = (split_other(visible, block, language) for block in blocks)
    starts, ends = np.fromiter(chain.from_iterable(chain.from_iterable(split)), np.intp).reshape(-1, 2).T
    first_tokens = tokens.starts.searchsorted(np.concatenate([starts, [len(visible)]]))
    lengths = first_tokens[1:] - first_tokens[:-1]
    prose = lengths > 0
    # A text of nothing but headings or back matter still has something to say.
    if document.not_prose and (in_body := prose & (_places(starts, document.not_prose) < 0)).any():
        prose = in_body
    return Sentences(
        starts,
        ends,
        words=word_starts.searchsorted(ends) - word_starts.searchsorted(starts, "right") + 1,
        lengths=lengths,
        paragraphs=np.array([block.start for block in blocks], np.intp).searchsorted(starts, "right") - 1,
        sections=_places(starts, tuple(Span(each.start, each.end) for each in document.sections)),
        prose=prose,
    )


def _places(offsets: Ints, spans: tuple[Span, ...]) -> Ints:
    """The span that holds each offset, or -1."""
    if not spans:
        return np.full(len(offsets), -1)
    starts, ends = np.array(spans).T
    places = starts.searchsorted(offsets, "right") - 1
    return np.where(offsets < ends[places], places, -1)
