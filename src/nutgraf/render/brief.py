"""A brief, for reading."""

from nutgraf.render.escaping import markdown_text
from nutgraf.render.quotes import bullet, glossary, line, markdown_page
from nutgraf.summarizers.summary import Brief


def text(brief: Brief) -> str:
    return "\n".join(
        f"{name.title()}: {' '.join(map(line, sentences)) or 'not found'}" for name, sentences in brief.parts.items()
    )


def markdown(brief: Brief) -> str:
    blocks = []
    for name, sentences in brief.parts.items():
        blocks += [f"## {name.title()}", "\n".join(map(bullet, sentences)) or "*not found*"]
    return markdown_page(brief.title, brief.note, *blocks, markdown_text(glossary(brief)))


def html(brief: Brief) -> str:
    from nutgraf.render.panels import beside_source, brief_panel

    return beside_source(brief_panel(brief), brief.title, brief.documents)
