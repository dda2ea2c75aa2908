"""A summary, for reading."""

from nutgraf.render.escaping import markdown_text
from nutgraf.render.quotes import bullet, glossary, line, markdown_page
from nutgraf.summarizers.summary import Summary


def text(summary: Summary) -> str:
    return "\n".join(line(each, named=len(summary.documents) > 1) for each in summary.sentences)


def markdown(summary: Summary) -> str:
    bullets = (bullet(each, named=len(summary.documents) > 1) for each in summary.sentences)
    return markdown_page(summary.title, summary.note, "\n".join(bullets), markdown_text(glossary(summary)))


def html(summary: Summary) -> str:
    from nutgraf.render.panels import beside_source, summary_panel

    return beside_source(summary_panel(summary), summary.title, summary.documents)
