"""The task of similarity (Saeed and others): how close a text, two summaries and its keyword lists are."""

from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Self

from nutgraf.api.keywords import keywords
from nutgraf.errors import InputError, OptionError
from nutgraf.evaluation.data import Example
from nutgraf.evaluation.report import Row
from nutgraf.evaluation.task import Task
from nutgraf.keyphrases.combined import SECOND, SHARE
from nutgraf.keyphrases.forms import reduced_forms, similarities
from nutgraf.keyphrases.pagerank import FIXED_COUNT
from nutgraf.models.store import ModelPath
from nutgraf.summarizers.budget import Length
from nutgraf.summarizers.methods import method_named

_LONGEST = 3 * FIXED_COUNT
_COMBINED = "combined"


@dataclass(frozen=True, kw_only=True)
class Similarity(Task):
    """Its one method is the summary beside `frequency`. A row is a form, with its cosine to every form."""

    DEFAULTS = (SECOND,)
    BASELINE = _COMBINED

    ratio: float = SHARE

    @classmethod
    def planned(cls, names: list[str], baseline: str | None, model: ModelPath | None, **options: Any) -> Self:
        if len(names) > 1 or names == ["frequency"] or baseline or model:
            raise OptionError("similarity takes one method, the summary beside frequency, and no baseline or model.")
        Length(ratio=options.get("ratio"))
        return replace(super().planned(names, None, None, **options), baseline=_COMBINED)

    @classmethod
    def every_method(cls) -> list[str]:
        raise OptionError("similarity takes one method, such as embedding or bm25.")

    @classmethod
    def model_kind(cls, method: str) -> str | None:
        return method_named(method).model

    @property
    def settings(self) -> list[str]:
        return [f"ratio:{self.ratio:.3g}|second:{next(iter(self.methods))}|cosine:tf-idf", *super().settings]

    def score(self, example: Example, number: int | None) -> list[Row]:
        if len(example.documents) > 1:
            raise InputError("is a set of texts, and keywords are found in one. Join them.")
        (analysis,), (second,) = self.analyze(example).parts, self.methods
        forms = reduced_forms(analysis, share=self.ratio, second=second)
        lists = [[keyword.text for keyword in each] for each in forms.lists.values()]
        if not lists[-1]:
            raise InputError("has no keywords to compare.")
        summaries = list(forms.summaries.values())
        names = [f"{name} summary" for name in ("frequency", second)]
        names += [*(f"{name} keywords" for name in ("text", "frequency", second)), _COMBINED]
        # Two controls for the combined list's length: the text's own ranking, cut where that list ends, and
        # cut at the mean of its length. The mean is not known yet, so every cut is scored.
        ranking = [keyword.text for keyword in keywords(analysis, top=_LONGEST, method="pagerank")]
        lists += [ranking[: len(lists[-1])], *(ranking[:count] for count in range(1, _LONGEST + 1))]
        texts = [*summaries, *map("\n".join, lists)]
        sizes = [{"words": len(text.split())} for text in texts]
        for size, each in zip(sizes[len(summaries) :], lists, strict=True):
            size["keywords"] = len(each)
        labels = [*names, "same length", *map(_fixed, range(1, _LONGEST + 1))]
        columns = [f"to {name}" for name in ("text", *names)]
        return [
            Row(example.id, label, dict(zip(columns, cosines, strict=False)) | size, text)
            for label, cosines, size, text in zip(labels, similarities(analysis, texts)[1:], sizes, texts, strict=True)
        ]

    def finish(self, rows: list[Row]) -> list[Row]:
        mean = round(fmean(row.scores["keywords"] for row in rows if row.method == _COMBINED))
        others = set(map(_fixed, range(1, _LONGEST + 1))) - {_fixed(mean)}
        return [row for row in rows if row.method not in others]


def _fixed(count: int) -> str:
    return f"fixed {count}"
