"""Whole corpora: speed against summa with YAKE, use of two cores, memory, and the quality of search.

Usage: python benchmarks/corpus.py DATA [speed | scale | search]...

speed needs a quiet machine, and about a minute and a half. scale and search take some minutes each.
"""

import csv
import os
import re
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

import nutgraf
from nutgraf.corpus.search import search as find

NUTGRAF = [sys.executable, "-c", "from nutgraf.cli.app import main; main()", "batch"]
# The script that a user would write instead. It gets Nutgraf's reader, so both work on the same text.
PEER = """
import sys, multiprocessing, pathlib, nutgraf, polars, yake
from summa.summarizer import summarize

extractor = yake.KeywordExtractor(top=10)

def row(path):
    document = nutgraf.read(path)
    keywords = [phrase for phrase, _ in extractor.extract_keywords(document.text)]
    return {"title": document.title, "summary": summarize(document.text, words=200), "keywords": keywords}

if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool:
        rows = pool.map(row, sorted(pathlib.Path(sys.argv[1]).iterdir()), 1)
    polars.DataFrame(rows).write_parquet(sys.argv[2])
"""
# Each query, with how it is written in articles, and the other names for the same thing.
QUERIES = {
    "type 2 diabetes": (r"type[\s-]2 diabetes", r"type[\s-](?:2|II) diabet\w+|T2DM?"),
    "vitamin D": (r"vitamin D", r"vitamin D[23]|25\(OH\)D|cholecalciferol"),
    "HbA1c": (r"HbA1c", r"A1c|glyc\w+ ha?emoglobin"),
    "IL-6": (r"IL-6", r"IL6|interleukin[\s-]6"),
    "quality of life": (r"quality of life", r"quality-of-life|(?:HR)?QoL"),
    "breast cancer": (r"breast cancer", r"breast (?:cancers|carcinomas?|tumou?rs?)"),
}
# No change to the search was tried against these.
OTHER_QUERIES = "hypertension,physical activity,BMI,oxidative stress,HIV,CRP,heart failure,insulin resistance"


def articles(data: Path, folder: Path, count: int | None = None) -> Path:
    """The training articles as files."""

    def members() -> Iterator[tuple[str, bytes]]:
        for path in sorted((data / "articles").glob("train-*.tar.xz")):
            with tarfile.open(path) as archive:
                yield from ((m.name, archive.extractfile(m).read()) for m in archive if m.isfile())

    folder.mkdir()
    for name, content in islice(members(), count):
        (folder / Path(name).name).write_bytes(content)
    return folder


def run(*command: object) -> tuple[float, float, float]:
    """Seconds, seconds of processor time, and the peak megabytes of the largest process."""
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    start = time.perf_counter()
    process = psutil.Popen(list(map(str, command)), env=os.environ | threads, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def speed(data: Path, work: Path) -> None:
    count = 2_000
    folder, sample = articles(data, work / "articles", count), work / "sample"
    sample.mkdir()
    for path in sorted(folder.iterdir())[::20]:
        (sample / path.name).hardlink_to(path)
    (work / "peer.py").write_text(PEER)
    runs = {
        "summa and YAKE, 2 cores": (
            count // 20,
            sys.executable,
            work / "peer.py",
            sample,
            work / "0.parquet",
        ),
        "nutgraf, 1 core": (count, *NUTGRAF, folder, "--out", work / "1.parquet", "--jobs", 1),
        "nutgraf, 2 cores": (count, *NUTGRAF, folder, "--out", work / "2.parquet", "--jobs", 2),
    }
    rates, costs = [], []
    allowed = sorted(os.sched_getaffinity(0))
    for (name, (documents, *command)), cores in zip(runs.items(), (2, 1, 2), strict=True):
        os.sched_setaffinity(0, allowed[:cores])
        seconds, processor, _ = run(*command)
        rates.append(documents / seconds)
        costs.append(1000 * processor / documents)
        print(f"{name:26}{documents:6} articles {rates[-1]:7.1f} a second {costs[-1]:7.1f} ms of processor each")
    os.sched_setaffinity(0, allowed)
    print(f"against the peer: {rates[2] / rates[0]:.1f} times ({costs[0] / costs[2]:.1f} by processor time)")
    print(f"two cores against one: {rates[2] / rates[1]:.2f} times")


def scale(data: Path, work: Path) -> None:
    abstracts = [(each.title, each.abstract) for each in nutgraf.read_many(articles(data, work / "articles"))]
    measured = []
    for count in (10_000, 100_000):
        with (work / f"{count}.csv").open("w", newline="", encoding="utf-8") as file:
            rows = ((number, *cells) for number, cells in enumerate(islice(cycle(abstracts), count)))
            csv.writer(file).writerows([("id", "title", "abstract"), *rows])
        table = work / f"{count}.parquet"
        measured.append(run(*NUTGRAF, work / f"{count}.csv", "--out", table))
        print("{:7} rows: {:.1f} s, {:.1f} s of processor, {:.0f} MB at most".format(count, *measured[-1]))
    seconds, processor, _ = (large / small for small, large in zip(*measured, strict=True))
    print(f"ten times the rows: {seconds:.1f} times the time ({processor:.1f} by processor time)")
    print(
        "first search: {:.1f} s, {:.1f} s of processor, {:.0f} MB".format(*run(*NUTGRAF[:-1], "search", table, "zzz"))
    )
    find(table, "open")
    times = []
    for query in [*QUERIES, *OTHER_QUERIES.split(","), "COPD", "does exercise help older patients with pain"]:
        start = time.perf_counter()
        find(table, query)
        times.append(1000 * (time.perf_counter() - start))
    print(f"search once open: median {median(times):.1f} ms, slowest {max(times):.1f} ms")


def search(data: Path, work: Path) -> None:
    folder = articles(data, work / "articles")
    run(*NUTGRAF, folder, "--out", work / "table.parquet")
    score(folder, work / "table.parquet")


def score(folder: Path, table: Path) -> None:
    """A hit is about the term if a name for it is in the title or abstract, or five times in the body."""
    documents = {each.source: each for each in nutgraf.read_many(folder)}
    print(f"{'query':20}{'wanted':>8}{'found':>8}{'hits':>7}{'about, of the first 20':>25}")
    for query, (term, *others) in (QUERIES | {each: (each,) for each in OTHER_QUERIES.split(",")}).items():
        exact, any_name = (re.compile(rf"\b(?:{'|'.join(p)})\b", re.I) for p in ([term], [term, *others]))
        wanted = {
            source
            for source, each in documents.items()
            if exact.search(each.title) or len(exact.findall(each.abstract)) >= 3
        }
        hits = [hit.source for hit in find(table, query, top=None)]
        about = sum(
            bool(any_name.search(f"{each.title} {each.abstract}")) or len(any_name.findall(each.text)) >= 5
            for each in map(documents.get, hits[:20])
        )
        found = len(wanted.intersection(hits)) / len(wanted)
        print(f"{query:20}{len(wanted):8}{found:8.0%}{len(hits):7}{about:25}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, scale, search)}
    for name in sys.argv[2:] or parts:
        with TemporaryDirectory() as work:
            parts[name](Path(sys.argv[1]), Path(work))
