"""A result as a panel whose entries link to highlights in the source. The server uses them too."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup

from nutgraf.document import Document
from nutgraf.keyphrases.keywords import Keywords
from nutgraf.render.html import fill
from nutgraf.render.quotes import CUT, glossary
from nutgraf.render.source import Highlight, marked, source
from nutgraf.summarizers.summary import Brief, Sentence, Summary


class Panel(NamedTuple):
    html: Markup
    highlights: list[Highlight]


def beside_source(panel: Panel, title: str, documents: Sequence[Document]) -> Markup:
    return fill(
        "beside.html",
        title=heading(title, panel.highlights),
        panel=panel.html,
        source=source(documents, panel.highlights),
    )


def heading(title: str, highlights: list[Highlight]) -> Markup:
    return marked(title, [each for each in highlights if each.field == "title"])


def summary_panel(summary: Summary, style: str = "first") -> Panel:
    quotes = quotes_panel(summary.sentences, style, named=len(summary.documents) > 1)
    words = len(summary.text.split())
    html = fill("summary.html", summary=summary, style=style, quotes=quotes.html, words=words, key=glossary(summary))
    return Panel(html, quotes.highlights)


def brief_panel(brief: Brief, *, lit: bool = True) -> Panel:
    parts = {name: quotes_panel(sentences, f"brief-{name}", lit=lit) for name, sentences in brief.parts.items()}
    highlights = [each for part in parts.values() for each in part.highlights]
    return Panel(fill("brief.html", note=brief.note, parts=parts, key=glossary(brief)), highlights)


def keywords_panel(keywords: Keywords, *, lit: bool = True) -> Panel:
    """Each keyword links to every place where it stands."""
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


def quotes_panel(sentences: Sequence[Sentence], style: str, *, named: bool = False, lit: bool = True) -> Panel:
    start = scope(style, [each.text for each in sentences])
    highlights = [
        Highlight(each.start, each.end, f"{start}-{number}", style, each.document, lit=lit)
        for number, each in enumerate(sentences)
    ]
    quotes = list(zip(sentences, highlights, strict=True))
    return Panel(fill("quotes.html", quotes=quotes, named=named, cut=CUT), highlights)


def scope(name: str, texts: list[str]) -> str:
    """A start for ids, which two results in one notebook must not share."""
    return f"{name}-{crc32(ascii(texts).encode()):x}"
