"""Keywords as a panel, each linked to every place where it stands."""

from nutgraf.keyphrases.keywords import Keywords
from nutgraf.render.html import fill
from nutgraf.render.panels import Panel, scope
from nutgraf.render.source import Highlight


def keywords_panel(keywords: Keywords, *, lit: bool = True) -> Panel:
    start = scope("term", [each.text for each in keywords])
    terms, highlights = [], []
    for number, keyword in enumerate(keywords):
        name = f"{start}-{number}"
        places = [
            Highlight(span.start, span.end, f"{name}-{place}", name, field=span.field, lit=lit)
            for place, span in enumerate(keyword.spans)
        ]
        terms.append((keyword, next((each for each in places if each.field == "text"), places[0])))
        highlights += places
    return Panel(fill("keywords.html", terms=terms, note=keywords.note), highlights)
