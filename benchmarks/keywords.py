"""Nutgraf's keyword methods beside YAKE and rapid-textrank, for quality and speed.

Usage: python benchmarks/keywords.py DATA [--set NAME]... [--method M]... [--limit N] [--model FILE] [--scale]

Each tool is timed from the unanalysed text to ten keywords. The peers get title, abstract and body as one
`str`. Each of their settings has a row, and ratios are to the setting that is best on that set.
"""

import re
import resource
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean

import rapid_textrank
from timing import one_pass
from yake import KeywordExtractor

import nutgraf
from nutgraf import Document
from nutgraf.evaluation.data import Example, examples
from nutgraf.evaluation.keywords import LEAST_FROM_AUTHORS, gold_phrases, match
from nutgraf.keyphrases.methods import METHODS

Tool = Callable[[Document], list[str]]

# The file, its split, and the cut at which F1 is compared.
SETS = {
    "articles": ("articles/dev.tar.xz", None, 5),
    "abstracts": ("articles/dev.tar.xz", None, 5),
    "inspec": ("keyphrases/inspec.jsonl.xz", "dev", 10),
    "semeval": ("keyphrases/semeval2010.jsonl.xz", None, 10),
    "kpcrowd": ("keyphrases/kpcrowd.jsonl.xz", None, 10),
}


def whole(document: Document) -> str:
    return "\n\n".join(filter(None, [document.title, document.has_body and document.abstract, document.text]))


def yake(longest: int) -> Tool:
    extractor = KeywordExtractor(lan="en", n=longest, top=10)
    return lambda document: [phrase for phrase, _ in extractor.extract_keywords(whole(document))]


def rapid(kind: type, longest: int) -> Tool:
    ranker = kind(rapid_textrank.TextRankConfig(top_n=10, max_phrase_length=longest))
    return lambda document: [phrase.text for phrase in ranker.extract_keywords(whole(document)).phrases]


def ours(document: Document, method: str, model: Path | None = None) -> list[str]:
    found = nutgraf.keywords(document, top=10, method=method, model=model if method == "auto" else None)
    return [keyword.text for keyword in found]


PEERS: dict[str, Tool] = {f"yake-{longest}": yake(longest) for longest in (1, 2, 3)} | {
    f"rapid-{name}-{longest}": rapid(kind, longest)
    for name, kind in (("text", rapid_textrank.BaseTextRank), ("position", rapid_textrank.PositionRank))
    for longest in (1, 2, 4)
}


def labelled(data: Path, name: str, limit: int | None) -> list[Example]:
    path, split, _ = SETS[name]
    least = LEAST_FROM_AUTHORS if path.startswith("articles") else 1
    found = (each for each in examples(data / path, split=split) if isinstance(each, Example))
    return list(islice((each for each in found if len(gold_phrases(each)) >= least), limit))


def compare(name: str, chosen: list[Example], tools: dict[str, Tool], warm_up: Document) -> None:
    documents = [each.document for each in chosen]
    if name == "abstracts":
        documents = [Document(each.abstract, each.title) for each in documents]
    gold, cut = [gold_phrases(each) for each in chosen], SETS[name][2]
    rows = {}
    for label, tool in tools.items():
        found, ms = one_pass(tool, documents, warm_up)
        f1 = {k: 100 * fmean(match(*pair, k).f1 for pair in zip(found, gold, strict=True)) for k in (5, 10)}
        rows[label] = f1, ms
    peers = [[label for label in rows if label.startswith(tool)] for tool in ("yake", "rapid")]
    best = [max(labels, key=lambda label: rows[label][0][cut]) for labels in peers if labels]
    size = fmean(len(whole(each).split()) for each in documents)
    print(f"\n{name}: {len(documents)} texts of {size:,.0f} words. Ratios of F1@{cut}, then of speed.")
    print(f"{'':18}" + "".join(f"{label:>18}" for label in ["F1@5", "F1@10", "ms", *best, *best]))
    for label, (f1, ms) in rows.items():
        ratios = [f1[cut] / rows[peer][0][cut] for peer in best] + [rows[peer][1] / ms for peer in best]
        print(f"{label:18}" + "".join(f"{value:18.2f}" for value in [*f1.values(), ms, *ratios]))


def scale(data: Path, methods: list[str], warm_up: Document) -> None:
    """Time for each thousand words, on longer and longer runs of the dev articles."""
    text = "\n\n".join(each.text for each in nutgraf.read_many(data / SETS["articles"][0]))
    ends = [word.end() for word in islice(re.finditer(r"\S+", text), 9_999, 1_000_000, 10_000)]
    texts = {words: Document(text[: ends[words // 10_000 - 1]]) for words in (10_000, 100_000, 1_000_000)}
    print(f"{'ms / 1,000 words':18}" + "".join(f"{words:12,}" for words in texts))
    for method in methods:
        times = {words: one_pass(partial(ours, method=method), [texts[words]], warm_up)[1] for words in texts}
        print(f"{method:18}" + "".join(f"{1000 * ms / words:12.2f}" for words, ms in times.items()))
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", action="append", choices=SETS, help="all by default")
    parser.add_argument("--method", action="append", choices=[*METHODS, *PEERS], help="all by default")
    parser.add_argument("--limit", type=int, help="only the first documents")
    parser.add_argument("--model", type=Path, help="for auto, from `nutgraf train keywords`")
    parser.add_argument("--scale", action="store_true", help="up to a million words, for speed alone")
    options = parser.parse_args()
    warm_up = nutgraf.read(Path(__file__).parents[1] / "examples" / "article.xml")
    # A few news stories need the language detector, whose loading is start-up and not their cost.
    nutgraf.analyze("Die Katze schläft den ganzen Tag auf dem warmen Ofen.")
    if options.scale:
        return scale(options.data, options.method or list(METHODS), warm_up)
    tools = {
        name: PEERS.get(name) or partial(ours, method=name, model=options.model)
        for name in options.method or [*METHODS, *PEERS]
    }
    for name in options.set or SETS:
        compare(name, labelled(options.data, name, options.limit), tools, warm_up)
    return None


if __name__ == "__main__":
    main()
