"""The WordNet table, from the database files of WordNet 3.0.

Usage: python -m nutgraf.training.wordnet FOLDER OUT
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from zlib import compress

import numpy as np

from nutgraf.language import wordnet
from nutgraf.language.lemmas import PhraseKeys, split_lemmas
from nutgraf.language.pipeline import tokenize
from nutgraf.language.wordnet import ADJECTIVE, ADVERB, NOUN, SENSES, SINGULAR_IN_S, VERB, verb_keys
from nutgraf.models import store

_FILES = {NOUN: "noun", VERB: "verb", ADJECTIVE: "adj", ADVERB: "adv"}
_IN_SENSE_KEYS = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}
_RARE = 0.05  # of a word's tagged uses


def build_wordnet(folder: Path) -> store.Arrays:
    orders = {(part, row[0]): row[-int(row[2]) :] for part in _FILES for row in _rows(folder / f"index.{_FILES[part]}")}
    synsets = [(part, row) for part in (NOUN, VERB) for row in _rows(folder / f"data.{_FILES[part]}")]
    numbers = {(part, row[0]): number for number, (part, row) in enumerate(synsets, 1)}
    names, instances, hypernyms = [""], [False], [_padded([])]
    entries: dict[int, list[tuple[int, str, int]]] = {NOUN: [], VERB: []}
    for part, row in synsets:
        end = 4 + 2 * int(row[3], 16)
        words, pointers = row[4:end:2], row[end + 1 : end + 1 + 4 * int(row[end])]
        ranks = [orders[part, word.lower()].index(row[0]) for word in words]
        entries[part] += [(rank, word, len(names)) for rank, word in zip(ranks, words, strict=True)]
        names.append(f"{words[0]}.{row[2]}.{ranks[0] + 1:02}")
        instances.append("@i" in pointers[::4])
        above = (to for kind, to in zip(pointers[::4], pointers[1::4], strict=True) if kind[0] == "@")
        hypernyms.append(_padded([numbers[part, offset] for offset in above]))

    senses: dict[int, list[int]] = defaultdict(list)
    for part, found in entries.items():
        # "arm" and "arms" share a key, and the singular's senses come first.
        found.sort(key=lambda entry: (len(entry[1]), entry[0]))
        for key, (_, _, synset) in zip(_keys([entry[1] for entry in found], part), found, strict=True):
            senses[key].append(synset)
    usages = _usages(folder, [entry for entry in orders if "_" not in entry[1]])
    keys = sorted(senses.keys() | usages.keys())
    return {
        "keys": np.array(keys, np.uint64),
        "usages": np.array([usages.get(key, 0) for key in keys], np.uint8),
        "senses": np.array([_padded(senses[key]) for key in keys], np.int32),
        "hypernyms": np.array(hypernyms, np.int32),
        "instances": np.array(instances),
        "packed_names": np.frombuffer(compress("\n".join(names).encode(), 9), np.uint8),
    }


def _usages(folder: Path, entries: list[tuple[int, str]]) -> dict[int, int]:
    tagged: Counter[tuple[int, str]] = Counter()
    for sense_key, _, count in _rows(folder / "cntlist.rev"):
        word, _, place = sense_key.partition("%")
        tagged[_IN_SENSE_KEYS[place[0]], word] += int(count)
    usages: dict[int, int] = defaultdict(int)
    nouns: dict[int, list[str]] = defaultdict(list)
    for key, (part, word) in zip(_keys([word for _, word in entries], NOUN), entries, strict=True):
        if tagged[part, word] + 1 > _RARE * sum(tagged[other, word] for other in _FILES):
            usages[key] |= part
        if part == NOUN:
            nouns[key].append(word)
    for key, words in nouns.items():
        usages[key] |= SINGULAR_IN_S * min(words, key=len).endswith("s")
    return usages


def _keys(entries: list[str], part: int) -> list[int]:
    phrases = [entry.replace("_", " ") for entry in entries]
    words, bounds = split_lemmas(phrases, "en")
    if part == VERB:
        words = verb_keys(tokenize("\n".join(phrases), "en").stems)
    keys: list[int] = PhraseKeys(words)(bounds[:-1], bounds[1:]).tolist()
    return keys


def _padded(synsets: list[int]) -> list[int]:
    return [*dict.fromkeys(synsets), *[0] * SENSES][:SENSES]


def _rows(path: Path) -> Iterator[list[str]]:
    """The lines of the licence begin with a space."""
    return (line.split() for line in path.read_text("ascii").splitlines() if not line.startswith(" "))


if __name__ == "__main__":
    store.save(sys.argv[2], "wordnet", wordnet.VERSION, build_wordnet(Path(sys.argv[1])))
