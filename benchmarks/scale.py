"""Time and memory by length of text, each in a fresh process: `python benchmarks/scale.py DATA [METHOD...]`."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import process_time

from threadpoolctl import threadpool_limits

import nutgraf
from nutgraf.summarizers.methods import METHODS


def book(data, words):
    """Different articles end to end, so that the vocabulary grows as a real book's does."""
    texts, total = [], 0
    for document in nutgraf.read_many(data / "articles/dev.tar.xz"):
        texts.append(document.text)
        if (total := total + len(document.text.split())) >= words:
            break
    return "\n\n".join(texts), total


def measure(text, method, length):
    nutgraf.summarize(text[:20_000], method=method)
    with threadpool_limits(1):
        start = process_time()
        nutgraf.summarize(text, method=method, **length)
    return process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    (small, few), (large, many) = (book(Path(sys.argv[1]), words) for words in (100_000, 1_000_000))
    print(f"{'':34}{few:,} words, {many:,} words, time for ten times the text, peak memory")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for method in sys.argv[2:] or METHODS:
            for name, length in {"200 words": {"words": 200}, "8%": {"ratio": 0.08}}.items():
                (short, _), (long, peak) = (pool.submit(measure, t, method, length).result() for t in (small, large))
                growth = long / short * 10 * few / many
                print(f"{method:22}{name:10}{short:9.3f} s{long:12.3f} s{growth:12.1f}x{peak:12.0f} MB")
