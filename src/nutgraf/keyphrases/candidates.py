"""Every phrase that could be a keyword, with all its occurrences. Found once, for all methods."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nutgraf.keyphrases.english import COMPARATIVE, OF, TAKES_OF
from nutgraf.keyphrases.source import Source, gather
from nutgraf.keyphrases.words import Words, describe
from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Ints, Mask, factorize, find, first_places, ranges
from nutgraf.language.idf import shipped_idf
from nutgraf.language.lemmas import PhraseKeys
from nutgraf.language.tagger import Tag, is_tagged
from nutgraf.language.wordnet import verb_keys

LONGEST = 5  # tokens, unless an abbreviation stands for more


@dataclass(frozen=True)
class Candidates:
    source: Source
    words: Words
    # By occurrence.
    phrases: Ints
    firsts: Ints
    ends: Ints
    nominal: Mask  # tagged as a noun phrase
    # By phrase, in the order of first occurrence, and the shorter first.
    first_seen: Ints  # an occurrence
    leaders: Ints  # the phrase that it is merged under: an abbreviation's long form, or itself
    is_verb: Mask

    def __len__(self) -> int:
        return len(self.first_seen)

    @cached_property
    def lengths(self) -> Ints:
        return (self.ends - self.firsts)[self.first_seen]

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.phrases, minlength=len(self))

    @cached_property
    def tokens(self) -> Ints:
        """Those of each phrase's first occurrence, end to end."""
        return ranges(self.firsts[self.first_seen], self.lengths)

    @cached_property
    def word_bounds(self) -> Ints:
        """Where each phrase begins in `tokens`."""
        return self.lengths.cumsum() - self.lengths

    @cached_property
    def whole_edges(self) -> tuple[Mask, Mask]:
        """By occurrence: whether its noun phrase begins where it does, and whether it ends where it does."""
        words = self.words
        is_noun = words.content & (words.tags <= Tag.PROPER_NOUN)
        modifies = is_noun | (words.content & (words.tags == Tag.ADJECTIVE))
        left = words.joined & ~words.seams
        right = left.copy()
        left[1:] &= modifies & (words.classes & COMPARATIVE == 0)
        right[:-1] &= is_noun
        return ~left[self.firsts], ~right[self.ends]

    @cached_property
    def stands_whole(self) -> Mask:
        """The phrases that are somewhere more than a part of a noun phrase. Outside English there is no telling."""
        whole = np.full(len(self), self.source.analysis.language != "en") | self.is_verb
        whole[self.phrases[self.nominal & self.whole_edges[0] & self.whole_edges[1]]] = True
        return whole

    @cached_property
    def idf(self) -> Floats:
        """By lemma."""
        analysis = self.source.analysis
        if analysis.language == "en":
            return (analysis.idf_table or shipped_idf())(analysis.tokens.stems[self.words.examples])
        return analysis.idf[analysis.terms[self.words.examples]]

    def merged(self, by_phrase: Floats | Ints) -> Floats:
        """Add up an abbreviation's value and its long form's, and give both the sum."""
        return np.bincount(self.leaders, by_phrase, len(self))[self.leaders]

    def summed(self, by_token: Floats) -> Floats:
        """For each phrase, the sum over its words."""
        return np.add.reduceat(by_token[self.tokens], self.word_bounds)


def find_candidates(body: Analysis, *, verbs: bool = False) -> Candidates:
    source = gather(body)
    words = describe(source)
    # Where "CAT" is defined, "cat" is another word.
    token_keys = words.lemmas[words.ids] + words.short
    keys_of = PhraseKeys(token_keys)
    firsts, ends = _runs(words)
    short, long_firsts, long_ends = words.definitions
    if len(short):
        firsts, ends = _with_long_forms(words, keys_of, firsts, ends)
    nominal, found = _is_nominal(words, firsts, ends), keys_of(firsts, ends)
    is_verb = _verbs(words)[firsts] & (ends - firsts == 1) if verbs else np.zeros(len(firsts), bool)
    found[is_verb] = verb_keys(source.analysis.tokens.stems[firsts[is_verb]])
    keys, phrases = factorize(found)

    kept = np.zeros(len(keys), bool)
    kept[
        phrases[is_verb | (nominal & _is_term(source, words, firsts, ends, np.bincount(phrases)[phrases]))]
    ] = True
    leaders = np.arange(len(keys))
    if len(short) and len(keys):
        (shorts, has_short), (longs, has_long) = (
            find(keys, keys_of(short, short + 1)),
            find(keys, keys_of(long_firsts, long_ends)),
        )
        shorts, longs = shorts[has_short & has_long], longs[has_short & has_long]
        kept[shorts] = kept[longs] = True
        leaders[shorts] = longs

    staying = kept[phrases].nonzero()[0]
    phrases = phrases[staying]
    first_seen = np.sort(first_places(phrases, len(keys))[kept])
    order = phrases[first_seen]
    place = np.empty(len(keys), np.intp)
    place[order] = np.arange(len(order))
    by_occurrence = place[phrases], firsts[staying], ends[staying], nominal[staying]
    return Candidates(
        source, words, *by_occurrence, first_seen, place[leaders[order]], is_verb[staying[first_seen]]
    )


