import bz2
import gzip
import io
import lzma
import pickle
import subprocess
import sys
from pathlib import Path

import fsspec
import pytest

from nutgraf.api.reading import read, read_many
from nutgraf.errors import InputError
from nutgraf.readers import limits, sources
from nutgraf.readers.detection import format_of
from nutgraf.readers.file import Failure, File
from nutgraf.readers.sources import expand, walk

SAMPLES = Path(__file__).parent / "samples"
FORMATS = {
    "article.xml": "jats",
    "pubmed.xml": "pubmed",
    "pubmed.nbib": "medline",
    "export.ris": "ris",
    "bioc.xml": "bioc-xml",
    "bioc.json": "bioc-json",
    "journal.html": "html",
    "manuscript.md": "markdown",
    "table.csv": "csv",
    "table.jsonl": "jsonl",
}


@pytest.mark.parametrize(("name", "expected"), FORMATS.items())
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_format_is_found_without_a_name(name, expected, encoding):
    data = (SAMPLES / name).read_text("utf-8").encode(encoding)
    assert format_of(File("standard input", data)) == expected


@pytest.mark.parametrize("text", ["[1] Seen today.", "<5 mg was given.", "{name} was seen.", "Text, as such.\n"])
def test_prose_that_opens_like_data_is_text(text):
    assert format_of(File("note.txt", text.encode())) == "text"


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress, bz2.compress])
def test_compression_and_capitals_change_nothing(reader, name, compress):
    data = (SAMPLES / name).read_bytes()
    packed = reader.many(name.upper() + ".GZ", compress(data))
    assert [(d.text, d.metadata) for d in packed] == [(d.text, d.metadata) for d in reader.many(name, data)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", bytes(range(256)), "binary"),
        ("a.txt", "No mark.".encode("utf-16-le"), "--encoding"),
        ("a.pdf", "<!DOCTYPE html><html><p>Log in", "web page, not a PDF"),
        ("a.xml", "<article><body><p>Cut", "not well-formed"),
        ("a.xml", "Only words.", "not well-formed"),
        ("a.xml", "<recipes><recipe/></recipes>", "JATS, PubMed and BioC"),
        ("a.xml", "<pmc-articleset><error/></pmc-articleset>", "no article"),
        ("a.xml", '<ClinicalDocument xmlns="urn:hl7-org:v3"/>', "nutgraf history"),
        ("a.json", '{"resourceType": "Bundle", "entry": []}', "nutgraf history"),
        ("a.json", '{"port": 80, "debug": true}', "--text-column"),
        ("a.docx", "Only words.", "not a Word document"),
        ("a.docx", b"PK\3\4 and no more", "cut short"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as DOCX"),
        ("a.rtf", "{\\rtf1 Words}", "RTF"),
        ("a.xlsx", "Only words.", "damaged"),
        ("a.parquet", "PAR1 and no more", "damaged"),
        ("a.ris", "Only words.", "no article or record"),
        ("a.csv", "", "empty"),
        ("a.txt.gz", gzip.compress(b"Some words. " * 99, mtime=0)[:-12], "cut short"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(reader, name, content, cause):
    assert cause in reader.refusal(name, content)


def test_a_folder_is_read_in_natural_order_without_its_clutter(tmp_path, pack):
    clutter = [
        ".hidden.txt",
        "~$draft.docx",
        "photo.JPG",
        "__MACOSX/a.txt",
        "page_files/frame.html",
        "Thumbs.db",
    ]
    for name in ["note10.txt", "note2.txt", "page.html", *clutter]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Words.")
    inner = gzip.compress(pack.tar({"./b.txt": b"B.", "./._b.txt": b"\0"}))
    (tmp_path / "all.zip").write_bytes(pack.zip({"z.txt": "Z.", "in.tgz": inner, "figure.png": "x"}))
    (tmp_path / "round").symlink_to(tmp_path)
    found = pickle.loads(pickle.dumps(list(walk(tmp_path))))
    names = [file.name.removeprefix(f"{tmp_path}/") for file in found]
    assert names == ["all.zip/z.txt", "all.zip/in.tgz/b.txt", "note2.txt", "note10.txt", "page.html"]
    assert [file.read() for file in found[:3]] == [b"Z.", b"B.", b"Words."]


def test_a_bad_archive_costs_only_itself(tmp_path, pack):
    (tmp_path / "a.zip").write_bytes(pack.zip({"a.txt": "A."})[:-30])
    (tmp_path / "b.txt").write_text("B.")
    failure, file = walk(tmp_path)
    assert "a.zip is damaged" in failure.message
    assert file.read() == b"B."


@pytest.mark.parametrize("length", [1024, 1100, 1537])
def test_a_cut_tar_gives_its_whole_members_and_says_so(pack, length):
    file, failure = expand(File("a.tar", pack.tar({"a.txt": b"A.", "b.txt": b"B."})[:length]))
    assert file.read() == b"A."
    assert "cut short" in failure.message


def test_a_locked_member_says_so(pack):
    data = bytearray(pack.zip({"a.txt": "A."}))
    data[data.index(b"PK\1\2") + 8] |= 1
    (failure,) = expand(File("a.zip", bytes(data)))
    assert "a.zip/a.txt is locked" in failure.message


@pytest.mark.parametrize("kind", ["zip", "tar"])
def test_a_large_member_is_streamed_from_its_archive(tmp_path, pack, monkeypatch, kind):
    monkeypatch.setattr(sources, "_HELD_IN_MEMORY", 1000)
    rows = b"".join(b'{"text": "Row %d."}\n' % n for n in range(500))
    (tmp_path / f"a.{kind}").write_bytes(getattr(pack, kind)({"a.txt": b"A.", "rows.jsonl": rows}))
    assert len(pickle.dumps(list(walk(tmp_path)))) < 1000
    assert [document.text for document in read_many(tmp_path)][::500] == ["A.", "Row 499."]


def test_standard_input_may_be_an_archive(monkeypatch, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack.zip({"a.txt": "Some words."}))))
    document = read("-")
    assert (document.text, document.source) == ("Some words.", "standard input/a.txt")


def test_files_behind_a_url_are_listed_and_opened_only_when_read():
    memory = fsspec.filesystem("memory")
    memory.pipe({"/readers/b [2].txt": b"B.", "/readers/a/a.txt": b"A.", "/readers/.hidden": b"H."})
    found = list(walk("memory://readers"))
    assert [file.content for file in found] == ["memory://readers/a/a.txt", "memory://readers/b [2].txt"]
    assert found[1].read() == b"B."
    assert read("memory://readers/a/a.txt").text == "A."
    memory.rm("/readers", recursive=True)
    assert "no such file" in next(walk("memory://readers")).message


@pytest.mark.parametrize("url", ["https://localhost/a.pdf", "simplecache::http://localhost/a.pdf"])
def test_a_web_address_is_not_fetched(url, monkeypatch):
    monkeypatch.setitem(sys.modules, "fsspec", None)
    assert "downloads nothing" in next(walk(url)).message


def test_read_explains_what_is_not_one_document(tmp_path):
    for path, cause in [
        (tmp_path / "absent.pdf", "absent.pdf: no such file"),
        (tmp_path, "holds no documents"),
        (SAMPLES / "export.ris", "read_many"),
        ("", "path is empty"),
        ("A text given as a path. " * 99, "the text itself"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(path)


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.xml", "a.json"])
def test_a_document_past_the_limit_is_refused(reader, monkeypatch, name):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 1_000_000)
    opening = {"a.xml": "<article>", "a.json": '[{"text": "', "a.jsonl": '{"text": "'}.get(name, "")
    assert "the limit" in reader.refusal(name, opening + "word " * 1_000_000)


def test_expansion_past_the_limit_is_refused(reader, pack, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 1_000_000)
    blank = (b" " * 999 + b"\n") * 3000
    assert "expands to over" in reader.refusal("a.jsonl.xz", lzma.compress(blank, preset=0))
    (failure,) = expand(File("a.zip", pack.zip({"in.zip": pack.zip({"a.txt": blank})})))
    assert failure.message.startswith("a.zip expands to over")


def test_archives_nested_past_the_limit_are_refused(pack):
    data = pack.zip({"a.txt": "A."})
    for _ in range(limits.ARCHIVE_DEPTH - 1):
        data = pack.zip({"a.zip": data})
    assert next(expand(File("a.zip", data))).read() == b"A."
    assert isinstance(next(expand(File("a.zip", pack.zip({"a.zip": data})))), Failure)


def test_reading_an_article_imports_no_heavy_library():
    script = (
        "import sys; from nutgraf.api.reading import read; read(sys.argv[1]);"
        "print({'polars', 'trafilatura', 'charset_normalizer', 'fsspec', 'markdown_it'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, SAMPLES / "article.xml"]).strip() == b"set()"
