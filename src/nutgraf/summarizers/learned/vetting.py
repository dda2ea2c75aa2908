"""Applies the rules of `readability` to one text, and only to the sentences that come into question."""

from bisect import bisect_left
from math import inf

from nutgraf.document import SECTION_KINDS
from nutgraf.summarizers.learned import readability
from nutgraf.summarizers.learned.cues import ARTICLE, CITES, SECTION
from nutgraf.summarizers.learned.model import Reading
from nutgraf.summarizers.summary import ROLES

_LONGEST_CHAIN = 3
_FEWEST_WORDS = 9
_OPENING = 140  # characters


class Vetting:
    """Sentences are numbered as in the reading's prose."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._cues, self._analysis = reading, reading.cues, reading.prose.analysis
        table = self._analysis.sentences
        self._starts: list[int] = table.starts[reading.prose.sentences].tolist()
        self._ends: list[int] = table.ends[reading.prose.sentences].tolist()
        self._leans: dict[int, bool] = {}
        self._is_study: bool | None = None

    def chain(self, sentence: int) -> range:
        """A sentence with those before it that it needs, or nothing if they are too many."""
        for first in range(sentence, max(sentence - _LONGEST_CHAIN, -1), -1):
            if not self.leans(first):
                return range(first, sentence + 1)
        return range(0)

    def leans(self, sentence: int) -> bool:
        if sentence not in self._leans:
            written = self._analysis.document.text[self._starts[sentence] : self._ends[sentence]]
            ends_a_quotation = written[-1] in '"”' and written.count('"') + written.count("“") + written.count("”") == 1
            self._leans[sentence] = sentence > 0 and (ends_a_quotation or readability.leans(written[:_OPENING].lower()))
        return self._leans[sentence]

    def text(self, sentence: int) -> str:
        return self._analysis.display(self._starts[sentence], self._ends[sentence]).lower()

    def fault(self, sentence: int) -> float:
        """Nought, more for each blemish, or infinity for a sentence that should not be quoted."""
        text, cites = self.text(sentence), self.cites(sentence)
        role, kind = ROLES[self._reading.roles[sentence]], SECTION_KINDS[self._reading.kinds[sentence]]
        is_a_result = role == "results" and (cites or kind == "introduction") and kind != "results"
        if readability.is_clutter(text) or (
            readability.is_of_another_study(text, cites, is_a_result) and self.is_study()
        ):
            return inf
        is_item = readability.is_list_item(text)
        blemishes = readability.points_elsewhere(text) + 10 * is_item
        if not self._reading.prose.is_short and self.is_study():
            if is_item and text.count(" ") < _FEWEST_WORDS:
                return inf  # a heading that the reader missed
            # Out of its place, "There were no differences." says nothing, and an aim after the results confuses.
            blemishes += 3 * (text.count(" ") < _FEWEST_WORDS) + 2 * (role == "aim" and kind == "discussion")
        return blemishes

    def cites(self, sentence: int) -> bool:
        """By its marks or, in a text that has none, by its wording."""
        if marks := self._analysis.citations:
            return bisect_left(marks, (self._starts[sentence],)) < bisect_left(marks, (self._ends[sentence],))
        return bool(self._cues[sentence, CITES] > 0.5)

    def is_study(self) -> bool:
        """In a review or a news story, other people's findings are the subject."""
        if self._is_study is None:
            tells_own_work = self._cues[:, SECTION.start + 1 : SECTION.start + 3].max(axis=1) > 0.6
            self._is_study = bool(self._cues[:, ARTICLE].mean() > 0.7 and tells_own_work.mean() > 0.15)
        return self._is_study
