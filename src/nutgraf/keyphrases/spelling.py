"""Chosen phrases as keywords: each with its written forms, places and assertion."""

import re
from collections import Counter
from itertools import pairwise, repeat
from typing import get_args

import numpy as np

from nutgraf.keyphrases.candidates import Candidates
from nutgraf.keyphrases.keywords import Field, Keyword, Occurrence
from nutgraf.keyphrases.selection import Choice
from nutgraf.keyphrases.source import Source
from nutgraf.language.arrays import Ints
from nutgraf.language.assertions import Assertion, assertions

_FIELDS = np.array(get_args(Field), object)
_TAIL = re.compile(r"(?<=\b[A-Z]\.[A-Z])\.|(?<=\b[A-Z])(?:\+\+|#)")  # "U.S." and "Visual C++"


def spell_out(candidates: Candidates, choice: Choice) -> tuple[Keyword, ...]:
    analysis, leaders = candidates.source.analysis, choice.ranking.leaders
    place = np.full(len(candidates), -1)
    place[leaders[choice.phrases]] = np.arange(len(choice.phrases))
    owners = place[leaders][candidates.phrases]
    wanted = (owners >= 0).nonzero()[0]
    wanted = wanted[owners[wanted].argsort(kind="stable")]
    bounds = owners[wanted].searchsorted(np.arange(len(choice.phrases) + 1)).tolist()

    firsts, lasts, tokens = candidates.firsts[wanted], candidates.ends[wanted] - 1, analysis.tokens
    starts, ends, text = tokens.starts[firsts], tokens.ends[lasts], analysis.document.text
    for each in (ends - tokens.starts[lasts] == 1).nonzero()[0].tolist():
        if tail := _TAIL.match(text, ends.item(each)):
            ends[each] = tail.end()
    said = assertions(analysis, firsts, lasts + 1)
    spans = _occurrences(candidates.source, starts, ends, said)
    written = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    phrases = candidates.phrases[wanted].tolist()

    keywords = []
    for phrase, (first, end) in zip(choice.phrases, pairwise(bounds), strict=True):
        shown, *variants = _commonest_first(written[first:end], phrases[first:end], phrase)
        keywords.append(
            Keyword(
                text=shown,
                score=choice.ranking.scores.item(phrase),
                spans=spans[first:end],
                assertion=said[first] if len(set(said[first:end])) == 1 else Assertion.MIXED,
                variants=tuple(variants),
                pos="verb" if candidates.is_verb[phrase] else "noun",
            )
        )
    return tuple(keywords)


def _occurrences(source: Source, starts: Ints, ends: Ints, said: list[Assertion]) -> tuple[Occurrence, ...]:
    field_starts, document = np.array([0, source.abstract_start, source.body_start]), source.body.document
    places = field_starts.searchsorted(starts, "right") - 1
    offsets = field_starts[places]
    fields, own_starts = _FIELDS[places].tolist(), (starts - offsets).tolist()
    pages: list[int | None] = [None] * len(said)
    if document.page_starts:
        located = zip(fields, own_starts, strict=True)
        pages = [document.page_at(start) if field == "text" else None for field, start in located]
    rows = zip(fields, own_starts, (ends - offsets).tolist(), said, pages, strict=True)
    return tuple(map(tuple.__new__, repeat(Occurrence), rows))


def _commonest_first(forms: list[str], phrases: list[int], shown: int) -> list[str]:
    """One spelling for each form, led by the commonest of the phrase to be shown that is no possessive."""
    if forms.count(forms[0]) == len(forms):
        return [" ".join(forms[0].split())]
    spellings: dict[str, dict[str, int]] = {}
    leading, phrase_of = set(), dict(zip(forms, phrases, strict=True))
    for written, count in Counter(forms).items():
        spelling = " ".join(written.split())
        counts = spellings.setdefault(spelling.lower(), {})
        counts[spelling] = counts.get(spelling, 0) + count
        if phrase_of[written] == shown:
            leading.add(spelling.lower())
    order = sorted(
        spellings,
        key=lambda form: (form not in leading, form.endswith(("'s", "’s")), -sum(spellings[form].values())),
    )
    # A capital may only show that a sentence began, so lower case wins a tie.
    return [max(spellings[form].items(), key=lambda item: item[::-1])[0] for form in order]
