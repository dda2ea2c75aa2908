"""How often each phrase and word stood in the training documents, and how often it was chosen there."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nutgraf.language.arrays import Keys, find

# The columns. A phrase is "due" by how prominent it is: chosen more often than that, it is a favourite.
SEEN, PROMINENT, DUE, CHOSEN = range(4)
# A one-word phrase's row also tells of the longer phrases that hold the word, or open or close with it.
IN_PROMINENT, OPENS_DUE, CLOSES_DUE, IN_CHOSEN, OPENS_CHOSEN, CLOSES_CHOSEN = range(4, 10)
COLUMNS = 10


@dataclass(frozen=True)
class Precedents:
    keys: Keys  # sorted; the first is 0, whose row of zeros stands for what is unknown
    counts: NDArray[np.float16]

    def __call__(self, keys: Keys) -> NDArray[np.float32]:
        """A row for each column above."""
        rows, found = find(self.keys, keys)
        counts: NDArray[np.float32] = self.counts.take(rows * found, axis=0).T.astype(np.float32, order="C")
        return counts
