"""RAKE's measure of a word, which the `wordnet` methods also apply to concepts."""

import numpy as np

from nutgraf.language.arrays import Floats, Ints, Mask


def degree_over_frequency(ids: Ints, content: Mask, joined: Mask) -> Floats:
    """For each id, the mean length of the runs of content words that it stands in."""
    opens = ~joined
    opens[1:] |= ~content[:-1]
    runs = opens.cumsum()[content]
    size = int(ids.max(initial=0)) + 1
    degrees = np.bincount(ids[content], np.bincount(runs)[runs], size)
    return degrees / np.maximum(np.bincount(ids[content], minlength=size), 1)
