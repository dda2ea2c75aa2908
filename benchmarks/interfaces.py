"""Each feature through each interface, at three sizes: `python benchmarks/interfaces.py DATA`.

The texts are SemEval-2010 papers, which no model or rule was fitted to. Times are the best of three, by the clock.
"""

import json
import lzma
import subprocess
import sys
from functools import partial
from itertools import accumulate, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from server import connect, post, serving

import nutgraf
from nutgraf.keyphrases.methods import METHODS as KEYWORD_METHODS
from nutgraf.summarizers.methods import METHODS

NUTGRAF = Path(sys.executable).with_name("nutgraf")
SIZES = {"100 words": 100, "an article": 5_000, "a book": 100_000}
FEATURES = {
    "summary": ("summarize", {}),
    "question": ("summarize", {"query": "How was the system evaluated?"}),
    "brief": ("brief", {}),
    "keywords": ("keywords", {}),
    **{f"summary, {name}": ("summarize", {"method": name}) for name in METHODS if name != "auto"},
    **{f"keywords, {name}": ("keywords", {"method": name}) for name in KEYWORD_METHODS if name != "auto"},
}


def best(call, *arguments, **options):
    times = []
    for _ in range(3):
        start = perf_counter()
        call(*arguments, **options)
        times.append(perf_counter() - start)
    return 1000 * min(times)


def run(*arguments):
    subprocess.run([NUTGRAF, *map(str, arguments)], check=True, capture_output=True)


def request(connection, call, body):
    status, answer = post(connection, f"/api/{call}", body)
    assert status == 200, answer


def requests(connection, call, bodies):
    connection.close()  # The server has dropped it if the other interfaces took long. The first request opens it again.
    return [best(request, connection, call, body) for body in bodies]


def opening(lines, words):
    count = sum(1 for _ in takewhile(words.__gt__, accumulate(len(line.split()) for line in lines)))
    return "\n".join(lines[:count])


def show(name, *groups):
    print(f"{name:34}" + " |".join("".join(f"{ms:9.1f}" for ms in group) for group in groups), flush=True)


def single_documents(texts, files):
    print(f"{'ms, for ' + ', '.join(SIZES):44}{'Python':29}{'HTTP':29}command line")
    show("analysis alone", [best(nutgraf.analyze, text) for text in texts])
    with serving() as (port, _), connect(port) as connection:
        for name, (call, options) in FEATURES.items():
            flags = [part for option, value in options.items() for part in (f"--{option}", value)]
            command = ["summarize", "--brief"] if call == "brief" else [call, *flags]
            show(
                name,
                [best(getattr(nutgraf, call), text, **options) for text in texts],
                requests(connection, call, [{"text": text, **options} for text in texts]),
                [best(run, *command, file) for file in files],
            )
        show(
            "five documents",
            [best(nutgraf.summarize, [text] * 5) for text in texts],
            requests(connection, "summarize", [{"text": [text] * 5} for text in texts]),
            [best(run, "summarize", *[file] * 5) for file in files],
        )


def corpus(papers, folder):
    print(f"\n{'ms, for 144 papers':34}   Python | command line")
    table = folder / "table.parquet"
    batch = partial(nutgraf.batch, papers, table, overwrite=True)
    show("batch", [best(batch)], [best(run, "batch", papers, "--out", table, "--overwrite")])
    show("search", [best(nutgraf.search, table, "auction")], [best(run, "search", table, "auction")])
    show("related", [best(nutgraf.related, table, "C-41")], [best(run, "related", table, "C-41")])
    show("cluster", [best(nutgraf.cluster, table)], [best(run, "cluster", table)])
    evaluate = partial(nutgraf.evaluate, papers, "auto", task="keywords")
    show("evaluate", [best(evaluate)], [best(run, "evaluate", papers, "--task", "keywords", "--method", "auto")])


def cold_start(article):
    numpy = min(best(subprocess.run, [sys.executable, "-c", "import numpy"]) for _ in range(3))
    ours = min(best(run, "summarize", article) for _ in range(3))
    process, peak = psutil.Popen([NUTGRAF, "summarize", article], stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
    print(f"Cold start: {ours:.0f} ms, {ours / numpy:.1f} times import numpy ({numpy:.0f} ms); {peak / 1e6:.0f} MB\n")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    cold_start(data / "pdf/PMC11292937.xml")
    papers = data / "keyphrases/semeval2010.jsonl.xz"
    with lzma.open(papers) as rows:
        # Without each paper's references, which would end the prose.
        bodies = [json.loads(row)["text"].rpartition("REFERENCES")[0] for row in rows]
    texts = [opening("\n".join(bodies).splitlines()[40:], words) for words in SIZES.values()]
    with TemporaryDirectory() as name:
        files = [Path(name, f"{words}.txt") for words in SIZES.values()]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text)
        single_documents(texts, files)
        corpus(papers, Path(name))
        notes = Path(__file__).parents[1] / "examples/ten-notes.txt"
        show("history, of ten notes", [best(nutgraf.history, notes)], [best(run, "history", notes)])
