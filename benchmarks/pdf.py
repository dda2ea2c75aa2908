"""The PDF reader against each article's JATS, and against raw PDFium text.

Usage: python benchmarks/pdf.py DATA    (DATA/pdf holds NAME.pdf with NAME.xml)
"""

import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import pypdfium2
from lxml import etree

import nutgraf
from nutgraf.document import Document

REPEATS = 5


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def grams(text: str, n: int = 3) -> Counter[tuple[str, ...]]:
    tokens = words(text)
    return Counter(zip(*(tokens[i:] for i in range(n)), strict=False))


def overlap(found: str, true: str) -> tuple[float, float]:
    """Precision and recall of word triples, in percent."""
    a, b = grams(found), grams(true)
    shared = (a & b).total()
    return 100 * shared / max(a.total(), 1), 100 * shared / max(b.total(), 1)


def raw_pages(path: Path) -> list[str]:
    with pypdfium2.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def seconds(call: Callable[[Path], object], path: Path) -> float:
    start = time.process_time()
    call(path)
    return time.process_time() - start


def share_found(found: list[str], true: list[str]) -> float | None:
    """The percentage of the true headings or keywords that were found, numbering aside."""
    a, b = ({" ".join(w for w in words(each) if not w.isdecimal()) for each in side} - {""} for side in (found, true))
    return 100 * len(a & b) / len(b) if b else None


def strays(sentences: list[str], path: Path, true: Document) -> int:
    """How many sentences hold five words in a row of a reference or header, and not of the body."""
    tree = etree.parse(path.with_suffix(".xml"))
    references = " ".join(text for each in tree.iter("ref") for text in each.itertext())
    repeated = Counter(gram for page in raw_pages(path) for gram in grams(page, 5))
    foreign = set(grams(references, 5)) | {gram for gram, pages in repeated.items() if pages > 2}
    foreign -= set(grams(true.text, 5))
    return sum(not foreign.isdisjoint(grams(sentence, 5)) for sentence in sentences)


def measure(path: Path) -> dict[str, float | None]:
    found, true = nutgraf.read(path), nutgraf.read(path.with_suffix(".xml"))
    row: dict[str, float | None] = {}
    row["prec"], row["recall"] = overlap(found.text, true.text)
    row["raw P"], row["raw R"] = overlap(" ".join(raw_pages(path)), true.text)
    row["abs P"], row["abs R"] = overlap(found.abstract, true.abstract)
    row["title"] = 100 * ("".join(words(found.title)) == "".join(words(true.title)))
    row["heads"] = share_found(*([section.title for section in each.sections] for each in (found, true)))
    row["keywords"] = share_found(*(each.metadata.get("keywords", []) for each in (found, true)))
    row["doi"] = 100 * (found.metadata.get("doi") == true.metadata.get("doi"))
    times = [(seconds(nutgraf.read, path), seconds(raw_pages, path)) for _ in range(REPEATS)]
    ours, raw = map(min, zip(*times, strict=True))
    row["ms"], row["x raw"] = 1000 * ours, ours / raw
    summaries = [nutgraf.summarize(each, words=200) for each in (found, true)]
    row["R1 pdf"], row["R1 jats"] = (100 * nutgraf.rouge(each.text, true.abstract)["rouge1"].f1 for each in summaries)
    row["strays"] = strays([found.text[each.start : each.end] for each in summaries[0].sentences], path, true)
    return row


def main(data: Path) -> None:
    rows = {path.stem: measure(path) for path in sorted((data / "pdf").glob("*.pdf"))}
    columns = {
        name: [row[name] for row in rows.values() if row[name] is not None] for name in next(iter(rows.values()))
    }
    for label, combine in (("mean", mean), ("least", min), ("most", max)):
        rows[label] = {name: combine(values) for name, values in columns.items()}
    print(" " * 12 + "".join(f"{name:>9}" for name in columns))
    for label, row in rows.items():
        print(f"{label:12}" + "".join(f"{'-':>9}" if value is None else f"{value:9.1f}" for value in row.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
