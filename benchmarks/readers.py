"""Time each reader beside the library that people use for its format, and count what the sample files hold.

    python benchmarks/readers.py DATA

DATA holds formats.tar.xz, articles/dev.tar.xz and news/cnn.jsonl.xz. Times are CPU times on files in memory.
"""

import csv
import io
import json
import re
import sys
import time
from itertools import islice
from pathlib import Path

import docx
import polars as pl
import rispy
import trafilatura
from lxml import etree

from nutgraf.readers.detection import format_of
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import documents
from nutgraf.readers.sources import walk

# What opens a record, counted without the readers.
RECORD = {
    "ris": rb"TY  - ",
    "medline": rb"(?m)^PMID- ",
    "pubmed": rb"<Pubmed(?:Book)?Article>",
    "bioc-xml": rb"<document>",
    "bioc-json": rb'"passages"',
}
XML_TEXT = ("lxml, text only", lambda data: "".join(etree.fromstring(data).itertext()))
PEERS = {
    "jats": XML_TEXT,
    "pubmed": XML_TEXT,
    "bioc-xml": XML_TEXT,
    "bioc-json": ("json", json.loads),
    "html": ("trafilatura", trafilatura.extract),
    "docx": ("python-docx", lambda data: [p.text for p in docx.Document(io.BytesIO(data)).paragraphs]),
    "ris": ("rispy", lambda data: rispy.loads(data.decode("utf-8-sig"))),
    "csv": ("csv", lambda data: list(csv.DictReader(io.StringIO(data.decode())))),
    "jsonl": ("json", lambda data: [json.loads(line) for line in data.splitlines()]),
    "parquet": ("polars", lambda data: pl.read_parquet(data).to_dicts()),
    "excel": ("polars", lambda data: pl.read_excel(data).to_dicts()),
}


def read(file):
    found = list(documents(file, ReadOptions()))
    if failures := [item.message for item in found if isinstance(item, Failure)]:
        sys.exit(failures[0])
    return found


def seconds(work, inputs):
    def once():
        start = time.process_time()
        for each in inputs:
            work(each)
        return time.process_time() - start

    return min(once() for _ in range(4))


def news_tables(data):
    stories = [json.loads(line) for line in islice(next(walk(data / "news/cnn.jsonl.xz")).lines(), 1000)]
    table = pl.DataFrame(stories)
    for suffix, method in {"csv": "csv", "jsonl": "ndjson", "parquet": "parquet", "xlsx": "excel"}.items():
        getattr(table, f"write_{method}")(out := io.BytesIO())
        yield File(f"news.{suffix}", out.getvalue())


def main(data):
    samples = sorted(walk(data / "formats.tar.xz"), key=lambda file: file.name)
    print(f"{'file':44}{'records':>8}{'read':>6}{'titles':>8}{'abstracts':>11}")
    for file in samples:
        found, opening = read(file), RECORD.get(format_of(file))
        held = len(re.findall(opening, file.read())) if opening else 1
        titles, abstracts = sum(bool(d.title) for d in found), sum(bool(d.abstract) for d in found)
        print(f"{file.name.partition('.xz/')[2]:44}{held:8}{len(found):6}{titles:8}{abstracts:11}")

    groups = {}
    for file in [*walk(data / "articles/dev.tar.xz"), *samples, *news_tables(data)]:
        groups.setdefault(format_of(file), []).append(file)
    print(f"\n{'format':11}{'documents':>10}{'ms each':>9}{'peer ms':>9}{'ratio':>7}  peer")
    for name, files in groups.items():
        count = sum(len(read(file)) for file in files)
        ours = seconds(read, files) * 1000 / count
        line = f"{name:11}{count:10}{ours:9.3f}"
        if name in PEERS:
            peer, work = PEERS[name]
            theirs = seconds(work, [file.read() for file in files]) * 1000 / count
            line += f"{theirs:9.3f}{ours / theirs:7.1f}  {peer}"
        print(line)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
