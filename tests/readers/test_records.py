from pathlib import Path

import pytest

from nutgraf.readers.bibliographic import abstract_blocks

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["pubmed.xml", "pubmed.nbib", "export.ris"])
def test_every_record_format_gives_the_same_record(reader, name):
    article, book = reader.many(name, sample(name))
    parts = [(part.title, article.abstract[part.start : part.end]) for part in article.abstract_sections]
    assert parts == [("AIM", "To test a new rinse."), ("RESULTS", "Counts of S. mutans fell by half.")]
    assert (article.title, article.text, article.source) == (
        "A rinse of 50 µg.",
        article.abstract,
        f"{name}#1",
    )
    assert {key: value for key, value in article.metadata.items() if key != "pmid"} == {
        "id": "11",
        "doi": "10.0000/rinse",
        "year": 2020,
        "journal": "Invented Trials",
        "keywords": ["caries", "oral health"],
    }
    assert (book.title, book.text, book.metadata["id"], book.metadata["year"]) == ("Teeth", "", "12", 2019)


@pytest.mark.parametrize("name", ["pubmed.nbib", "export.ris"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_an_export_saved_as_windows_text(reader, name, encoding):
    saved = ("\n" + sample(name)).replace("\n", "\r\n").encode(encoding)
    assert reader.many("export.txt", saved) == reader.many("export.txt", sample(name))
    assert len(reader.many("export.txt", saved)) == 2


@pytest.mark.parametrize("name", ["pubmed.nbib", "export.ris"])
def test_a_cut_record_is_reported(reader, name):
    whole = sample(name)
    *documents, failure = reader.items(name, whole + "\n\ufeff" + whole[: whole.index("new rinse")])
    assert len(documents) == 2
    assert "cut short in record 3" in failure.message


def test_records_before_a_break_in_xml_are_kept(reader):
    document, failure = reader.items("a.xml", sample("pubmed.xml").replace("</BookTitle>", "</Wrong>"))
    assert document.metadata["id"] == "11"
    assert "not well-formed" in failure.message


@pytest.mark.parametrize("name", ["bioc.xml", "bioc.json"])
def test_bioc(reader, name):
    document = reader.one(name, sample(name))
    assert (document.title, document.abstract) == ("A rinse", "A rinse halved the counts.")
    assert (document.text, document.metadata) == ("We gave 50 µg. It was safe.", {"id": "1", "year": 2020})
    assert [section.kind for section in document.sections] == ["methods"]


def test_a_bioc_passage_may_hold_headings_and_legends(reader):
    passage = "Results\n\nIt fell.\n\nFigure 1\n\nThe rinse.\n\nSafety\n\nNone fell ill."
    document = reader.one(
        "a.xml", f"<collection><document><passage><text>{passage}</text></passage></document></collection>"
    )
    assert document.text == "It fell.\n\nNone fell ill."
    assert [(s.title, s.kind) for s in document.sections] == [("Results", "results"), ("Safety", "results")]


@pytest.mark.parametrize(
    "text",
    [
        "The results were clear: it fell.",
        "It fell. HR: 0.5.",
        "It fell. MEAN AGE: 54 years.",
        "We tried (c) 2000 mg.",
    ],
)
def test_an_abstract_loses_nothing_that_is_not_a_label(text):
    assert [block.text for block in abstract_blocks(text)] == [text]


def test_medline_copied_from_a_browser(reader):
    clean = (SAMPLES / "pubmed.nbib").read_text("utf-8")
    for copied in (clean.replace("  - ", "\xa0 - "), clean.replace("  - ", "  – ")):
        assert reader.many("a.nbib", copied) == reader.many("a.nbib", clean)
