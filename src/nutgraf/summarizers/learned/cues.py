"""What a sentence's wording alone tells of it: a linear model over hashed words and word pairs."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nutgraf.document import SECTION_KINDS
from nutgraf.language.arrays import Floats, Ints, buckets, pair_keys
from nutgraf.language.lexicon import DECIMAL, NUMBER
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.summary import ROLES

BITS = 18
SECTIONS = "introduction", "methods", "results", "discussion"
PARTS = "aim", "design", "result", "conclusion"
# The outputs: the sentence's role, its section, its fit to each part of a brief, its overlap with the
# abstract, whether it cites another work, and whether it comes from an article at all.
ROLE, SECTION, PART = slice(0, 5), slice(5, 9), slice(9, 13)
OVERLAP, CITES, ARTICLE = 13, 14, 15
OUTPUTS = 16

# A section makes some roles likelier: the columns are those of ROLES.
_ROLE_BY_KIND = np.zeros((len(SECTION_KINDS), len(ROLES)), np.float32)
for _kind, _row in {
    "introduction": (0.3, 0.3, 0, -0.1, 0),
    "methods": (-0.2, 0.1, 0.4, 0, -0.3),
    "results": (-0.1, 0, 0.1, 0.3, 0),
    "discussion": (0, 0, 0, 0, 0.1),
    "conclusion": (0, 0, 0, 0, 0.5),
}.items():
    _ROLE_BY_KIND[SECTION_KINDS.index(_kind)] = _row


def cue_rows(prose: Prose) -> Ints:
    """Two rows of the weight table for each token: its own, and that of the pair which it ends."""
    flags = prose.words["flags"]
    keys = np.empty((2, len(flags)), np.uint64)
    # All whole numbers are one word, and all decimals another.
    words = keys[0] = np.where(flags & NUMBER, flags & (NUMBER | DECIMAL), prose.words["lower"])
    keys[1, 1:] = words[:-1]
    keys[1, prose.firsts] = 1
    keys[1] = pair_keys(keys[1], words)
    return buckets(keys, BITS)


@dataclass(frozen=True)
class Cues:
    table: NDArray[np.int8]
    steps: Floats  # what one unit of the table is worth in each output
    intercepts: Floats

    def __call__(self, prose: Prose) -> Floats:
        """One row a sentence."""
        own, pair = self.table.take(cue_rows(prose), axis=0)
        sums = np.add.reduceat(np.add(own, pair, dtype=np.float32), prose.firsts)
        cues: Floats = sums / np.sqrt(prose.lengths, dtype=np.float32)[:, None] * self.steps + self.intercepts
        return cues

    @classmethod
    def quantize(cls, weights: Floats) -> Self:
        """The last row of `weights` has the intercepts."""
        steps = np.maximum(np.abs(weights[:-1]).max(axis=0), 1e-6) / 127
        return cls(np.rint(weights[:-1] / steps).astype(np.int8), steps, weights[-1])

    def weights(self) -> Floats:
        return np.vstack([self.table * self.steps, self.intercepts])


def role_scores(cues: Floats, kinds: Ints) -> Floats:
    scores: Floats = cues[:, ROLE] + _ROLE_BY_KIND[kinds]
    return scores
