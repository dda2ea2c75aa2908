"""A document as flat arrays. It is analysed once; every method after that is array arithmetic."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nutgraf.document import Document, Span
from nutgraf.language.abbreviations import Abbreviation, find_abbreviations
from nutgraf.language.arrays import Floats, Ints, Keys, Mask, factorize
from nutgraf.language.bag import Bag
from nutgraf.language.citations import replace_spans
from nutgraf.language.idf import IdfTable, inverse_frequency, shipped_idf
from nutgraf.language.lexicon import NUMBER, STOP
from nutgraf.language.tagger import tag
from nutgraf.language.tokens import Tokens
from nutgraf.language.vectors import Vectors, shipped_vectors

_BETWEEN_PARTS = "\n\n"


@dataclass(frozen=True)
class Sentences:
    starts: Ints
    ends: Ints
    words: Ints  # as a length limit counts them, without citation marks
    lengths: Ints  # in tokens
    paragraphs: Ints
    sections: Ints  # a place in `document.sections`, or -1
    prose: Mask  # False for headings and back matter, and for what an earlier method left out

    def __len__(self) -> int:
        return len(self.starts)


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    document: Document
    language: str
    tokens: Tokens
    sentences: Sentences
    citations: list[Span]
    word_starts: Ints
    parts: tuple["Analysis", ...] = ()  # what `join` made this of
    idf_table: IdfTable | None = field(default=None, kw_only=True)  # in place of the shipped one
    vector_table: Vectors | None = field(default=None, kw_only=True)

    def __repr__(self) -> str:
        return f"Analysis({len(self.sentences)} sentences, {len(self.tokens)} tokens, {self.language!r})"

    @cached_property
    def prose_words(self) -> int:
        return int(self.sentences.words @ self.sentences.prose)

    @cached_property
    def sentence_of_token(self) -> Ints:
        return np.arange(len(self.sentences)).repeat(self.sentences.lengths)

    @cached_property
    def first_tokens(self) -> Ints:
        """Where each sentence begins among the tokens."""
        firsts: Ints = self.sentences.lengths.cumsum() - self.sentences.lengths
        return firsts

    @cached_property
    def _terms(self) -> tuple[Keys, Ints]:
        return factorize(self.tokens.stems)

    @property
    def term_keys(self) -> Keys:
        """The distinct stems, sorted. A term's id is its place here."""
        return self._terms[0]

    @property
    def terms(self) -> Ints:
        """Each token's term id."""
        return self._terms[1]

    @cached_property
    def content(self) -> Mask:
        """The tokens of the prose that are neither stop words nor bare numbers."""
        return ~self.tokens.flagged(STOP | NUMBER) & self.sentences.prose[self.sentence_of_token]

    @cached_property
    def bag(self) -> Bag:
        """Counts of content terms by sentence."""
        return self.count(self.content)

    def count(self, tokens: Mask) -> Bag:
        """Counts of these tokens' terms by sentence."""
        shape = len(self.sentences), len(self.term_keys)
        return Bag.count(self.sentence_of_token[tokens], self.terms[tokens], shape)

    @cached_property
    def idf(self) -> Floats:
        """By term. The shipped table is English; in other languages the sentences serve as documents."""
        if self.idf_table or self.language == "en":
            return (self.idf_table or shipped_idf())(self.term_keys)
        return inverse_frequency(self.bag.rows_per_column(), int(self.sentences.prose.sum()))

    @cached_property
    def vectors(self) -> Floats:
        """A unit vector for each term, or zeros where there is none."""
        return self.word_vectors(self.term_keys)

    def word_vectors(self, stems: Keys) -> Floats:
        return (self.vector_table or shipped_vectors())(stems)

    @cached_property
    def tags(self) -> NDArray[np.uint8]:
        """A `tagger.Tag` for each token."""
        return tag(self.tokens, self.sentences.lengths, self.language)

    @cached_property
    def abbreviations(self) -> list[Abbreviation]:
        return find_abbreviations(self.document.text)

    @cached_property
    def part_starts(self) -> list[int]:
        """Where each part begins in the joined text."""
        return _part_starts(self.parts)

    def origin(self, offset: int) -> tuple[int, Document, int]:
        """The number of the part that holds an offset, its document, and where that begins in the joined text."""
        if not self.parts:
            return 0, self.document, 0
        number = bisect_right(self.part_starts, offset) - 1
        return number, self.parts[number].document, self.part_starts[number]

    def display(self, start: int, end: int) -> str:
        """A stretch of the text with white space folded and citation marks removed."""
        inside = self.citations[bisect_left(self.citations, (start,)) : bisect_left(self.citations, (end,))]
        shifted = [Span(a - start, b - start) for a, b in inside]
        return " ".join(replace_spans(self.document.text[start:end], shifted, "").split())

    def keeping(self, sentences: Mask | list[int]) -> "Analysis":
        """The same analysis with only these sentences as its prose. Layers of the tokens are shared."""
        prose = np.zeros(len(self.sentences), bool)
        prose[sentences] = True
        return self._sharing(replace(self, sentences=replace(self.sentences, prose=prose)), "vectors")

    def using(self, vectors: Vectors) -> "Analysis":
        return self._sharing(replace(self, vector_table=vectors))

    def _sharing(self, other: "Analysis", *layers: str) -> "Analysis":
        shared = self.__dict__.keys() & {"sentence_of_token", "_terms", "tags", "abbreviations", *layers}
        other.__dict__.update({name: self.__dict__[name] for name in shared})
        return other


def join(parts: Sequence[Analysis]) -> Analysis:
    """Several analyses as one, in the language of the longest, without reading their texts again."""
    offsets = _part_starts(parts)
    shifts = {"starts": offsets, "ends": offsets, "paragraphs": _starts([len(p.sentences) for p in parts])}

    def joined(layer: str) -> Any:
        tables = [getattr(part, layer) for part in parts]
        columns = {f.name: [getattr(table, f.name) for table in tables] for f in fields(tables[0])}
        for name in columns.keys() & shifts:
            columns[name] = [column + shift for column, shift in zip(columns[name], shifts[name], strict=True)]
        return type(tables[0])(**{name: _end_to_end(column) for name, column in columns.items()})

    longest = max(parts, key=lambda part: len(part.tokens))
    placed = list(zip(parts, offsets, strict=True))
    return Analysis(
        Document(_BETWEEN_PARTS.join(part.document.text for part in parts)),
        longest.language,
        joined("tokens"),
        joined("sentences"),
        [Span(start + offset, end + offset) for part, offset in placed for start, end in part.citations],
        np.concatenate([part.word_starts + offset for part, offset in placed]),
        tuple(parts),
        idf_table=longest.idf_table,
        vector_table=longest.vector_table,
    )


def _end_to_end(columns: list[NDArray[Any]]) -> NDArray[Any]:
    """Records are joined as bytes, since NumPy would copy them one field at a time."""
    kind = columns[0].dtype
    return np.frombuffer(b"".join(map(np.ndarray.tobytes, columns)), kind) if kind.names else np.concatenate(columns)


def _part_starts(parts: Sequence[Analysis]) -> list[int]:
    return _starts([len(part.document.text) + len(_BETWEEN_PARTS) for part in parts])


def _starts(sizes: list[int]) -> list[int]:
    return [0, *accumulate(sizes[:-1])]
