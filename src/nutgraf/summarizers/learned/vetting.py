"""Applies the rules of reading well to one text, and only to the sentences that come into question."""

from bisect import bisect_left
from functools import cached_property
from math import inf

import numpy as np

from nutgraf.document import SECTION_KINDS
from nutgraf.language.lexicon import CAPITALIZED
from nutgraf.summarizers.learned import attribution, leaning, readability
from nutgraf.summarizers.learned.cues import ARTICLE, CITES, SECTION, SECTIONS
from nutgraf.summarizers.learned.model import Reading
from nutgraf.summarizers.summary import ROLES

_LONGEST_CHAIN = 3
_FEWEST_WORDS = 9
_SCOPE = 4  # sentences that may go on with a subject once it is named
_AFTER_RESULTS = "discussion", "conclusion"


class Vetting:
    """Sentences are numbered as in the reading's prose."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._cues, self._analysis = reading, reading.cues, reading.prose.analysis
        table = self._analysis.sentences
        self._starts: list[int] = table.starts[reading.prose.sentences].tolist()
        self._ends: list[int] = table.ends[reading.prose.sentences].tolist()
        self._leans: dict[int, bool] = {}

    def chain(self, sentence: int) -> range:
        """A sentence with those before it that it needs, or nothing if they are too many."""
        for first in range(sentence, max(sentence - _LONGEST_CHAIN, -1), -1):
            if not self.leans(first):
                return range(first, sentence + 1)
        return range(0)

    def leans(self, sentence: int) -> bool:
        if sentence not in self._leans:
            written = self._analysis.document.text[self._starts[sentence] : self._ends[sentence]]
            self._leans[sentence] = sentence > 0 and leaning.leans(written)
        return self._leans[sentence]

    def text(self, sentence: int) -> str:
        return self._analysis.display(self._starts[sentence], self._ends[sentence]).lower()

    def fault(self, sentence: int) -> float:
        """Nought, more for each blemish, or infinity for a sentence that should not be quoted."""
        text = self.text(sentence)
        if readability.is_clutter(text):
            return inf
        is_item = readability.is_list_item(text)
        blemishes = readability.points_elsewhere(text) + 10 * is_item
        if self._is_full_study:
            is_slight = text.count(" ") < _FEWEST_WORDS
            is_piece = (is_item and is_slight) or self._starts_midway(sentence)  # such as a missed heading
            if is_piece or self._is_of_another_study(sentence, text):
                return inf
            # An aim or a method confuses when it comes after the results.
            is_late = self._role(sentence) in ("aim", "methods") and self._kind(sentence) in _AFTER_RESULTS
            blemishes += 3 * is_slight + 10 * is_late + 30 * self._compares_at_baseline(sentence, text)
        return blemishes

    def _is_of_another_study(self, sentence: int, text: str) -> bool:
        """Whether a reader might take another study's finding for this one's."""
        role, kind = self._role(sentence), self._kind(sentence)
        if attribution.names_other_work(text):
            return True
        if kind == "introduction" and attribution.may_mean_another(text):
            return self._is_own_work(self._looking_back(sentence)[1:]) is False
        if kind in ("methods", "results") or (kind, role) == ("introduction", "background"):
            return False
        if self._cites(sentence):
            return (role == "results" or attribution.reports_a_finding(text)) and not attribution.claims_the_work(text)
        if role != "results" and (kind, role) != ("introduction", "conclusion"):
            return False
        is_own = self._is_own_work(self._looking_back(sentence))
        return (kind, role) == ("introduction", "results") if is_own is None else not is_own

    def _is_own_work(self, sentences: range) -> bool | None:
        """By the first of these that says whose work it tells of."""
        for earlier in sentences:
            text = self.text(earlier)
            if attribution.claims_the_work(text):
                return True
            if attribution.names_other_work(text) or (self._cites(earlier) and attribution.reports_a_finding(text)):
                # Bare text has no results section to be told by, and there other work is cited in passing.
                return None if self._kind(earlier) == "other" and self._sounds_like(earlier) == "results" else False
        return None

    def _compares_at_baseline(self, sentence: int, text: str) -> bool:
        """Alone, "The groups did not differ." would read as the study's outcome."""
        if self._kind(sentence) not in ("results", "other") or not readability.compares_groups(text):
            return False
        return any(readability.describes_the_sample(self.text(each)) for each in self._looking_back(sentence))

    def _looking_back(self, sentence: int) -> range:
        """This sentence, and the last few before it in its paragraph."""
        paragraphs = self._analysis.sentences.paragraphs[self._reading.prose.sentences[: sentence + 1][-_SCOPE:]]
        return range(sentence, sentence - np.count_nonzero(paragraphs == paragraphs[-1]), -1)

    def _starts_midway(self, sentence: int) -> bool:
        first = self._analysis.document.text[self._starts[sentence] : self._starts[sentence] + 20].split()[0]
        return first.islower() and first.isalpha() and first.isascii() and self._has_capitals

    @cached_property
    def _has_capitals(self) -> bool:
        return bool((self._reading.prose.words["flags"] & CAPITALIZED).any())

    def _role(self, sentence: int) -> str:
        return ROLES[self._reading.roles.item(sentence)]

    def _kind(self, sentence: int) -> str:
        return SECTION_KINDS[self._reading.kinds.item(sentence)]

    def _sounds_like(self, sentence: int) -> str:
        return SECTIONS[int(self._cues[sentence, SECTION].argmax())]

    def _cites(self, sentence: int) -> bool:
        """By its marks or, in a text that has none, by its wording."""
        if marks := self._analysis.citations:
            return bisect_left(marks, (self._starts[sentence],)) < bisect_left(marks, (self._ends[sentence],))
        return bool(self._cues[sentence, CITES] > 0.5)

    @cached_property
    def _is_full_study(self) -> bool:
        """In a review or a news story, other people's findings are the subject."""
        if self._reading.prose.is_short:
            return False
        tells_own_work = self._cues[:, SECTION.start + 1 : SECTION.start + 3].max(axis=1) > 0.6
        return bool(self._cues[:, ARTICLE].mean() > 0.7 and tells_own_work.mean() > 0.15)
