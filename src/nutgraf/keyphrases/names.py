"""Phrases in a form that can be compared, whatever their case, inflections and hyphens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.language.lemmas import split_lemmas

Name = tuple[int, ...]  # lemma keys, with hyphenated words taken apart

_HYPHEN = re.compile("[-‐‑–]")


@dataclass(frozen=True)
class Names:
    candidates: Candidates

    def of_phrases(self, phrases: list[int]) -> list[Name]:
        candidates, analysis = self.candidates, self.candidates.source.analysis
        seen, tokens, text = candidates.first_seen[phrases], analysis.tokens, analysis.document.text
        starts, ends = tokens.starts[candidates.firsts[seen]], tokens.ends[candidates.ends[seen] - 1]
        return self.of_texts([text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)])

    def of_texts(self, phrases: Sequence[str]) -> list[Name]:
        if not phrases:
            return []
        language = self.candidates.source.analysis.language
        lemmas, bounds = split_lemmas([_HYPHEN.sub(" ", phrase) for phrase in phrases], language)
        keys = lemmas.tolist()
        return [tuple(keys[start:end]) for start, end in pairwise(bounds.tolist())]