def _verbs(words: Words) -> Mask:
    """A participle right before a noun is that noun's modifier."""
    modifies = words.joined[1:].copy()
    modifies[:-1] &= words.tags[1:] <= Tag.PROPER_NOUN
    found: Mask = (words.tags == Tag.VERB) | ((words.tags == Tag.PARTICIPLE) & ~modifies)
    return found & ~words.weak


def _runs(words: Words) -> tuple[Ints, Ints]:
    """The first and end token of each run of content words, which may have "of" inside."""
    inside = words.content | (words.classes & OF > 0)
    breaks = ~words.joined
    breaks[:-1] |= ~inside | (words.classes & COMPARATIVE > 0)
    stops = breaks.nonzero()[0]
    starts = (words.content & ~words.bound[:-1]).nonzero()[0]
    room = np.minimum(stops[breaks.cumsum()[starts]] - starts, LONGEST)
    firsts, ends = starts.repeat(room), ranges(starts + 1, room)
    closed = (words.content & ~words.bound[1:])[ends - 1].nonzero()[0]
    return firsts[closed], ends[closed]


def _with_long_forms(words: Words, keys_of: PhraseKeys, firsts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Add the occurrences of long forms that are no such run, as "Food and Drug Administration" is not."""
    _, long_firsts, long_ends = words.definitions
    size = len(words.ids) + 1
    runs = np.append(firsts * size + ends, size * size)
    wanted = long_firsts * size + long_ends
    is_missing = runs[runs.searchsorted(wanted)] != wanted
    if not is_missing.any():
        return firsts, ends
    long_firsts, long_ends = long_firsts[is_missing], long_ends[is_missing]
    opens = np.zeros(len(words.lemmas), bool)
    opens[words.ids[long_firsts]] = True
    starts = (opens[words.ids] & words.used).nonzero()[0]
    lengths = factorize(long_ends - long_firsts)[0]
    starts, stops = starts.repeat(len(lengths)), np.minimum(starts[:, None] + lengths, size - 1).ravel()
    is_same = find(np.sort(keys_of(long_firsts, long_ends)), keys_of(starts, stops))[1]
    is_same &= (_count(~words.joined, starts + 1, stops) == 0) | np.isin(starts, long_firsts)
    runs = np.sort(np.append(runs[:-1], (starts * size + stops)[is_same]), kind="stable")
    return np.divmod(runs[np.diff(runs, prepend=-1) > 0], size)


def _is_nominal(words: Words, firsts: Ints, ends: Ints) -> Mask:
    is_foreign = words.content & is_tagged(words.tags, Tag.VERB, Tag.ADVERB, Tag.OTHER)
    nominal: Mask = (words.tags[ends - 1] <= Tag.PROPER_NOUN) & (_count(is_foreign, firsts, ends) == 0)
    return nominal


def _is_term(source: Source, words: Words, firsts: Ints, ends: Ints, counts: Ints) -> Mask:
    lengths = ends - firsts
    is_name = (words.capitals[firsts] > 0) & (words.capitals[ends - 1] > 0)
    if source.analysis.language != "en":
        # With no tags to go by, words belong together if they come again.
        is_unspaced = source.analysis.tokens.ends[firsts] == source.analysis.tokens.starts[ends - 1]
        is_single = (lengths == 1) & ~words.weak[firsts]
        return is_single | ((lengths > 1) & ((counts > 1) | (lengths == 2) & (is_name | is_unspaced)))
    is_link = words.classes & OF > 0
    links = _count(is_link, firsts, ends)
    is_idiom = np.zeros(len(is_link), bool)
    is_idiom[1:] = words.classes[:-1] & TAKES_OF > 0
    is_name &= words.tags[firsts] == Tag.PROPER_NOUN
    is_linked_term = (links == 1) & ((_count(is_link & is_idiom, firsts, ends) > 0) | is_name)
    is_linked_term &= words.classes[firsts] & COMPARATIVE == 0
    # What may be a clause ("biopsy confirmed fibrosis", "avoiding salt") is a term if it comes again.
    is_doubtful = (_count(words.seams, firsts + 1, ends) > 0) | words.verbal[firsts]
    is_doubtful |= (words.classes[firsts] & COMPARATIVE > 0) & is_link.take(ends, mode="clip")
    is_bare = words.weak[firsts] & words.weak[ends - 1] & (lengths - words.bound[ends - 1] == 1)
    is_term: Mask = ((links == 0) | is_linked_term) & ~is_bare & (~is_doubtful | (counts > 1))
    return is_term


def _count(tokens: Mask, firsts: Ints, ends: Ints) -> Ints:
    """How many of these tokens each range holds."""
    before = np.zeros(len(tokens) + 1, np.intp)
    tokens.cumsum(out=before[1:])
    return before[ends] - before[firsts]
