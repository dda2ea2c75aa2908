"""Results beside their source, as a page and in a notebook."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import nutgraf
from nutgraf import Document
from nutgraf.render import render
from nutgraf.render.html import TEMPLATES
from nutgraf.render.source import Highlight, marked, source

ARTICLE = nutgraf.read(Path(__file__).parents[2] / "examples" / "article.xml")
MARKUP = "<script>alert(1)</script><img src=x>"


def page(result):
    return html.fromstring(render(result, "html"))


def targets(tree):
    return [tree.get_element_by_id(link[1:]).text_content() for link in tree.xpath("//a/@href")]


def test_each_sentence_links_to_its_place():
    summary = nutgraf.summarize(ARTICLE, sentences=4)
    tree = page(summary)
    assert targets(tree) == [ARTICLE.text[each.start : each.end] for each in summary.sentences]
    assert len(tree.xpath("//mark")) == 4
    assert tree.findtext(".//title") == tree.find(".//h1").text_content() == ARTICLE.title
    assert tree.xpath("//section/h3/text()")[:2] == ["Introduction", "Methods"]


def test_a_set_is_highlighted_in_the_right_documents():
    summary = nutgraf.summarize(["😀 Cats purr. Mice hide.", "Dogs 𝛼 bark loudly."], method="lead", sentences=3)
    assert targets(page(summary)) == ["😀 Cats purr.", "Mice hide.", "Dogs 𝛼 bark loudly."]


def test_a_cut_sentence_is_highlighted_as_far_as_it_is_quoted():
    assert targets(page(nutgraf.summarize("Insulin lowers blood glucose.", words=2))) == ["Insulin lowers"]


def test_every_place_of_a_keyword_is_marked():
    keywords = nutgraf.keywords(ARTICLE, method="rake", top=12)
    tree = page(keywords)
    for keyword, name in zip(keywords, tree.xpath("//a/@data-places"), strict=True):
        written = [getattr(ARTICLE, span.field)[span.start : span.end] for span in keyword.spans]
        assert sorted(each.text_content() for each in tree.find_class(name)) == sorted(written)
    assert len(targets(tree)) == 12


def test_a_denied_keyword_is_not_shown_bare():
    assert "chest pain (negated)" in page(nutgraf.keywords("She denies chest pain.", method="rake")).text_content()


def test_a_string_shows_its_headings_once():
    text = "A small trial\n\nAbstract\n\nIt worked well.\n\nMethods\n\nWe gave it.\n\nResults\n\nPain fell."
    shown = page(nutgraf.summarize(text, sentences=1)).find(".//main").text_content()
    assert [shown.count(each) for each in ("A small trial", "It worked well.")] == [1, 1]
    tree = page(nutgraf.summarize(text))
    assert tree.xpath("//h3/text()") == ["Methods", "Results"]
    assert "Methods" not in tree.xpath("//p/text()")


@pytest.mark.parametrize("call", [nutgraf.summarize, nutgraf.keywords, nutgraf.brief])
def test_markup_in_a_document_stays_text(call):
    text = f"Cats purr {MARKUP} at night."
    sections = (nutgraf.Section(MARKUP, "other", 0, len(text)),)
    tree = page(call(Document(text, f"</title>{MARKUP}", f"{MARKUP} Dogs.", sections, source=MARKUP)))
    assert not tree.xpath("//script | //img")
    assert text in tree.text_content()


def test_a_page_loads_nothing():
    assert not re.search(r"https?:|url\(|@import|<link|src=", render(nutgraf.summarize(ARTICLE), "html"))


def test_notebook_views_share_no_ids():
    views = [nutgraf.summarize(ARTICLE, sentences=n)._repr_html_() for n in (2, 3)]
    ids = html.fromstring("".join(views)).xpath("//@id")
    assert len(ids) == len(set(ids)) == 5
    assert "<html" not in views[0]


def test_the_stylesheet_has_no_rule_outside_its_scope():
    rules = re.sub(r"/\*.*?\*/", "", (TEMPLATES / "nutgraf.css").read_text(encoding="utf-8"))
    while re.search(r"\{.*\{", rules, re.DOTALL):
        rules = re.sub(r"\{[^{}]*\}", "", rules, count=1)
    assert re.fullmatch(r"\s*\.nutgraf \{[^{}]*\}\s*", rules)


spans = st.lists(st.tuples(st.integers(0, 30), st.integers(1, 30)), max_size=6)


@given(st.text('ab<&"😀 .\n', min_size=1, max_size=40), spans)
def test_highlights_lose_and_add_no_character(text, spans):
    highlights = [Highlight(start, start + size, f"h{n}", "first") for n, (start, size) in enumerate(spans)]
    assert html.fromstring(f"<p>.{marked(text, highlights)}</p>").text_content() == f".{text}"
    tree = html.fromstring(f"<div>{source([Document(text)], highlights)}</div>")
    assert "".join("".join(tree.xpath("//p//text()")).split()) == "".join(text.split())
    assert len(tree.xpath("//@id")) == len(set(tree.xpath("//@id")))
