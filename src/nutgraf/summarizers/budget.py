"""How long a summary may be."""

from dataclasses import dataclass
from math import ceil, inf, sqrt
from numbers import Real

from nutgraf.errors import OptionError, check_count


@dataclass(frozen=True)
class Budget:
    words: float = inf
    sentences: float = inf
    # Where no sentence fits, one of up to this many words is still given whole.
    uncut: int = 0


@dataclass(frozen=True)
class Length:
    """The length as a user asks for it: at most one of the three."""

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None

    def __post_init__(self) -> None:
        given = [name for name, value in vars(self).items() if value is not None]
        if len(given) > 1:
            raise OptionError(f"Give the length in one way only, not as {' and '.join(given)}.")
        check_count("words", self.words)
        check_count("sentences", self.sentences)
        ratio = self.ratio
        if ratio is not None and (isinstance(ratio, bool) or not (isinstance(ratio, Real) and 0 < float(ratio) <= 1)):
            raise OptionError(f"ratio must be above 0 and at most 1, as in 0.1 for a tenth, not {ratio!r}.")

    def budget(self, text_words: int) -> Budget:
        if self.words:
            return Budget(words=self.words)
        if self.sentences:
            return Budget(sentences=self.sentences)
        # About 85 words for a news story and 230 for a paper.
        natural = min(max(3.4 * sqrt(text_words), 50), 400)
        return Budget(words=ceil(self.ratio * text_words if self.ratio else natural), uncut=100)
