"""A text to learn from, and how its sentences compare with its reference."""

from dataclasses import dataclass

import numpy as np

from nutgraf.document import SECTION_KINDS
from nutgraf.language.arrays import Floats, Ints, Keys, find, pair_keys
from nutgraf.language.lexicon import STOP
from nutgraf.summarizers.learned.cues import ARTICLE, CITES, OUTPUTS, OVERLAP, PART, ROLE, SECTION, SECTIONS
from nutgraf.summarizers.learned.prose import Prose
from nutgraf.summarizers.learned.sentences import citation_counts
from nutgraf.summarizers.summary import ROLES
from nutgraf.training.summaries.references import NO_CONTENT, Reference

_SECTION_CODES = np.array([SECTION_KINDS.index(kind) for kind in SECTIONS])
_SAME_CLAIM = 0.35


@dataclass(frozen=True)
class Sample:
    prose: Prose
    reference: Reference
    example: int  # variants of one example share this, and so a fold
    is_article: bool
    is_original: bool = False
    is_abstract: bool = False  # the text is the reference itself


def grams(prose: Prose) -> tuple[Keys, Ints, Floats]:
    """The key of every stem and pair, its sentence, and its weight: little for a bare stop word."""
    stems, lefts = prose.words["stem"], (prose.owners[1:] == prose.owners[:-1]).nonzero()[0]
    keys = np.concatenate([stems, pair_keys(stems[lefts], stems[lefts + 1])])
    weights = np.concatenate([np.where(prose.words["flags"] & STOP, 0.3, 1), np.full(len(lefts), 0.7)])
    return keys, np.concatenate([prose.owners, prose.owners[lefts]]), weights


def sentence_targets(sample: Sample) -> tuple[Floats, Floats]:
    """What each output of `cues` should be for each sentence, and the weight of that: zero where unknown."""
    prose, reference = sample.prose, sample.reference
    precision, similarity = _overlap(prose, reference.prose)
    similarity *= reference.roles != NO_CONTENT
    best = similarity.max(axis=1)
    roles = reference.roles[similarity.argmax(axis=1)]
    targets, weights = np.zeros((2, len(prose), OUTPUTS), np.float32)

    targets[:, ROLE] = roles[:, None] == np.arange(len(ROLES))
    weights[:, ROLE] = ((best > _SAME_CLAIM) * (roles >= 0) * sample.is_article)[:, None]
    # An aim and a conclusion share their topic words, so a sentence counts in full only for its best match.
    own = similarity * np.where(reference.roles == roles[:, None], 1, 0.3)
    targets[:, PART] = (own[:, :, None] * reference.part_weights()).max(axis=1) * sample.is_article
    if sample.is_abstract:
        # Its own summary is the parts of a brief.
        targets[:, OVERLAP] = 0.1 + 0.4 * targets[:, PART] @ np.array([0.8, 0.7, 0.9, 1.0])
        return targets, weights
    targets[:, OVERLAP] = (precision + best) / 2
    weights[:, PART] = weights[:, OVERLAP] = weights[:, ARTICLE] = 1
    targets[:, ARTICLE] = sample.is_article
    targets[:, SECTION] = prose.kinds()[:, None] == _SECTION_CODES
    weights[:, SECTION] = targets[:, SECTION].any(axis=1, keepdims=True) * sample.is_original
    targets[:, CITES] = citation_counts(prose) > 0
    weights[:, CITES] = sample.is_original and len(prose.analysis.citations) >= 5
    return targets, weights


def _overlap(prose: Prose, reference: Prose) -> tuple[Floats, Floats]:
    """Each sentence's share that the reference holds, and its F1 with each sentence of the reference."""
    keys, owners, weights = grams(prose)
    their_keys, their_owners, their_weights = grams(reference)
    vocabulary, columns = np.unique(their_keys, return_inverse=True)
    theirs, ours = np.zeros((len(reference), len(vocabulary))), np.zeros((len(prose), len(vocabulary)))
    theirs[their_owners, columns] = 1
    columns, found = find(vocabulary, keys)
    ours[owners[found], columns[found]] = weights[found]
    size, their_size = np.bincount(owners, weights), np.bincount(their_owners, their_weights)
    return ours.sum(axis=1) / (size + 3), 2 * (ours @ theirs.T) / (size[:, None] + their_size)
