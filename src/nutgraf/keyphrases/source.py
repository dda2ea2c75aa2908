"""The text that keywords come from: title, abstract and body, and never the authors' own list."""

import re
from dataclasses import dataclass

import numpy as np

from nutgraf.document import SECTION_KINDS, Document
from nutgraf.language.analysis import Analysis, join
from nutgraf.language.arrays import Ints, Mask
from nutgraf.language.pipeline import analyze_document
from nutgraf.readers.blocks import fold

# A zone is one of these, or BODY plus a place in SECTION_KINDS.
TITLE, ABSTRACT, BODY = range(3)
ZONES = BODY + len(SECTION_KINDS)

_LIST_LABEL = re.compile(
    r"\W{0,4}(?:(?:author|mesh|additional)\W{1,2})?"
    r"(?:key[\s-]?words?(?: and phrases)?|key[\s-]?phrases|(?:index|key|mesh)\sterms|schlüsselwörter"
    r"|schlagwörter|mots[\s-]cl[ée]f?s|palabras\sclaves?|palavras[\s-]chaves?|parole\schiave|关键词|キーワード)"
    r"[*_\s]{0,4}(?:[:：—–.]|-\s|(?<=\s)(?=(?-i:[A-Z]))|$)",
    re.IGNORECASE,
)
_LABEL_OPENINGS = np.zeros(1 << 16, bool)  # by a word's first two bytes
for _opening in "key author mesh additional index sch mots pa 关 キ".split():
    _LABEL_OPENINGS[int.from_bytes(_opening.encode()[:2], "little")] = True


@dataclass(frozen=True)
class Source:
    body: Analysis
    analysis: Analysis  # the title and abstract, where the body's text does not hold them, and then the body
    zones: Ints  # by sentence
    used: Mask  # by sentence
    abstract_start: int
    body_start: int

    @property
    def head_sentences(self) -> int:
        return len(self.zones) - len(self.body.sentences)


def gather(body: Analysis) -> Source:
    document, sentences = body.document, body.sentences
    kinds = [BODY + SECTION_KINDS.index(section.kind) for section in document.sections]
    zones = np.array([*kinds, BODY])[sentences.sections]
    used = sentences.prose.copy()
    # A string keeps its title and abstract in place, marked as not prose.
    title, abstract = document.title, document.abstract if document.has_body else ""
    paragraphs = set(abstract.split("\n\n"))
    for start, end in document.not_prose if title or abstract else ():
        if end - start > 2 * len(document.title + document.abstract) + 100:
            continue  # such as the references, which are slow to fold
        written = fold(document.text[start:end])
        if (is_title := bool(title) and written.lstrip("# ") == title) or written in paragraphs:
            inside = slice(*sentences.starts.searchsorted((start, end)))
            zones[inside], used[inside] = TITLE if is_title else ABSTRACT, sentences.lengths[inside] > 0
            title, abstract = ("", abstract) if is_title else (title, "")
    if not (title or abstract):
        return Source(body, body, zones, used & ~_own_list(body), 0, 0)

    abstract_start = len(title) + 2
    head = analyze_document(Document(f"{title}\n\n{abstract}"), body.language, idf=body.idf_table)
    analysis = join([head, body])
    zones = np.concatenate([np.where(head.sentences.starts < abstract_start, TITLE, ABSTRACT), zones])
    used = np.concatenate([head.sentences.prose, used]) & ~_own_list(analysis)
    return Source(body, analysis, zones, used, abstract_start, analysis.part_starts[1])


def _own_list(analysis: Analysis) -> Mask:
    """From a "Keywords:" label to the end of its paragraph, or of the next if the label stands alone."""
    sentences, text = analysis.sentences, analysis.document.text
    listed = np.zeros(len(sentences), bool)
    worded = sentences.lengths.nonzero()[0]
    openings = analysis.tokens.words["prefix"][analysis.first_tokens[worded]] & 0xFFFF
    for sentence in worded[_LABEL_OPENINGS[openings]].tolist():
        start, end = sentences.starts.item(sentence), sentences.ends.item(sentence)
        if label := _LIST_LABEL.match(text, start, end):
            last = min(sentence + (not text[label.end() : end].strip("*_ ")), len(sentences) - 1)
            listed[sentence : sentences.paragraphs.searchsorted(sentences.paragraphs[last], "right")] = True
    return listed
