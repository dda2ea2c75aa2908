"""Web pages, Markdown and Word."""

import io
from email.message import EmailMessage
from pathlib import Path

import docx
import pytest

SAMPLES = Path(__file__).parent / "samples"
JOURNAL = (SAMPLES / "journal.html").read_text("utf-8")
LONG = " ".join(["The rinse was tried in four schools, and the counts fell in each of them."] * 5)
STORY = [f"On day {day} the harbour master said that the ferry would stay in port. {LONG}" for day in "ABC"]


def marks(document):
    return [document.text[start:end] for start, end in document.citations]


def outline(document):
    return [(section.title, section.kind, section.level) for section in document.sections]


def test_a_journal_page_gives_the_article_alone(reader):
    document = reader.one("a.html", JOURNAL)
    assert (document.title, document.abstract) == ("A rinse", "Teeth decay.\n\nA rinse halved the counts.")
    assert document.text == "Caries is common1,2 (Fig. 1).\n\nWe gave 50 µg to 10^5 cells."
    assert marks(document) == ["1,2"]
    assert outline(document) == [
        ("Introduction", "introduction", 1),
        ("Methods", "methods", 1),
        ("Dose", "methods", 2),
    ]
    assert document.metadata == {"id": "10.0000/rinse", "doi": "10.0000/rinse", "year": 2020}


def test_a_page_saved_in_other_ways(reader):
    message = EmailMessage()
    message["From"] = "saved@localhost"
    message.add_related(JOURNAL, subtype="html", cte="quoted-printable")
    for saved in [JOURNAL.encode("cp1252"), JOURNAL.encode("utf-16"), message.as_bytes()]:
        assert reader.one("page", saved) == reader.one("page", JOURNAL)


def test_a_body_that_opens_without_a_heading_is_not_the_abstract(reader):
    page = f"""<html><article><h1>A rinse</h1><section><h2>Abstract</h2><p>It works.</p></section>
        <p>{LONG}</p><h2>Results</h2><p>Counts fell.</p><h2>Methods</h2><p>We counted.</p></article>"""
    document = reader.one("a.html", page)
    assert (document.abstract, document.text) == ("It works.", f"{LONG}\n\nCounts fell.\n\nWe counted.")


def test_a_page_with_only_an_abstract_has_no_body(reader):
    page = f"""<html><main><h1>A rinse</h1>
        <div><h2>Abstract</h2><p><b>Results:</b> {LONG}</p></div>
        <div><h2>Similar articles</h2><p>Another paper.</p></div>
        <div><h2>Help</h2><p>Write to us.</p></div>"""
    document = reader.one("a.html", page)
    assert (document.text, document.has_body) == (LONG, False)


def test_a_news_page_gives_the_story_alone(reader):
    page = f"""<html><head><title>Fog stops ferry - The Harbour Post</title></head><body>
        <div class="menu"><a href="/">Home</a> <a href="/sport">Sport</a></div>
        <article><h1>Fog stops ferry</h1><p>{STORY[0]}</p><figure><figcaption>The quay.</figcaption></figure>
        <h2>What comes next</h2><p>{STORY[1]}</p><div class="newsletter"><p>Sign up for our mail.</p></div>
        <p>"We wait," he said.</p><p>{STORY[2]}</p></article>
        <div id="comments"><p>I have waited days for this ferry, and nobody tells me a thing.</p></div>"""
    document = reader.one("a.html", page)
    assert document.title == "Fog stops ferry"
    assert document.text.split("\n\n") == [*STORY[:2], '"We wait," he said.', STORY[2]]
    assert outline(document) == [("What comes next", "other", 1)]


def test_links_and_teasers_are_not_the_story(reader):
    teaser = f'<article><h3><a href="/b">Snow closes the pass</a></h3><p>In other news today: {LONG}</p></article>'
    page = f"""<html><body><main><article><h1>Fog stops ferry</h1><p>{STORY[0]}</p>
        <p>READ MORE: <a href="/a">Harbour master resigns after weeks of pressure over the handling of the fog</a></p>
        <blockquote class="pullquote"><p>The ferry would stay in port.</p></blockquote>
        <p>{STORY[1].replace("the ferry", '<a href="/ferry">the ferry</a>')}</p><p>{STORY[2]}</p></article>
        <section><h2>Trending now</h2>{teaser * 6}</section></main>"""
    assert reader.one("a.html", page).text.split("\n\n") == STORY


