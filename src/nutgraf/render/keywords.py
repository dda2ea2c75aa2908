"""Keywords, for reading."""

from collections import Counter

from nutgraf.keyphrases.keywords import Keyword, Keywords
from nutgraf.language.assertions import Assertion
from nutgraf.render.escaping import markdown_text, one_line
from nutgraf.render.quotes import markdown_page


def text(keywords: Keywords) -> str:
    return "\n".join(one_line(_labelled(keyword)) for keyword in keywords)


def markdown(keywords: Keywords) -> str:
    bullets = (f"- {markdown_text(_labelled(keyword))}" for keyword in keywords)
    return markdown_page(keywords.title, keywords.note, "\n".join(bullets))


def html(keywords: Keywords) -> str:
    from nutgraf.render.panels import beside_source
    from nutgraf.render.terms import keywords_panel

    return beside_source(keywords_panel(keywords), keywords.title, keywords.documents)


def turtle(keywords: Keywords) -> str:
    from nutgraf.render.ontology import ontology

    return ontology(keywords).serialize(format="turtle").rstrip()


def _labelled(keyword: Keyword) -> str:
    """One denial among forty mentions is not the same as one of two, so "mixed" comes with its counts."""
    if keyword.assertion != Assertion.MIXED:
        return str(keyword)
    counts = Counter(span.assertion for span in keyword.spans).most_common()
    return f"{keyword.text} (mixed: {', '.join(f'{count} {assertion}' for assertion, count in counts)})"
