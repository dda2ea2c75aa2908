"""`nutgraf.rouge` against `rouge-score` and the Perl script, on 1,000 summaries and their abstracts.

Usage: python benchmarks/rouge_parity.py DATA    (Perl needs Debian's libxml-parser-perl)
"""

import sys
from itertools import islice
from pathlib import Path

from rouge_score.rouge_scorer import RougeScorer
from timing import one_pass

import nutgraf
from nutgraf.evaluation.data import Example, examples
from nutgraf.evaluation.measures import sentence_lines

sys.path.append(str(Path(__file__).parents[1] / "tests" / "evaluation"))
from perl_rouge import perl_su4

PAIRS = 1000
THREE = ["rouge1", "rouge2", "rougeL"]
FOUR = [*THREE, "rougeLsum"]
Pair = tuple[str, str]


def ours(names: list[str], pair: Pair, stem: bool = True) -> list[float]:
    scores = nutgraf.rouge(*pair, stem=stem, ascii=True)
    return [value for name in names for value in vars(scores[name]).values()]


def furthest(a: list[list[float]], b: list[list[float]]) -> float:
    return max(abs(x - y) for one, other in zip(a, b, strict=True) for x, y in zip(one, other, strict=True))


def main(data: Path) -> None:
    articles = [each for each in examples(data / "articles" / "dev.tar.xz") if isinstance(each, Example)]
    made = (
        (nutgraf.summarize(each.document, words=200, method=method).text, each.references[0])
        for method in ("textrank", "lead", "tfidf")
        for each in articles
    )
    pairs = [(sentence_lines(a, "en"), sentence_lines(b, "en")) for a, b in islice(made, PAIRS)]
    warm_up = ("Stemmers are loaded.", "Loading stemmers.")
    # The first pass begins with no stem in the cache.
    for names in (THREE, FOUR):
        scorer = RougeScorer(names, use_stemmer=True)
        found, ms = one_pass(lambda pair, names=names: ours(names, pair), pairs, warm_up)
        wanted, peer_ms = one_pass(lambda pair, scorer=scorer: scorer.score(pair[1], pair[0]), pairs, warm_up)
        gap = furthest(found, [[value for name in names for value in each[name]] for each in wanted])
        print(
            f"{', '.join(names)} on {len(pairs):,} pairs: largest difference {gap:.1e}; "
            f"{ms:.2f} ms against {peer_ms:.2f}, {peer_ms / ms:.0f} times as fast"
        )
    found = [ours(["rougeSU4"], pair, stem=False)[:2] for pair in pairs]
    print(f"rougeSU4 precision and recall: largest difference from Perl {furthest(found, perl_su4(pairs)):.1e}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
