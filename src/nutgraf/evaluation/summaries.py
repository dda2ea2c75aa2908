"""The task of summaries: every method's summary against the references."""

from dataclasses import dataclass, replace
from functools import partial

from nutgraf.api.summaries import summarize
from nutgraf.errors import InputError, OptionError
from nutgraf.evaluation.data import Example
from nutgraf.evaluation.measures import Judge, sentence_lines
from nutgraf.evaluation.oracle import oracle
from nutgraf.evaluation.outputs import Outputs
from nutgraf.evaluation.report import Row
from nutgraf.evaluation.rouge import signature
from nutgraf.evaluation.task import Task, Unlabelled
from nutgraf.language.analysis import Analysis, join
from nutgraf.summarizers.budget import Length
from nutgraf.summarizers.methods import METHODS, method_named

ORACLE = "oracle"


@dataclass(frozen=True, kw_only=True)
class Summaries(Task):
    DEFAULTS = ("auto", "textrank", "lead", ORACLE)
    BASELINE = "lead"

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    sentence_ratio: float | None = None
    summaries: tuple[Outputs, ...] = ()
    stem: bool = True
    ascii: bool = False

    def __post_init__(self) -> None:
        Length(ratio=self.sentence_ratio)
        if self.length != Length() and self.sentence_ratio:
            raise OptionError("Give the length in one way only: sentence_ratio stands alone.")

    @classmethod
    def every_method(cls) -> list[str]:
        return [*METHODS, ORACLE]

    @classmethod
    def model_kind(cls, method: str) -> str | None:
        return None if method == ORACLE else method_named(method).model

    @property
    def length(self) -> Length:
        return Length(self.words, self.sentences, self.ratio)

    @property
    def settings(self) -> list[str]:
        lengths = {**vars(self.length), "sentence-ratio": self.sentence_ratio}
        given = [f"{name}:{value}" for name, value in lengths.items() if value]
        return [*(given or ["length:auto"]), signature(stem=self.stem, ascii=self.ascii), *super().settings]

    def rehearse(self) -> None:
        Task.rehearse(replace(self, summaries=()))

    def score(self, example: Example, number: int | None) -> list[Row]:
        _check(example)
        others = {each.name: each.of(example, number) for each in self.summaries}
        analyzed = self.analyze(example)
        source = _whole(analyzed.parts)
        judge = Judge(source, example.references, stem=self.stem, ascii=self.ascii)
        length = self.length
        if self.sentence_ratio:
            length = Length(sentences=max(round(self.sentence_ratio * int(source.sentences.prose.sum())), 1))
        rows = []
        for method in self.methods:
            if method == ORACLE:
                texts = (_oracle(source, reference, length) for reference in judge.references)
                found = [Row(example.id, method, judge(text), text) for text in texts]
                rows.append(max(found, key=lambda row: row.scores["rouge1_f1"] + row.scores["rouge2_f1"]))
            else:
                text, ms = analyzed.timed(partial(self._summarize, method, length, example.query))
                rows.append(Row(example.id, method, judge(text) | {"ms": ms}, text))
        for name, text in others.items():
            text = sentence_lines(text, source.language)
            rows.append(Row(example.id, name, judge(text), text))
        return rows

    def _summarize(self, method: str, length: Length, query: str | None, parts: list[Analysis]) -> str:
        text = parts if len(parts) > 1 else parts[0]
        summary = summarize(text, **vars(length), method=method, query=query, model=self.methods[method])
        return "\n".join(sentence.text for sentence in summary.sentences)


def _check(example: Example) -> None:
    if not any(document.text.strip() for document in example.documents):
        raise InputError("has no text to summarize.")
    if example.references:
        return
    if not example.document.has_body:
        raise InputError(
            "has an abstract and no body, and a summary of the abstract cannot be scored against it. Use the full text."
        )
    if example.keyphrases and "columns" in example.document.metadata:
        raise Unlabelled("has keyphrases and no reference summary. Score them with --task keywords.")
    raise Unlabelled("has no abstract or reference summary. In a table, name it with --reference-column.")


def _whole(parts: list[Analysis]) -> Analysis:
    return join(parts) if len(parts) > 1 else parts[0]


def _oracle(source: Analysis, reference: str, length: Length) -> str:
    selection = oracle(source, reference, length.budget(source.prose_words))
    starts, ends = source.sentences.starts, source.sentences.ends
    return "\n".join(source.display(starts.item(i), selection.cut_at or ends.item(i)) for i in selection.chosen)
