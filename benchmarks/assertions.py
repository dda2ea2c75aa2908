"""Assertions on the NegEx test kit, and their cost on articles: `python benchmarks/assertions.py DATA`."""

import json
import lzma
import re
import sys
import time
from itertools import islice
from pathlib import Path

import numpy as np

from nutgraf.api.reading import read_many
from nutgraf.document import Document
from nutgraf.language.assertions import assertions
from nutgraf.language.pipeline import analyze_document


def predict(row):
    """The kit writes the concept in capitals. The product must not see that, so it gets lower case."""
    pattern = r"\s+".join(map(re.escape, row["concept"].upper().split()))
    found = re.search(pattern, row["text"]) or re.search(pattern, row["text"], re.IGNORECASE)
    if not found:
        return "affirmed"
    analysis = analyze_document(Document(row["text"].lower()), "en", cites=False)
    first = analysis.tokens.ends.searchsorted(found.start(), "right")
    return assertions(analysis, [first], [analysis.tokens.starts.searchsorted(found.end())])[0]


def main(data):
    with lzma.open(data / "clinical/negex.jsonl.xz", "rt") as lines:
        rows = [json.loads(line) for line in lines]
    found = np.array([predict(row) == "negated" for row in rows])
    true = np.array([row["negation"] == "Negated" for row in rows])
    hits = (found & true).sum()
    print(
        f"Negation on {len(rows)} sentences: precision {hits / found.sum():.3f}, "
        f"recall {hits / true.sum():.3f}, F1 {2 * hits / (found.sum() + true.sum()):.3f}"
    )
    analyses = [analyze_document(each, "en") for each in islice(read_many(data / "articles/dev.tar.xz"), 100)]
    assertions(analyses[0], [0], [1])
    began = time.process_time()
    for analysis in analyses:
        first = np.arange(0, len(analysis.tokens), 20)
        assertions(analysis, first, first + 1)
    print(f"{(time.process_time() - began) * 1000 / len(analyses):.2f} ms an article")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
