from pathlib import Path

import pytest

ARTICLE = (Path(__file__).parent / "samples" / "article.xml").read_text("utf-8")
BARE = ARTICLE[ARTICLE.index("<article>") :].replace("&nbsp;", " ")


def with_paragraph(markup, declarations=""):
    return f'<!DOCTYPE article SYSTEM "a.dtd" [{declarations}]><article><body><p>{markup}</p></body></article>'


def test_an_article(reader):
    document = reader.one("a.xml", ARTICLE)
    assert (document.title, document.abstract) == ("A rinse against S. mutans", "A rinse halved the counts.")
    assert document.text == "Caries is common [1].\n\nWe gave 50 µg to 10^5 cells."
    assert [document.text[start:end] for start, end in document.citations] == ["[1]"]
    assert [section.kind for section in document.sections] == ["introduction", "methods"]
    assert (document.source, document.metadata["id"], document.metadata["year"]) == ("a.xml", "PMC1", 2020)


@pytest.mark.parametrize("root", ["pmc-articleset", 'OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"'])
def test_articles_inside_a_wrapper(reader, root):
    documents = reader.many("a.xml", f"<{root}>{BARE}{BARE}</{root.split()[0]}>")
    assert [document.source for document in documents] == ["a.xml#1", "a.xml#2"]
    assert {document.text for document in documents} == {reader.one("a.xml", ARTICLE).text}


def test_paragraphs_without_citations_are_kept(reader):
    document = reader.one(
        "a.xml",
        '<article><body><sec><title>Methods</title><p>We followed a known protocol <xref ref-type="bibr" '
        'rid="r1">1</xref>.</p><sec><title>Samples</title><p>Samples were frozen within an hour.</p></sec>'
        "</sec></body></article>",
    )
    assert [(s.title, s.level, s.kind, document.text[s.start : s.end]) for s in document.sections] == [
        ("Methods", 1, "methods", "We followed a known protocol 1."),
        ("Samples", 2, "methods", "Samples were frozen within an hour."),
    ]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<math><mfrac><mn>56</mn><mn>478</mn></mfrac></math>", "56/478"),
        ("<math><mfrac><mi>a</mi><mrow>a+b</mrow></mfrac></math>", "a/(a+b)"),
        ("<math><msup><mn>10</mn><mn>−5</mn></msup></math>", "10^−5"),
        ("50 &micro;g", "50 µg"),
        ("50 &mgr;g", "50 &mgr;g"),
        ("50 &dose;", "50 mg"),
    ],
)
def test_no_number_or_unit_changes(reader, markup, text):
    assert reader.one("a.xml", with_paragraph(markup, '<!ENTITY dose "mg">')).text == text


def test_nothing_outside_the_file_is_loaded(reader, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "a.dtd").write_text('<!ENTITY other "private">')
    declarations = f'<!ENTITY own SYSTEM "{tmp_path.as_uri()}/private.txt">'
    source = with_paragraph("&own; &other;", declarations).replace("a.dtd", f"{tmp_path.as_uri()}/a.dtd")
    assert reader.one("a.xml", source).text == "&own; &other;"


def test_nesting_and_entities_past_the_limit_are_refused(reader):
    assert reader.one("a.xml", with_paragraph("<b>" * 250 + "Deep." + "</b>" * 250)).text == "Deep."
    assert "the limit" in reader.refusal("a.xml", with_paragraph("<b>" * 300 + "</b>" * 300))
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    assert "the limit" in reader.refusal("a.xml", with_paragraph("&e9;", '<!ENTITY e0 "ha">' + growing))


def test_xml_as_an_editor_saves_it(reader):
    expected = reader.one("a.xml", ARTICLE)
    assert reader.one("a.xml", "\n  " + ARTICLE) == expected
    assert reader.one("a.xml", ARTICLE.encode("utf-16")) == expected
    assert reader.one("a.xml", ARTICLE.encode("cp1252"), encoding="cp1252") == expected
    assert "--encoding" in reader.refusal("a.xml", ARTICLE.encode("cp1252"))


def test_an_article_that_a_harvester_encoded_twice(reader):
    text = "“50 µg” in 9–11 α cells"
    assert reader.one("a.xml", with_paragraph(text).encode().decode("latin-1")).text == text


def test_two_raised_citations_are_not_a_year(reader):
    links = "".join(f'<xref ref-type="bibr"><sup>{number}</sup></xref>' for number in (20, 31))
    document = reader.one("a.xml", with_paragraph(f"It raises activity{links}."))
    assert [document.text[start:end] for start, end in document.citations] == ["2031"]
