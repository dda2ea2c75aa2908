"""Histories of Synthea, C-CDA and PriMock57 records, timed: `python benchmarks/history.py DATA`."""

import json
import lzma
import re
import sys
import time
from itertools import islice
from pathlib import Path

from summa.summarizer import summarize as summa
from threadpoolctl import threadpool_limits

from nutgraf.api.history import history_of_files
from nutgraf.api.reading import read_many
from nutgraf.clinical.detection import is_run_of_notes
from nutgraf.document import Document
from nutgraf.readers.file import File
from nutgraf.readers.sources import walk

NOT_CLINICAL = re.compile("employment|education|labor force|criminal record|high school|military")


def seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def synthea(files):
    wanted = found = wrong = dead = shown_dead = 0
    for file in files:
        entries = history_of_files([file]).entries
        resources = [each["resource"] for each in json.loads(file.read())["entry"]]
        shown = {(each.kind, each.text.partition(";")[0]) for each in entries if each.status != "resolved"}
        current = {each.text.partition(";")[0].lower() for each in entries if each.status in ("current", "at death")}
        orders = [each for each in resources if each["resourceType"] == "MedicationRequest"]
        active = {each["medicationCodeableConcept"]["text"] for each in orders if each["status"] == "active"}
        expected = {
            ("problem" if each["resourceType"] == "Condition" else "allergy", each["code"]["text"])
            for each in resources
            if "'active'" in str(each.get("clinicalStatus")) and not NOT_CLINICAL.search(each["code"]["text"])
        }
        active = {" ".join(name.lower().split()) for name in active}
        wanted += len(expected) + len(active)
        found += len(expected & shown) + len(active & current)
        wrong += len(current - active)
        is_dead = any("deceasedDateTime" in each for each in resources)
        dead, shown_dead = dead + is_dead, shown_dead + (is_dead and entries[0].kind == "death")
    print(f"Synthea: {found} of {wanted} active allergies, orders and clinical conditions shown")
    print(f"  {wrong} drugs current without an active order; {shown_dead} of {dead} deaths shown")


def primock(data):
    held = total = kept = words = 0
    with lzma.open(data / "clinical/primock57.jsonl.xz", "rt") as lines:
        for row in map(json.loads, lines):
            entries = history_of_files([File("note.txt", row["text"].encode())]).entries
            quoted = set(re.findall(r"\w+", " ".join(each.text for each in entries).lower()))
            held += sum(quoted.issuperset(re.findall(r"\w+", each.lower())) for each in row["highlights"])
            total += len(row["highlights"])
            kept += sum(len(each.text.split()) for each in entries)
            words += len(row["text"].split())
    print(f"PriMock57: every word of {held} of {total} highlights, in {kept / words:.0%} of the notes' words")


def speed(data, files):
    articles = list(islice(read_many(data / "articles/dev.tar.xz"), 10))
    largest = max(files, key=lambda file: file.read().count(b'"DocumentReference"'))
    ours = seconds(lambda: history_of_files([largest]))
    theirs = seconds(lambda: [summa(each.text, words=200) for each in articles])
    print(f"{history_of_files([largest]).note_count} notes: {ours:.2f} s; summa on ten articles: {theirs:.2f} s")
    with lzma.open(data / "clinical/aci-bench.jsonl.xz", "rt") as lines:
        notes = [f"Date: {1900 + n // 2}-0{1 + n % 2}-15\n{json.loads(line)['text']}" for n, line in enumerate(lines)]
    for count in (50, 100, 200):
        file = File("notes.txt", "\n\n".join(notes[:count]).encode())
        each = seconds(lambda file=file: history_of_files([file]), 1) / count
        print(f"{count} notes with nothing copied: {each * 1000:.1f} ms a note")
    bare = [Document(each.text) for each in articles]  # An abstract alone would settle it.
    cost = seconds(lambda: [is_run_of_notes([each]) for each in bare * 100]) / 1000
    print(f"Telling an article from a run of notes: {cost * 1e6:.0f} µs")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    bundles = list(walk(folder / "clinical/synthea-fhir.tar.xz"))
    synthea(bundles)
    documents = [history_of_files([file]) for file in walk(folder / "clinical/ccda.tar.xz")]
    print(f"C-CDA: {len(documents)} files read, with {[len(each.entries) for each in documents]} entries")
    primock(folder)
    with threadpool_limits(1):
        speed(folder, bundles)
