"""The measures of one summary."""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from nutgraf.api.analysis import sentences
from nutgraf.document import Document
from nutgraf.evaluation.rouge import grams, rouge, words
from nutgraf.keyphrases.forms import similarities
from nutgraf.language.analysis import Analysis


class Judge:
    """Scores any number of summaries of one source."""

    def __init__(self, source: Analysis, references: Sequence[str], *, stem: bool, ascii: bool) -> None:
        self._source, self._stem, self._ascii = source, stem, ascii
        self.references = [sentence_lines(reference, source.language) for reference in references]

    def __call__(self, summary: str) -> dict[str, float]:
        """`summary` has one sentence a line."""
        found = rouge(summary, self.references, stem=self._stem, ascii=self._ascii).to_dict()
        scores = {f"{name}_{part}": value for name, parts in found.items() for part, value in parts.items()}
        if self._source.language == "en":
            (polarity, subjectivity), wanted = sentiment(summary), self._sentiment
            scores["opposite_polarity"] = float(polarity * wanted[0] < 0)
            scores["subjectivity_squared"] = (subjectivity - wanted[1]) ** 2
        return scores | {
            "source_cosine": similarities(self._source, [summary])[0][1],
            "repetition": repetition(summary),
            "words": len(summary.split()),
            "sentences": len(summary.splitlines()),
        }

    @cached_property
    def _sentiment(self) -> list[float]:
        return [fmean(side) for side in zip(*map(sentiment, self.references), strict=True)]


def sentence_lines(text: str, language: str) -> str:
    """The same words, one sentence a line, as ROUGE-Lsum needs. A line end that is there stays."""
    apart = "\n\n".join(text.splitlines())
    return "\n".join(apart[each.start : each.end] for each in sentences(Document(apart), language=language))


def sentiment(text: str) -> tuple[float, float]:
    """Polarity from -1 to 1 and subjectivity from 0 to 1, by TextBlob's English lexicon."""
    from textblob.en import sentiment

    polarity, subjectivity = sentiment(text)
    return polarity, subjectivity


def repetition(summary: str) -> float:
    """The share of its word triples that repeat an earlier one."""
    triples = grams(words(summary), 3)
    return 1 - len(triples) / triples.total() if triples else 0.0
