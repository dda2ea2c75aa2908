"""Scores against references: the measures, the comparison of methods, and the store of ratings."""
