"""Nutgraf's summary methods beside summa and sumy: the same texts and word budget, for quality and speed.

Usage: python benchmarks/summaries.py DATA [--method M]... [--limit N] [--words N] [--abstracts] [--split S]

DATA is the data folder, for its dev articles, or anything that `nutgraf evaluate` takes. Every tool gets the
body as a plain `str`, with no title or headings, and is timed from there to its result.
"""

from argparse import ArgumentParser
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean

from peers import SUMMARIZERS
from timing import one_pass

import nutgraf
from nutgraf.evaluation.data import Example, examples
from nutgraf.evaluation.measures import sentence_lines
from nutgraf.summarizers.methods import METHODS

MEASURES = ("rouge1", "rouge2", "rougeLsum")


def summarize(text: str, words: int, method: str) -> list[str]:
    if method in SUMMARIZERS:
        return SUMMARIZERS[method](text, words)
    return [sentence.text for sentence in nutgraf.summarize(text, words=words, method=method).sentences]


def quality(summaries: list[list[str]], references: list[list[str]]) -> list[float]:
    scores = [nutgraf.rouge("\n".join(lines), wanted) for lines, wanted in zip(summaries, references, strict=True)]
    return [100 * fmean(each[name].f1 for each in scores) for name in MEASURES]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--method", action="append", choices=[*METHODS, *SUMMARIZERS], help="all by default")
    parser.add_argument("--limit", type=int, help="only the first documents")
    parser.add_argument("--words", type=int, help="200 by default, and 50 for abstracts")
    parser.add_argument("--abstracts", action="store_true", help="summarize the abstracts, for speed alone")
    parser.add_argument("--split")
    options = parser.parse_args()
    words = options.words or (50 if options.abstracts else 200)
    articles = options.data / "articles" / "dev.tar.xz"
    found = examples(articles if articles.exists() else options.data, split=options.split)
    chosen = list(islice((each for each in found if isinstance(each, Example) and each.references), options.limit))
    texts = [
        each.references[0] if options.abstracts else "\n\n".join(part.text for part in each.documents)
        for each in chosen
    ]
    references = [[sentence_lines(text, "en") for text in each.references] for each in chosen]
    warm_up = nutgraf.read(Path(__file__).parents[1] / "examples" / "article.xml").text

    runs = {
        method: one_pass(partial(summarize, words=words, method=method), texts, warm_up)
        for method in options.method or [*METHODS, *SUMMARIZERS]
    }
    peer = min(runs.keys() & SUMMARIZERS, key=lambda name: runs[name][1], default=next(iter(runs)))
    size = fmean(len(text.split()) for text in texts)
    print(f"{len(texts)} texts of {size:,.0f} words, summaries of {words}. Speed is as a multiple of {peer}'s.")
    labels = [*(() if options.abstracts else MEASURES), "words", "ms", "speed"]
    print(f"{'':22}" + "".join(f"{label:>11}" for label in labels))
    for method, (summaries, ms) in runs.items():
        row = [] if options.abstracts else quality(summaries, references)
        row += [fmean(len(" ".join(lines).split()) for lines in summaries), ms, runs[peer][1] / ms]
        print(f"{method:22}" + "".join(f"{value:11.2f}" for value in row))


if __name__ == "__main__":
    main()
