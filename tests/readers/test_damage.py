"""Whatever is done to a file, it gives documents or a Failure that names it."""

import gzip
import io
import lzma
import re
from pathlib import Path

import docx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import documents
from nutgraf.readers.sources import expand

SAMPLES = {path.name: path.read_bytes() for path in sorted((Path(__file__).parent / "samples").iterdir())}
STRAYS = [
    b"",
    b"\0",
    b"\n",
    b'"',
    b",",
    b"<",
    b"</p>",
    b"<h2>",
    b"{",
    b"[",
    b"null",
    b"\xff",
    "\ufdd0".encode(),
]
EDITS = st.lists(
    st.tuples(st.integers(0, 999), st.sampled_from([0, 1, 1, 5, 40, 10**6]), st.sampled_from(STRAYS)),
    min_size=1,
    max_size=3,
)


def damaged(data, edits):
    for place, length, stray in edits:
        start = len(data) * place // 1000
        data = data[:start] + stray + data[start + length :]
    return data


def check(name, data):
    for file in expand(File(name, data)):
        for item in [file] if isinstance(file, Failure) else documents(file, ReadOptions()):
            if isinstance(item, Failure):
                assert item.message.startswith(name)
            else:
                spans = [*item.citations, *((section.start, section.end) for section in item.sections)]
                assert all(0 <= start <= end <= len(item.text) for start, end in spans)


@pytest.fixture(scope="module")
def binaries(pack):
    book = openpyxl.Workbook()
    book.active.append(["id", "text"])
    book.active.append([1, "Some words."])
    book.save(workbook := io.BytesIO())
    members = {name: SAMPLES[name] for name in ("table.csv", "article.xml")}
    return {
        "a.xlsx": workbook.getvalue(),
        "a.zip": pack.zip(members),
        "a.tar": pack.tar(members)[:3600],
        "a.tgz": gzip.compress(pack.tar(members), mtime=0),
        "a.xml.xz": lzma.compress(SAMPLES["pubmed.xml"]),
    }


@pytest.fixture(scope="module")
def word_body():
    document = docx.Document()
    for text in ("Abstract", "It works.", "Methods", "We counted.", "References"):
        document.add_paragraph().add_run(text).bold = True
    document.add_table(1, 2).cell(0, 0).text = "Age"
    return re.sub(r">\s+<", "><", document.element.xml).encode()


@pytest.mark.parametrize("name", SAMPLES)
@given(edits=EDITS)
def test_damaged_text_formats(name, edits):
    check(name, damaged(SAMPLES[name], edits))


@pytest.mark.parametrize("name", ["a.xlsx", "a.zip", "a.tar", "a.tgz", "a.xml.xz"])
@given(edits=EDITS)
def test_damaged_binary_formats(binaries, name, edits):
    check(name, damaged(binaries[name], edits))


@given(edits=EDITS)
def test_damaged_word(pack, word_body, edits):
    check("a.docx", pack.zip({"word/document.xml": damaged(word_body, edits)}))
    check("a.docx", damaged(pack.zip({"word/document.xml": word_body}), edits))


@pytest.mark.parametrize("name", SAMPLES)
@given(data=st.data())
def test_lines_in_any_order(name, data):
    first, *lines = SAMPLES[name].splitlines(keepends=True)
    check(name, first + b"".join(data.draw(st.lists(st.sampled_from(lines), max_size=12))))
