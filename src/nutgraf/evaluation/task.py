"""What the tasks of `evaluate` share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from hashlib import file_digest
from itertools import chain
from pathlib import Path
from time import process_time
from typing import Any, ClassVar, Self, TypeVar

from nutgraf.api.analysis import analyze
from nutgraf.api.models import load_model
from nutgraf.document import Document
from nutgraf.errors import InputError, OptionError
from nutgraf.evaluation.data import Example
from nutgraf.evaluation.report import Row
from nutgraf.language.analysis import Analysis
from nutgraf.language.citations import replace_spans
from nutgraf.models.store import ModelPath, kind_of

T = TypeVar("T")

_REHEARSAL = "Trials test new drugs in adults. Some drugs lower blood pressure.\n\nOther drugs fail the trials."


class Unlabelled(InputError):
    """A document has nothing to score against."""


@dataclass(frozen=True, kw_only=True)
class Task:
    """A task's own options are its further fields."""

    DEFAULTS: ClassVar[tuple[str, ...]]  # the methods, when none is named
    BASELINE: ClassVar[str]

    methods: Mapping[str, ModelPath | None]  # each with its model
    baseline: str
    language: str | None = None
    bare: bool = False

    @classmethod
    def planned(cls, names: list[str], baseline: str | None, model: ModelPath | None, **options: Any) -> Self:
        """From a user's options, of which those not given are None."""
        given = {name: value for name, value in options.items() if value is not None}
        if foreign := sorted(given.keys() - {each.name for each in fields(cls)}):
            raise OptionError(f"The task {cls.__name__.lower()} has no use for {foreign[0]}. Leave it out.")
        others = [each.name for each in given.get("summaries", ())]
        names = [*chain(*(cls.every_method() if name == "all" else [name] for name in names))]
        names = names or ([] if others else list(cls.DEFAULTS))
        baseline = baseline or (cls.BASELINE if cls.BASELINE in names else (names or others)[0])
        kinds = {name: cls.model_kind(name) for name in [*names, *[baseline] * (baseline not in others)]}
        if len({*kinds, *others}) < len(kinds) + len(others):
            raise OptionError("A file of summaries has the name of a method or of another file. Rename it.")
        kind = None if model is None else load_model(kind_of, model)
        if kind and kind not in kinds.values():
            raise OptionError(f"{model} is a model for {kind}, and none of the methods uses one. Leave it out.")
        methods = {name: model if own == kind else None for name, own in kinds.items()}
        return cls(methods=methods, baseline=baseline, **given)

    @classmethod
    def every_method(cls) -> list[str]:
        raise NotImplementedError

    @classmethod
    def model_kind(cls, method: str) -> str | None:
        """The kind of model that a method takes. An unknown method is an error."""
        raise NotImplementedError

    @property
    def settings(self) -> list[str]:
        """For the signature."""
        models = {Path(model) for model in self.methods.values() if model}
        return [
            f"language:{self.language or 'auto'}",
            f"input:{'bare' if self.bare else 'document'}",
            *(f"model:{model.name}@{_digest(model)}" for model in models),
        ]

    def score(self, example: Example, number: int | None) -> list[Row]:
        """A row for each method. `number` is the example's place in the data, where that is known."""
        raise NotImplementedError

    def finish(self, rows: list[Row]) -> list[Row]:
        """What can be worked out only when every document has been seen."""
        return rows

    def rehearse(self) -> None:
        """Load models and libraries, so that a bad option fails early and no time includes loading."""
        self.score(Example("", (Document(_REHEARSAL),), (_REHEARSAL,), ("drugs", "trials", "adults")), None)

    def analyze(self, example: Example) -> "Analyzed":
        texts = [_body(document) if self.bare else document for document in example.documents]
        start = process_time()
        parts = [analyze(text, language=self.language) for text in texts]
        return Analyzed(parts, process_time() - start)


@dataclass(frozen=True)
class Analyzed:
    parts: list[Analysis]
    seconds: float

    def timed(self, method: Callable[[list[Analysis]], T]) -> tuple[T, float]:
        """What a method gives, and the milliseconds that it would take alone."""
        # A copy has none of the layers, such as tags, that an earlier method paid for.
        parts = [replace(part) for part in self.parts]
        start = process_time()
        result = method(parts)
        return result, 1000 * (self.seconds + process_time() - start)


def _digest(model: Path) -> str:
    with model.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:8]


def _body(document: Document) -> str:
    return replace_spans(document.text, list(document.not_prose), "")
