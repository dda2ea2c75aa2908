"""How long a summary may be."""

from dataclasses import dataclass
from math import ceil, inf, sqrt
from numbers import Integral, Real

from nutgraf.errors import OptionError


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
        given = {name: value for name, value in vars(self).items() if value is not None}
        if len(given) > 1:
            raise OptionError(f"Give the length in one way only, not as {' and '.join(given)}.")
        for name, value in given.items():
            if name == "ratio" and not (isinstance(value, Real) and 0 < float(value) <= 1):
                raise OptionError(f"ratio must be above 0 and at most 1, as in 0.1 for a tenth, not {value!r}.")
            if name != "ratio" and not (isinstance(value, Integral) and int(value) > 0):
                raise OptionError(f"{name} must be a whole number of 1 or more, not {value!r}.")

    def budget(self, text_words: int) -> Budget:
        if self.words:
            return Budget(words=self.words)
        if self.sentences:
            return Budget(sentences=self.sentences)
        # About 85 words for a news story and 230 for a paper.
        natural = min(max(3.4 * sqrt(text_words), 50), 400)
        return Budget(words=ceil(self.ratio * text_words if self.ratio else natural), uncut=100)
