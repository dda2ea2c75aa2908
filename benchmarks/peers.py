"""Other summarizers at their best settings, each from a `str` and a word budget to a list of sentences."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from nltk.tokenize import NLTKWordTokenizer
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer
from summa import summarizer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers._summarizer import AbstractSummarizer, SentenceInfo
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

Peer = Callable[[str, int], list[str]]


class Tokenizer:
    """sumy's own, but Punkt has a list of abbreviations in place of a model that must be downloaded."""

    language = "english"
    _WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['-])*")

    def __init__(self) -> None:
        known = PunktParameters()
        known.abbrev_types = set(
            """e.g i.e al vs fig figs ref no approx ca cf inc ltd co corp dr mr mrs ms prof st jr gen
            sen rep gov u.s u.k u.n a.m p.m jan feb aug sept oct nov dec""".split()
        )
        self._sentences, self._words = PunktSentenceTokenizer(known), NLTKWordTokenizer()

    def to_sentences(self, paragraph: str) -> tuple[str, ...]:
        return tuple(map(str.strip, self._sentences.tokenize(paragraph)))

    def to_words(self, sentence: str) -> tuple[str, ...]:
        return tuple(filter(self._WORD.fullmatch, self._words.tokenize(sentence)))


def _fill(ranked: Iterable[SentenceInfo], words: int) -> list[SentenceInfo]:
    """sumy counts sentences, so it is given Nutgraf's rule: take each, best first, that still fits."""
    taken = []
    for each in ranked:
        if (size := len(str(each.sentence).split())) <= words:
            taken.append(each)
            words -= size
    return taken


def _sumy(kind: type[AbstractSummarizer]) -> Peer:
    method, tokenizer = kind(Stemmer("english")), Tokenizer()
    method.stop_words = get_stop_words("english")

    def summarize(text: str, words: int) -> list[str]:
        document = PlaintextParser.from_string(text, tokenizer).document
        return list(map(str, method(document, partial(_fill, words=words))))

    return summarize


SUMMARIZERS: dict[str, Peer] = {
    # It stems and drops stop words by itself, and stops at the sentence that comes nearest to the budget.
    "summa": lambda text, words: summarizer.summarize(text, words=words, split=True),
    "sumy-lexrank": _sumy(LexRankSummarizer),
    "sumy-textrank": _sumy(TextRankSummarizer),
    "sumy-lsa": _sumy(LsaSummarizer),
}
