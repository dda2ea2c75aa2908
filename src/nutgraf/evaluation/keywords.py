"""The task of keywords: precision, recall and F1 against a document's keyphrases, matched by their stems."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from nutgraf.api.keywords import keywords
from nutgraf.errors import InputError, choose
from nutgraf.evaluation.data import Example
from nutgraf.evaluation.report import Row
from nutgraf.evaluation.rouge import Score, words
from nutgraf.evaluation.task import Task, Unlabelled
from nutgraf.keyphrases.methods import METHODS
from nutgraf.language.analysis import Analysis
from nutgraf.language.pipeline import tokenize
from nutgraf.language.tagger import Tag

LEAST_FROM_AUTHORS = 3
_CLASSES = {Tag.VERB: "verbs", Tag.PARTICIPLE: "verbs", Tag.ADJECTIVE: "neither", Tag.ADVERB: "neither"}

Stems = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Keywords(Task):
    DEFAULTS = ("auto", "pagerank", "textrank", "rake")
    BASELINE = "pagerank"

    verbs: bool = False

    @classmethod
    def every_method(cls) -> list[str]:
        return list(METHODS)

    @classmethod
    def model_kind(cls, method: str) -> str | None:
        choose(METHODS, method, "keyword method")
        return "keywords" if method == "auto" else None

    @property
    def settings(self) -> list[str]:
        return ["stem:porter|absent:miss", f"verbs:{'yes' if self.verbs else 'no'}", *super().settings]

    def score(self, example: Example, number: int | None) -> list[Row]:
        gold = gold_phrases(example)
        is_article = "columns" not in example.document.metadata
        if not gold:
            raise Unlabelled("has no keywords of its own. A table needs a column named keyphrases.")
        if is_article and len(gold) < LEAST_FROM_AUTHORS:
            raise Unlabelled(f"has fewer than {LEAST_FROM_AUTHORS} keywords from its authors.")
        if len(example.documents) > 1:
            raise InputError("is a set of texts, and keywords are found in one. Join them.")
        analyzed = self.analyze(example)
        class_of = _WordClasses(analyzed.parts[0])
        gold_classes = {phrase: class_of(phrase) for phrase in gold}
        rows = []
        for method in self.methods:
            own, ms = analyzed.timed(partial(self._find, method, None))
            ten = self._find(method, 10, analyzed.parts)
            found = {"at5": match(ten, gold, 5), "at10": match(ten, gold, 10), "own": match(own, gold)}
            for kind in ("nouns", "verbs"):
                if wanted := {phrase: gold[phrase] for phrase in gold if gold_classes[phrase] == kind}:
                    found[kind] = match([phrase for phrase in own if class_of(phrase) == kind], wanted)
            scores = {f"{cut}_{part}": value for cut in found for part, value in vars(found[cut]).items()}
            rows.append(Row(example.id, method, scores | {"keywords": len(own), "ms": ms}, "\n".join(own)))
        return rows

    def _find(self, method: str, top: int | None, parts: list[Analysis]) -> list[str]:
        found = keywords(parts[0], top=top, method=method, model=self.methods[method], verbs=self.verbs)
        return [keyword.text for keyword in found]


def gold_phrases(example: Example) -> dict[str, set[Stems]]:
    """The distinct keyphrases, each with the stemmed forms that count as it."""
    distinct: dict[Stems, tuple[str, set[Stems]]] = {}
    for place, phrase in enumerate(example.keyphrases):
        if stems := tuple(words(phrase)):
            given = example.keyphrase_stems[place] if place < len(example.keyphrase_stems) else ()
            # SemEval stems a compound such as "real-time" only at its end.
            forms = {tuple(words(form, stem=again)) for form in given for again in (False, True)}
            distinct.setdefault(stems, (phrase, {stems, *forms}))
    return dict(distinct.values())


def match(found: Sequence[str], gold: dict[str, set[Stems]], count: int | None = None) -> Score:
    """Score the first `count`. An empty place is a miss, and so is a keyphrase found a second time."""
    phrase_of = {form: phrase for phrase, forms in gold.items() for form in forms}
    hits = {phrase_of.get(tuple(words(phrase))) for phrase in found[:count]} - {None}
    return Score.of(len(hits), count or len(found), len(gold))


class _WordClasses:
    """By the commonest tag of a phrase's last word in the text. A word that is absent counts as a noun."""

    def __init__(self, analysis: Analysis) -> None:
        self._language = analysis.language
        pairs = Counter(zip(analysis.tokens.lowers.tolist(), analysis.tags.tolist(), strict=True))
        self._tags = {word: tag for (word, tag), _ in reversed(pairs.most_common())}

    def __call__(self, phrase: str) -> str:
        last = tokenize(phrase, self._language).lowers[-1:].tolist()
        return _CLASSES.get(self._tags.get(last[0], Tag.NOUN), "nouns") if last else "neither"
