"""Phrases in a form that can be compared, whatever their case, inflections and hyphens."""

import re

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.language.lemmas import lemma_key

Name = tuple[int, ...]

_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_](?:[^\W_\u3040-\u30ff\u3400-\u9fff]|['’]\w|[\u0300-\u0dff])*")


def name_of(text: str, language: str) -> Name:
    return tuple([lemma_key(word, language) for word in _WORD.findall(text)])


def phrase_name(candidates: Candidates, phrase: int) -> Name:
    analysis, seen = candidates.source.analysis, candidates.first_seen.item(phrase)
    first, end = candidates.firsts.item(seen), candidates.ends.item(seen)
    written = analysis.document.text[analysis.tokens.starts.item(first) : analysis.tokens.ends.item(end - 1)]
    if written.isascii() and written.replace(" ", "").isalnum():
        # Its words are its tokens, whose keys are known.
        return tuple(candidates.words.keys[first:end].tolist())
    return name_of(written, analysis.language)


def parts(name: Name) -> set[Name]:
    """Each run of its words, itself included."""
    return {name[start:end] for end in range(1, len(name) + 1) for start in range(end)}
