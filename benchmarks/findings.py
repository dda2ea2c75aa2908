"""How many dev trials' summaries hold a passage that doctors marked: `python benchmarks/findings.py DATA`."""

import json
import lzma
import re
import sys
from pathlib import Path

from summaries import summarize

import nutgraf


def triples(text):
    words = re.findall(r"\w+", text.lower())
    return set(zip(words, words[1:], words[2:], strict=False))


def holds_one(sentences, findings):
    """A sentence and a passage match if they share 80% of the shorter one's word triples."""
    pairs = ((a, b) for a in map(triples, sentences) for b in map(triples, findings))
    return any(len(a & b) >= 0.8 * min(len(a), len(b)) > 0 for a, b in pairs)


if __name__ == "__main__":
    data = Path(sys.argv[1])
    with lzma.open(data / "articles/findings.jsonl.xz") as lines:
        marked = {row["id"]: row["findings"] for row in map(json.loads, lines) if row["split"] == "dev"}
    trials = [each for each in nutgraf.read_many(data / "articles/dev.tar.xz") if each.metadata["id"] in marked]
    for method in ("auto", "lexrank", "summa"):
        # The peer takes only a string.
        texts = [trial.text if method == "summa" else trial for trial in trials]
        pairs = zip(texts, trials, strict=True)
        held = sum(holds_one(summarize(text, 200, method), marked[trial.metadata["id"]]) for text, trial in pairs)
        print(f"{method:10}{held} of {len(trials)}, {held / len(trials):.1%}")