def test_a_story_that_is_laid_out_in_a_table(reader):
    story = [STORY[0], '"We wait," he said.', *STORY[1:]]
    page = f"""<html><body><table><tr><td><a href="/">Home</a></td>
        <td><h1>Fog stops ferry</h1><font>{"<br><br>".join(story)}</font></td></tr></table>"""
    assert reader.one("a.html", page).text.split("\n\n") == story


def test_funding_is_back_matter_only_in_an_article(reader):
    report = "## Background\n\nThe pier is old.\n\n## Funding\n\nThe town pays.\n\nDisclaimer: it may not."
    assert reader.one("a.md", report).text == "The pier is old.\n\nThe town pays.\n\nDisclaimer: it may not."
    assert reader.one("a.md", f"## Abstract\n\nIt works.\n\n{report}").text == "The pier is old."


def test_an_appendix_is_not_the_title(reader):
    page = f"<html><p>A rinse</p><h2>Abstract</h2><p>It works.</p><h2>Methods</h2><p>{LONG}</p><h1>Appendix</h1>"
    assert reader.one("a.html", page).title != "Appendix"


def test_a_page_that_cannot_be_read_says_why(reader):
    assert "no article" in reader.refusal("a.html", "<html><script>load()</script><div></div></html>")
    assert "the limit" in reader.refusal("a.html", "<html>" + "<div>" * 3000 + f"<p>{LONG}</p>")
    assert reader.one("a.html", "<html>" + "<div>" * 240 + f"<p>{LONG}</p>").text == LONG


def test_markdown(reader):
    source = (SAMPLES / "manuscript.md").read_text("utf-8")
    document = reader.one("a.md", source)
    assert (document.title, document.abstract) == ("A rinse", "A rinse halved the counts.")
    assert document.text == "Caries is common [@older2001].\n\nWe gave 50 µg to 10^5 cells in a 2*3*4 cm dish."
    assert marks(document) == ["[@older2001]"]
    assert reader.one("a.md", source.replace("\n", "\r\n").encode("cp1252")) == document


def test_markdown_notes_keep_each_line(reader):
    document = reader.one("a.md", "# Clinic\n\nALLERGIC TO PENICILLIN\nTakes ~~5 mg~~ 2 mg.\n\n- CRP <5\n- `Hb` 9")
    assert document.title == "Clinic"
    assert document.text.split("\n\n") == ["ALLERGIC TO PENICILLIN", "Takes 2 mg.", "CRP <5", "Hb 9"]


@pytest.mark.parametrize(
    "source",
    [
        "# A rinse\n\nTeeth decay.\n\n## Methods\n\nWe counted.\n\n## Results\n\nIt fell.",
        "Teeth decay.\n\n## Introduction\n\nWe counted.\n\n## Methods\n\nIt fell.",
        "## Teeth\n\nTeeth decay.\n\n## Summary\n\nWe counted.\n\n## Results\n\nIt fell.\n# References",
        "## Methods\n\nTeeth decay.\n\n### Tables\n\n### Counts\n\nWe counted.\n\n## Results\n\nIt fell.",
        "# Abstract\n\nIt works.\n\n## Introduction\n\nTeeth decay.\n\nWe counted.\n\n## Methods\n\nIt fell.",
    ],
    ids=range(5),
)
def test_prose_is_not_taken_for_front_or_back_matter(reader, source):
    assert reader.one("a.md", source).text == "Teeth decay.\n\nWe counted.\n\nIt fell."


def word(*paragraphs):
    """Each is a text, a (style, text) pair, or a list of table rows."""
    document = docx.Document()
    for each in paragraphs:
        if isinstance(each, list):
            table = document.add_table(0, len(each[0]))
            for row in each:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        elif isinstance(each, str):
            document.add_paragraph(each)
        elif each[0] == "bold":
            document.add_paragraph().add_run(each[1]).bold = True
        else:
            document.add_paragraph(each[1], each[0])
    document.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(("title", "heading"), [("Title", "Heading 1"), ("bold", "bold")])
