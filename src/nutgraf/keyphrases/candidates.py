"""Every phrase that could be a keyword, with all its occurrences. Found once, for all methods."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nutgraf.keyphrases.aliases import spelled_out
from nutgraf.keyphrases.grammar import (
    count_in,
    is_nominal,
    is_term,
    is_verb,
    may_be_clause,
    runs,
    whole_edges,
    with_long_forms,
)
from nutgraf.keyphrases.source import Source, gather
from nutgraf.keyphrases.words import Words, describe
from nutgraf.language.analysis import Analysis
from nutgraf.language.arrays import Floats, Ints, Keys, Mask, factorize, find, first_places, ranges
from nutgraf.language.idf import shipped_idf
from nutgraf.language.lemmas import PhraseKeys
from nutgraf.language.wordnet import verb_keys


@dataclass(frozen=True)
class Candidates:
    source: Source
    words: Words
    # By occurrence, in order.
    phrases: Ints
    firsts: Ints
    ends: Ints
    nominal: Mask  # tagged as a noun phrase
    # By phrase, in the order of first occurrence, and the shorter first.
    keys: Keys
    first_seen: Ints  # an occurrence
    lengths: Ints
    counts: Ints
    leaders: Ints  # the phrase that it is merged under: its form in full, or itself
    is_verb: Mask

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def tokens(self) -> Ints:
        """Those of each phrase's first occurrence, end to end."""
        return ranges(self.firsts[self.first_seen], self.lengths)

    @cached_property
    def word_bounds(self) -> Ints:
        """Where each phrase begins in `tokens`."""
        bounds: Ints = self.lengths.cumsum() - self.lengths
        return bounds

    @cached_property
    def whole_edges(self) -> tuple[Mask, Mask]:
        """By occurrence: whether its noun phrase begins where it does, and whether it ends where it does."""
        opens, closes = whole_edges(self.words)
        return opens[self.firsts], closes[self.ends]

    @cached_property
    def stands_whole(self) -> Mask:
        """The phrases that are somewhere a term of their own. Outside English there is no telling."""
        if self.source.analysis.language != "en":
            return np.ones(len(self), bool)
        whole = self.is_verb.copy()
        is_empty = count_in(~self.words.weak, self.firsts, self.ends) == 0  # "study group"
        is_doubtful = may_be_clause(self.words, self.firsts, self.ends) & (self.counts == 1)[self.phrases]
        opens, closes = self.whole_edges
        whole[self.phrases[self.nominal & opens & closes & ~is_empty & ~is_doubtful]] = True
        # A definition shows where a term begins and ends.
        whole[self.leaders[(self.leaders != np.arange(len(whole))) & (whole | (self.lengths == 1))]] = True
        return whole

    def idf(self, tokens: Ints) -> Floats:
        analysis = self.source.analysis
        if analysis.language == "en":
            return (analysis.idf_table or shipped_idf())(analysis.tokens.stems[tokens])
        return analysis.idf[analysis.terms[tokens]]

    def only(self, phrases: Ints) -> "Candidates":
        """These phrases alone, in this order. Their leaders must be among them."""
        place = np.full(len(self), -1)
        place[phrases] = np.arange(len(phrases))
        owners = place[self.phrases]
        staying = (owners >= 0).nonzero()[0]
        return Candidates(
            self.source, self.words, owners[staying], self.firsts[staying], self.ends[staying], self.nominal[staying],
            self.keys[phrases], staying.searchsorted(self.first_seen[phrases]), self.lengths[phrases],
            self.counts[phrases], place[self.leaders[phrases]], self.is_verb[phrases],
        )  # fmt: skip

    def merged(self, by_phrase: Floats | Ints) -> Floats:
        """Add up an abbreviation's value and its long form's, and give both the sum."""
        return np.bincount(self.leaders, by_phrase, len(self)).astype(float, copy=False)[self.leaders]

    def held(self, by_token: Floats) -> Floats:
        """For each phrase, the sum over the tokens of all its occurrences."""
        before = np.zeros(len(by_token) + 1)
        by_token.cumsum(out=before[1:])
        return np.bincount(self.phrases, before[self.ends] - before[self.firsts]).astype(float, copy=False)

    def summed(self, by_token: Floats) -> Floats:
        """For each phrase, the sum over its words."""
        return np.add.reduceat(by_token[self.tokens], self.word_bounds)


def find_candidates(body: Analysis, *, verbs: bool = False) -> Candidates:
    source = gather(body)
    words = describe(source)
    # Where "CAT" is defined, "cat" is another word.
    keys_of = PhraseKeys(words.keys + words.short)
    firsts, ends = runs(words)
    if words.definitions.size:
        firsts, ends = with_long_forms(words, keys_of, firsts, ends)
    nominal, found, as_verb = (
        is_nominal(words, firsts, ends),
        keys_of(firsts, ends),
        np.zeros(len(firsts), bool),
    )
    if verbs:
        as_verb = is_verb(words)[firsts] & (ends - firsts == 1)
        found[as_verb] = verb_keys(source.analysis.tokens.stems[firsts[as_verb]])
    keys, phrases = factorize(found)
    counts = np.bincount(phrases)

    # One occurrence that reads as a term vouches for the others, which the tagger may have misjudged.
    kept, leaders = np.zeros(len(keys), bool), np.arange(len(keys))
    kept[phrases[as_verb | (nominal & is_term(source.analysis, words, firsts, ends, counts[phrases]))]] = True
    seen = first_places(phrases, len(keys))
    lengths = (ends - firsts)[seen]
    if words.definitions.size or words.species.size:
        in_full = spelled_out(source.analysis, words, keys_of)(firsts[seen], ends[seen])
        short = ((in_full != keys) & ~as_verb[seen]).nonzero()[0]
        full, is_there = find(keys, in_full[short])
        short, full = short[is_there], full[is_there]
        leaders[short] = full
        # A definition vouches for both forms.
        kept[short] |= lengths[short] == 1
        # A long form may hold an abbreviation itself. Two steps are followed, and the phrase reached leads.
        leaders = leaders[leaders]
        leaders[leaders[short]] = leaders[short]
        kept[leaders[kept]] = True

    every = Candidates(
        source, words, phrases, firsts, ends, nominal, keys, seen, lengths, counts, leaders, as_verb[seen]
    )
    return every.only(phrases[np.sort(seen[kept])])
