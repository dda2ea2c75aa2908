"""Summaries and briefs as text, JSON and Markdown."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import nutgraf
from nutgraf import Brief, Sentence
from nutgraf.render import render
from nutgraf.render.escaping import markdown_text, one_line

TEXT = "Insulin lowers glucose. Exercise burns fat. Sleep helps both."
MARKDOWN = MarkdownIt().enable(["strikethrough", "table"])


def lead(text, **length):
    return nutgraf.summarize(text, method="lead", **length)


def test_text_is_a_sentence_a_line():
    assert render(lead(TEXT, sentences=2), "text") == "Insulin lowers glucose.\nExercise burns fat."


def test_json_is_to_dict():
    summary = lead("Give 50 µg at night. Then stop.")
    assert json.loads(render(summary, "json")) == summary.to_dict()


def test_a_set_names_each_source():
    documents = [
        nutgraf.Document("Cats purr.", source="a.txt"),
        nutgraf.Document("Dogs bark.", source="b.txt"),
    ]
    assert render(lead(documents), "text") == "Cats purr. [a.txt]\nDogs bark. [b.txt]"
    assert render(lead(documents), "markdown") == "- Cats purr. *(a.txt)*\n- Dogs bark. *(b.txt)*"
    assert render(lead(documents[0]), "text") == "Cats purr."


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_dates_and_cuts_are_shown(format):
    summary = lead(TEXT, words=2)
    dated = replace(summary, sentences=(replace(summary.sentences[0], date="2021-03-04"),))
    assert "2021-03-04" in render(dated, format)
    assert "…" in render(dated, format)
    assert "…" not in render(lead(TEXT), format)


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_terminal_obeys_nothing_in_a_document(format):
    odd = nutgraf.Document("Red \x1b[31malert\x07 \x9b2J\u202ehere.", source="\x1b]0;name\n.txt")
    drawn = render(lead([odd, "Cats purr."]), format)
    assert "alert" in drawn
    assert all(line.isprintable() for line in drawn.split("\n"))
    assert drawn.count("\n") == 1


def test_a_brief_says_what_was_not_found():
    brief = Brief([Sentence("We asked why.", 0, 13)], [], [], [], "Why", documents=(nutgraf.Document("We asked why."),))
    assert render(brief, "text") == "Aim: We asked why.\nDesign: not found\nResult: not found\nConclusion: not found"
    assert render(brief, "markdown").startswith("# Why\n\n## Aim\n\n- We asked why.\n\n## Design\n\n*not found*")
    assert render(brief, "html").count("not found") == 3


def test_an_empty_summary_says_so():
    assert render(lead(""), "text") == ""
    assert "no words" in render(lead(""), "markdown")
    assert "no words" in render(lead(""), "html")


@given(
    st.lists(st.sampled_from([*"\\`*_[]()<>|~#&;!-+=.: \n", "1", "b", "amp", "http://x.org"]), min_size=1).map("".join)
)
def test_markdown_shows_any_text_as_written(text):
    for opening in ("- ", "# ", "> "):
        inline = [token for token in MARKDOWN.parse(opening + markdown_text(text)) if token.type == "inline"]
        children = [child for token in inline for child in token.children]
        assert {child.type for child in children} <= {"text"}
        assert "".join(child.content for child in children) == one_line(text)


def test_markdown_leaves_a_comparison_readable():
    assert markdown_text("It fell (p < 0.05; n > 9).") == "It fell (p < 0.05; n > 9)."


def test_text_output_loads_no_template_engine():
    code = (
        "import sys, nutgraf, nutgraf.render as r\n"
        "r.render(nutgraf.summarize('Cats purr.'), 'text'), r.render(nutgraf.brief('Cats purr.'), 'text')\n"
        "print({'jinja2', 'markupsafe', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
