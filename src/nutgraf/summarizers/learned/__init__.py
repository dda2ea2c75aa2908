"""The learned default.

`cues` reads each sentence's wording, `sentences` adds its place and centrality, `terms` predicts what an
abstract would say, and `choice` picks the sentences that say it, among those that `vetting` allows.
"""
