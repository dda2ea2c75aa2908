"""Keywords, for reading."""

from nutgraf.keyphrases.keywords import Keywords
from nutgraf.render.escaping import markdown_text, one_line
from nutgraf.render.quotes import markdown_page


def text(keywords: Keywords) -> str:
    return "\n".join(one_line(str(keyword)) for keyword in keywords)


def markdown(keywords: Keywords) -> str:
    bullets = (f"- {markdown_text(str(keyword))}" for keyword in keywords)
    return markdown_page(keywords.title, keywords.note, "\n".join(bullets))


def html(keywords: Keywords) -> str:
    from nutgraf.render.panels import beside_source, keywords_panel

    return beside_source(keywords_panel(keywords), keywords.title, keywords.documents)


def turtle(keywords: Keywords) -> str:
    from nutgraf.render.ontology import ontology

    return ontology(keywords).serialize(format="turtle").rstrip()
