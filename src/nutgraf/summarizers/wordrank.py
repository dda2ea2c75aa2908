"""WordRank (Siddique and Reza)."""

from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats
from nutgraf.language.tagger import Tag, is_tagged

_NODES = Tag.NOUN, Tag.PROPER_NOUN, Tag.VERB, Tag.PARTICIPLE, Tag.ADJECTIVE


def wordrank(analysis: Analysis) -> Floats:
    """Score each sentence by how central its nouns, verbs and adjectives are."""
    counts = analysis.count(analysis.content & is_tagged(analysis.tags, *_NODES))
    vectors = analysis.vectors
    nodes = (counts.rows_per_column() > 0).astype(vectors.dtype)
    # Unit vectors: a word's summed cosine to all others is one dot product, less its own edge.
    centrality = vectors @ (nodes @ vectors) - vectors.any(axis=1)
    return counts @ centrality
