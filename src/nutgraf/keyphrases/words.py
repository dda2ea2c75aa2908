"""What each token can be in a term, and where one term must end and another begin."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nutgraf.keyphrases.english import BARRIER, GENERIC, LABELLED, LATIN, NUMERAL, OF, TAKES_OF, word_classes
from nutgraf.keyphrases.patients import named_people
from nutgraf.keyphrases.source import Source
from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Ints, Keys, Mask, factorize
from nutgraf.language.lemmas import lemma_keys
from nutgraf.language.lexicon import (
    ALL_CAPS,
    CAPITALIZED,
    DECIMAL,
    HAS_DIGIT,
    INNER_CAPS,
    NUMBER,
    STOP,
    key_of,
)
from nutgraf.language.tagger import Tag, tag
from nutgraf.language.wordnet import ADJECTIVE, ADVERB, NOUN, SINGULAR_IN_S, VERB, wordnet

Bytes = NDArray[np.uint8]

LOWER_CASE, CAPITAL, ACRONYM = range(3)
# As plain numbers, which NumPy compares faster than members of an enum.
COMMON, PROPER, FINITE, PARTICIPLE, MODIFIER = map(int, list(Tag)[: Tag.ADJECTIVE + 1])
_ADVERB, _OTHER = int(Tag.ADVERB), int(Tag.OTHER)

_FLAGS = np.arange(256, dtype=np.uint8)  # tables by a token's flags
_CAPITALS = np.where(_FLAGS & (ALL_CAPS | INNER_CAPS), ACRONYM, _FLAGS & CAPITALIZED > 0).astype(np.uint8)
_IS_WHOLE_NUMBER = _FLAGS & (NUMBER | DECIMAL) == NUMBER
_IS_CODE = (_FLAGS & HAS_DIGIT > 0) & (_CAPITALS > 0)
_LONGEST_WORD = 60
_POSSESSIVE = int.from_bytes(b"'s")
_IN = np.uint64(key_of("in"))


def _corrected(usage: int, guess: Tag) -> Tag:
    """The tagger misjudges terse text ("denies chest pain"), so WordNet has the say on what a word can be."""
    parts = {Tag.NOUN: NOUN, Tag.ADJECTIVE: ADJECTIVE, Tag.VERB: VERB, Tag.ADVERB: ADVERB}
    possible = [part for part, flag in parts.items() if usage & flag]
    return guess if not possible or guess in (*possible, Tag.PROPER_NOUN, Tag.PARTICIPLE) else possible[0]


_CORRECTED = np.array([[_corrected(usage, each) for each in Tag] for usage in range(2 * SINGULAR_IN_S)], np.uint8)
_IS_SETTLED = np.isin(np.arange(2 * SINGULAR_IN_S) & ~SINGULAR_IN_S, [NOUN, ADJECTIVE, ADVERB])


@dataclass(frozen=True)
class Words:
    lemmas: Keys  # the distinct ones, sorted
    definitions: Ints  # three rows: an abbreviation's token, and its long form's first and end token
    species: Ints  # the initials that stand for a genus
    # By token.
    keys: Keys  # of its lemma
    ids: Ints  # a place in `lemmas`
    classes: Bytes  # flags of `english`
    usages: Bytes  # flags of `wordnet`
    capitals: Bytes
    last_letters: Bytes
    tags: Bytes  # the tagger's, corrected
    used: Mask  # in a sentence that keywords may come from, and no patient's name
    content: Mask  # can be part of a term
    nouns: Mask  # and can end one
    weak: Mask  # is no keyword without a stronger word
    short: Mask  # an abbreviation that the text defines
    # By the gap before each token, and one place more for the end.
    joined: Mask  # no punctuation stands there
    bound: Mask  # a term cannot be cut there, as in "type 2"
    idioms: Mask  # before an "of" that is inside a term
    seams: Mask  # a noun phrase seldom goes on there: after a plural, or from a noun to a modifier


def describe(source: Source) -> Words:
    analysis = source.analysis
    tokens, facts = analysis.tokens, analysis.tokens.words
    keys = lemma_keys(tokens, analysis.document.text, analysis.language)
    lemmas, ids = factorize(keys)
    flags, lengths, endings = facts["flags"].copy(), facts["length"].copy(), facts["suffix"].astype(np.uint16)
    capitals, last_letters, is_stop = (
        _CAPITALS.take(flags),
        endings.astype(np.uint8),
        (flags & STOP).view(bool),
    )
    is_acronym, is_lower = capitals == ACRONYM, capitals == LOWER_CASE
    classes, usages = np.zeros((2, len(ids)), np.uint8)
    if analysis.language == "en":
        classes, usages = word_classes(lemmas)[ids], wordnet().usage(lemmas)[ids]
    # One byte long, so not a Greek letter or a Chinese character.
    is_letter = endings < 0x100
    is_initial = is_letter & ~is_lower
    joined = _joined(analysis, capitals, is_initial)
    joined[1:-1] &= (ids[1:] != ids[:-1]) | ~is_lower[:-1]  # a stutter, unlike "Gorilla gorilla"
    used = source.used.repeat(analysis.sentences.lengths)
    if offsets := named_people(analysis.document.text):
        names = tokens.starts.searchsorted(offsets, "right") - 1
        used[names] = joined[names] = joined[names + 1] = False
    tags = _tags(analysis, used, flags, capitals, usages, last_letters, joined)

    definitions = _definitions(analysis)
    needed = np.full(len(lemmas), ACRONYM + 1, np.uint8)
    needed[ids[definitions[0]]] = np.maximum(capitals, CAPITAL + is_stop)[definitions[0]]
    short = capitals >= needed[ids]

    # "Type 2", "vitamin B12" and "stage IV". But a number before a unit is an amount.
    is_barrier = classes & BARRIER > 0
    is_count = _IS_WHOLE_NUMBER.take(flags) & (lengths < 3)
    is_count[:-1] &= ~(joined[1:-1] & is_barrier[1:])
    is_label = (is_letter | (classes & NUMERAL > 0)) & ~(is_lower & is_stop) & (flags & NUMBER == 0)
    is_label |= is_count | (_IS_CODE.take(flags) & (lengths < 4))
    # "U.S.", "E. coli" and "in vitro".
    is_pair = is_initial[:-1] & (tokens.marks[1:] == ord("."))
    is_species = is_pair & (flags[1:] == 0) & joined[1:-1]
    is_pair &= is_initial[1:] | is_species
    is_pair |= (tokens.lowers[:-1] == _IN) & (classes[1:] & LATIN > 0)
    is_pair &= joined[1:-1]
    bound = np.zeros(len(joined), bool)
    bound[1:-1] = is_pair | (joined[1:-1] & is_label[1:] & (classes[:-1] & LABELLED > 0))
    is_fixed = short | bound[:-1]
    is_fixed[:-1] |= is_pair
    tags[is_fixed] = COMMON

    # "WHO" and "US" are names, except in a text that is all in capitals.
    is_noun = tags <= PROPER
    is_name = is_acronym & is_noun & ~is_barrier
    is_name[1:] &= ~is_acronym[:-1]
    is_barrier |= (flags & (STOP | NUMBER) > 0) | (is_letter & is_lower)
    content = (~is_barrier | is_name | is_fixed) & used & (lengths <= _LONGEST_WORD)
    weak = ((classes & (GENERIC | NUMERAL) > 0) | (lengths == 1) | bound[:-1]) & ~short
    weak[1:] &= ~is_pair

    nouns = content & is_noun
    is_plural = (last_letters == ord("s")) & (endings != _POSSESSIVE) & (usages & (NOUN | SINGULAR_IN_S) == NOUN)
    seams = np.zeros(len(joined), bool)
    seams[1:-1] = (is_plural & is_lower & content)[:-1] | (nouns[:-1] & ~is_noun[1:])
    seams[:-1] &= content & is_lower & ~bound[:-1]
    idioms = np.zeros(len(joined), bool)
    idioms[1:-2] = (classes[:-2] & TAKES_OF > 0) & (classes[1:-1] & OF > 0) & content[2:]
    return Words(
        lemmas, definitions, is_species.nonzero()[0], keys, ids, classes, usages, capitals, last_letters,
        tags, used, content, nouns, weak, short, joined, bound, idioms & joined, seams,
    )  # fmt: skip


def _tags(
    analysis: Analysis, used: Mask, flags: Bytes, capitals: Bytes, usages: Bytes, last_letters: Bytes, joined: Mask
) -> Bytes:
    """Most words need no tagger: they are in no term, or can be only one thing and are no name or participle."""
    is_acronym, may_be_participle = capitals == ACRONYM, (last_letters == ord("d")) | (last_letters == ord("g"))
    is_settled = _IS_SETTLED.take(usages) & (capitals == LOWER_CASE) & ~may_be_participle
    doubtful = (used & (is_acronym | ~is_settled & (flags & (STOP | NUMBER) == 0))).nonzero()[0]
    tags = np.full(len(used), _OTHER, np.uint8)
    tags[doubtful] = tag(analysis.tokens, analysis.sentences.lengths, analysis.language, doubtful)
    tags[:] = _CORRECTED.take(usages * (~is_acronym & (flags & STOP == 0)) * len(Tag) + tags)
    # "Back pain" and "lower back".
    adverbs = ((tags == _ADVERB) & (usages & NOUN > 0)).nonzero()[0]
    is_modified = joined[adverbs] & (tags[adverbs - 1] == MODIFIER)
    modifies = joined[adverbs + 1] & (tags.take(adverbs + 1, mode="clip") == COMMON)
    tags[adverbs[is_modified | modifies]] = COMMON
    return tags


def _joined(analysis: Analysis, capitals: Bytes, is_initial: Mask) -> Mask:
    tokens = analysis.tokens
    marks, is_close = tokens.marks[1:], tokens.starts[1:] - tokens.ends[:-1] < 3
    # "E. coli", "CD4+ T cells" and "HIV/AIDS" hold together.
    holds = (capitals[:-1] == ACRONYM) & ((marks == ord("+")) | ((marks == ord("/")) & (capitals[1:] > 0)))
    holds |= is_initial[:-1] & (marks == ord("."))
    joined = np.zeros(len(tokens) + 1, bool)
    joined[1:-1] = (marks == 0) | (holds & is_close)
    joined[analysis.first_tokens] = False
    if analysis.citations:
        joined[tokens.starts.searchsorted([citation.start for citation in analysis.citations])] = False
    return joined


def _definitions(analysis: Analysis) -> Ints:
    """Those that begin at a token: "TNF" does not stand for "anti-tumor necrosis factor"."""
    if not analysis.abbreviations:
        return np.zeros((3, 0), np.intp)
    offsets = np.array([(each.short_span.start, *each.long_span) for each in analysis.abbreviations]).T
    starts = analysis.tokens.starts
    places = starts.searchsorted(offsets)
    return places[:, (starts.take(places[:2], mode="clip") == offsets[:2]).all(axis=0)]
