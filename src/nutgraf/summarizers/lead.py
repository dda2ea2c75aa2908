"""The baseline: the opening sentences."""

import numpy as np

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats


def lead(analysis: Analysis) -> Floats:
    """In a set, the documents' first sentences come before any second one."""
    places = [np.maximum(part.sentences.prose.cumsum(), 1) for part in analysis.parts or [analysis]]
    scores: Floats = analysis.sentences.prose / np.concatenate(places)
    return scores