@pytest.mark.parametrize("abstract", [[("bold", "Abstract"), LONG], [LONG], ["Abstract: " + LONG]], ids=range(3))
def test_a_word_manuscript(reader, title, heading, abstract):
    front = [(title, "A rinse"), "A. Author", "Department of Teeth", *abstract, "Keywords: caries"]
    methods = [
        (heading, "Methods"),
        "We counted.",
        "Table 1. Ages.",
        [["Age", "12"]],
        "Table 1 gives the ages.",
    ]
    back = [(heading, "References"), "An older paper.", (heading, "Figure legends"), "The rinse."]
    document = reader.one("a.docx", word(*front, (heading, "Introduction"), "Teeth decay.", *methods, *back))
    assert (document.title, document.abstract) == ("A rinse", LONG)
    assert document.text == "Teeth decay.\n\nWe counted.\n\nTable 1 gives the ages."
    assert outline(document) == [("Introduction", "introduction", 1), ("Methods", "methods", 1)]


def test_a_structured_abstract_typed_with_the_headings_of_the_body(reader):
    parts = ["Background", "Teeth decay.", "Results", "It works.", "Conclusions", "Use it."]
    body = ["Background", "Caries is common.", "Results", "Counts fell."]
    document = reader.one("a.docx", word("A rinse", "Abstract", *parts, *body))
    assert (document.abstract, document.text) == ("\n\n".join(parts[1::2]), "\n\n".join(body[1::2]))


def test_headings_in_another_language(reader):
    paragraphs = ["Resumen:", "Funciona.", "1. Introducción", "Hay caries.", "Referencias", "Un artículo."]
    document = reader.one("a.docx", word(*paragraphs))
    assert (document.abstract, document.text) == ("Funciona.", "Hay caries.")


def test_a_letter_loses_no_line(reader):
    lines = ["Background", "Gout.", "Findings", "Clear."]
    document = reader.one("a.docx", word(("bold", "ALLERGIC TO PENICILLIN"), *lines))
    assert document.text.split("\n\n") == ["ALLERGIC TO PENICILLIN", *lines]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", word(LONG, [["Warfarin", "5 mg"]])),
        ("a.md", f"{LONG}\n\n| Warfarin | 5 mg |\n|---|---|"),
        ("a.html", f"<html><p>{LONG}</p><table><tr><td>Warfarin</td><td>5 mg</td></tr></table>"),
    ],
    ids=range(3),
)
def test_tables_are_left_out(reader, name, content):
    assert reader.one(name, content).text == LONG


def test_a_form_laid_out_as_a_table_is_read(reader):
    assert reader.one("a.docx", word("Discharge", [["Course", LONG]])).text == f"Discharge\n\nCourse\n\n{LONG}"


def run(text, looks=""):
    return f"<w:r><w:rPr>{looks}</w:rPr><w:t>{text}</w:t></w:r>"


def field(code, shown):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{shown}{end}"


RAISED = '<w:vertAlign w:val="superscript"/>'


@pytest.mark.parametrize(
    ("markup", "text", "cited"),
    [
        (run("50 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "50 μg", []),
        (run("50 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g"), "50 μg", []),
        (
            run("10") + run("1", RAISED) + run("2", RAISED) + run(" per m") + run("2", RAISED),
            "10^12 per m2",
            [],
        ),
        (
            run("It is common.") + run("3,4", RAISED) + run(" We asked."),
            "It is common.3,4 We asked.",
            ["3,4"],
        ),
        (
            run("It is ") + f"<w:del>{run('not ')}</w:del><w:ins>{run('very ')}</w:ins>" + run("safe."),
            "It is very safe.",
            [],
        ),
        (run("Seen.") + run(" Unseen.", "<w:vanish/>"), "Seen.", []),
        (
            run("It fell ") + field("ADDIN EN.CITE", run("(Alpha, ") + run("2006)")),
            "It fell (Alpha, 2006)",
            ["(Alpha, 2006)"],
        ),
        (
            run("It fell.") + field("ADDIN ZOTERO_BIBL", run("One.") + "</w:p><w:p>" + run("Two.")),
            "It fell.",
            [],
        ),
    ],
    ids=range(8),
)
def test_word_text_is_as_it_shows(reader, pack, markup, text, cited):
    body = f'<w:document xmlns:w="urn:word"><w:body><w:p>{markup}</w:p></w:body></w:document>'
    document = reader.one("a.docx", pack.zip({"word/document.xml": body}))
    assert (document.text, marks(document)) == (text, cited)
