"""What each token can be in a term, and where one term must end and another begin."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nutgraf.keyphrases.english import BARRIER, GENERIC, LABELLED, NUMERAL, word_classes
from nutgraf.keyphrases.source import Source
from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Ints, Keys, Mask, factorize, first_places
from nutgraf.language.lemmas import lemma_keys
from nutgraf.language.lexicon import ALL_CAPS, CAPITALIZED, DECIMAL, HAS_DIGIT, INNER_CAPS, NUMBER, STOP
from nutgraf.language.tagger import Tag
from nutgraf.language.wordnet import ADJECTIVE, ADVERB, NOUN, SINGULAR_IN_S, VERB, wordnet

# By a token's flags: 0 in lower case, 1 with a capital, 2 for an acronym.
_CAPITALS = np.array(
    [2 if flags & (ALL_CAPS | INNER_CAPS) else int(flags & CAPITALIZED > 0) for flags in range(256)], np.uint8
)
_LONGEST_WORD = 60
_POSSESSIVE = int.from_bytes(b"'s")


def _corrected(usage: int, tag: Tag) -> Tag:
    """The tagger misjudges terse text ("denies chest pain"), so WordNet has the say on what a word can be."""
    parts = {Tag.NOUN: NOUN, Tag.ADJECTIVE: ADJECTIVE, Tag.VERB: VERB, Tag.ADVERB: ADVERB}
    possible = [part for part, flag in parts.items() if usage & flag]
    return (
        possible[0] if possible and tag in (Tag.NOUN, Tag.VERB, Tag.ADVERB) and tag not in possible else tag
    )


_CORRECTED = np.array(
    [[_corrected(usage, tag) for tag in Tag] for usage in range(2 * SINGULAR_IN_S)], np.uint8
)


@dataclass(frozen=True)
class Words:
    """The arrays are by token, but for `lemmas`, `examples` and `definitions`."""

    lemmas: Keys  # the distinct ones, sorted
    examples: Ints  # the first token of each lemma
    ids: Ints  # a place in `lemmas`
    classes: NDArray[np.uint8]  # flags of `english`
    capitals: NDArray[np.uint8]
    tags: NDArray[np.uint8]  # the tagger's, with labels and abbreviations as nouns
    used: Mask  # in a sentence that keywords may come from
    content: Mask  # can be part of a term
    joined: Mask  # follows the token before it with no punctuation; one place more, for the end
    bound: Mask  # a label that cannot be parted from the noun before it, as in "type 2"; one place more
    seams: Mask  # where a noun phrase seldom goes on: after a plural, or from a noun to a modifier; one more
    verbal: Mask  # participles that are likelier a verb than a modifier: "-ing" forms, and any after a noun
    weak: Mask  # is no keyword without a stronger word
    short: Mask  # an abbreviation that the text defines
    definitions: Ints  # three rows: the short form's token, and the long form's first and end token


def describe(source: Source) -> Words:
    analysis = source.analysis
    tokens, is_english = analysis.tokens, analysis.language == "en"
    lemmas, ids = factorize(lemma_keys(tokens, analysis.document.text, analysis.language))
    classes, usages = np.zeros((2, len(ids)), np.uint8)
    if is_english:
        classes, usages = word_classes(lemmas)[ids], wordnet().usage(lemmas)[ids]
    flags, lengths = tokens.words["flags"].copy(), tokens.words["length"]
    capitals, last_letters = _CAPITALS.take(flags), tokens.words["suffix"].astype(np.uint8)
    tags = np.where(capitals == 2, analysis.tags, _CORRECTED[usages, analysis.tags])
    # One byte long, so not a Greek letter or a Chinese character.
    is_letter = tokens.words["prefix"] < 0x100
    is_initial = is_letter & (capitals > 0)
    joined = _joined(analysis, capitals, is_initial)

    definitions = _definitions(analysis)
    needed = np.full(len(lemmas), 3, np.uint8)
    needed[ids[definitions[0]]] = np.maximum(capitals[definitions[0]], 1 + (flags[definitions[0]] & STOP))
    short = capitals >= needed[ids]

    is_number, is_stop = flags & NUMBER > 0, flags & STOP > 0
    is_count = is_number & (lengths < 3) & (flags & DECIMAL == 0)
    bound = joined & False
    is_code = (flags & HAS_DIGIT > 0) & (lengths < 4) & (capitals > 0)  # B12
    is_label = is_count | is_code | ((is_letter | (classes & NUMERAL > 0)) & ((capitals > 0) | ~is_stop))
    bound[1:-1] = joined[1:-1] & is_label[1:] & (classes[:-1] & LABELLED > 0)
    bound[1:-1] |= joined[1:-1] & is_initial[:-1] & is_initial[1:] & (tokens.marks[1:] == ord("."))
    # A number before a unit is an amount.
    bound[:-2] &= ~(is_count[:-1] & joined[1:-1] & (classes[1:] & BARRIER > 0))

    # "WHO" and "US" are names, except in a text that is all in capitals.
    is_name = (capitals == 2) & (tags <= Tag.PROPER_NOUN) if is_english else short
    is_name[1:] &= capitals[:-1] < 2
    is_barrier = is_stop | is_number | (classes & BARRIER > 0) | (is_letter & (capitals == 0))
    used = source.used[analysis.sentence_of_token]
    content = (~is_barrier | is_name | short | bound[:-1]) & used & (lengths <= _LONGEST_WORD)
    tags[short | bound[:-1]] = Tag.NOUN
    is_plural = (last_letters == ord("s")) & (usages & (NOUN | SINGULAR_IN_S) == NOUN) & (capitals == 0)
    is_plural &= tokens.words["suffix"].astype(np.uint16) != _POSSESSIVE
    seams = joined & False
    seams[1:-1] = is_plural[:-1] | (content & (tags <= Tag.PROPER_NOUN))[:-1] & (tags[1:] > Tag.PROPER_NOUN)
    seams[:-1] &= content & ~bound[:-1] & (capitals == 0)
    verbal = (tags == Tag.PARTICIPLE) & ((last_letters == ord("g")) | (seams & joined)[:-1])
    weak = (classes & (GENERIC | NUMERAL) > 0) | (lengths == 1) | bound[:-1]
    examples = first_places(ids, len(lemmas))
    return Words(
        lemmas, examples, ids, classes, capitals, tags, used, content, joined, bound, seams, verbal,
        weak & ~short, short, definitions,
    )  # fmt: skip


def _joined(analysis: Analysis, capitals: NDArray[np.uint8], is_initial: Mask) -> Mask:
    tokens = analysis.tokens
    marks, gaps = tokens.marks[1:], tokens.starts[1:] - tokens.ends[:-1]
    joined = np.zeros(len(tokens) + 1, bool)
    is_acronym = capitals == 2
    # "E. coli", "HIV/AIDS" and "CD4+ T cells" hold together.
    joined[1:-1] = (marks == 0) | (
        (gaps < 3)
        & (
            ((marks == ord(".")) & is_initial[:-1])
            | (is_acronym[:-1] & ((marks == ord("+")) | ((marks == ord("/")) & (capitals[1:] > 0))))
        )
    )
    joined[analysis.first_tokens] = False
    if analysis.citations:
        joined[tokens.starts.searchsorted([citation.start for citation in analysis.citations])] = False
    return joined


def _definitions(analysis: Analysis) -> Ints:
    """Those that begin at a token: "TNF" does not stand for "anti-tumor necrosis factor"."""
    spans = [(each.short_span.start, *each.long_span) for each in analysis.abbreviations]
    offsets = np.array(spans, np.intp).reshape(-1, 3).T
    starts = analysis.tokens.starts
    places = starts.searchsorted(offsets)
    return places[:, (starts.take(places[:2], mode="clip") == offsets[:2]).all(axis=0)]
