"""What Nutgraf says of one document, as the cells of a table."""

import re
from itertools import combinations
from typing import TYPE_CHECKING, Any

from nutgraf.api.analysis import analyze
from nutgraf.api.keywords import keywords
from nutgraf.api.summaries import brief, summarize
from nutgraf.corpus.tables.values import DEFINES
from nutgraf.document import Document
from nutgraf.keyphrases.combined import SECOND
from nutgraf.keyphrases.forms import FORMS, reduced_forms
from nutgraf.language.abbreviations import find_abbreviations
from nutgraf.language.analysis import Analysis
from nutgraf.summarizers.summary import running_text

if TYPE_CHECKING:
    from nutgraf.corpus.work.rows import Settings

_WORD = re.compile(r"\w+")


def cells(document: Document, settings: "Settings") -> dict[str, Any]:
    analysis = analyze(document, language=settings.language, idf=settings.idf)
    models = settings.model_for
    summary = summarize(
        analysis,
        words=settings.words,
        sentences=settings.sentences,
        ratio=settings.ratio,
        method=settings.method,
        query=settings.query,
        model=models.get("summaries", models.get("vectors")),
    )
    found = keywords(
        analysis,
        top=settings.top,
        method=settings.keyword_method,
        exclude=settings.exclude,
        model=models.get("keywords"),
    )
    made: dict[str, Any] = {"summary": summary.text, "keywords": list(map(str, found))}
    if settings.brief:
        parts = brief(analysis, model=models.get("summaries")).parts
        made |= {name: running_text(sentences) for name, sentences in parts.items()}
    made["abbreviations"] = _abbreviations(analysis, " ".join([document.title, *map(str, made.values())]))
    return made | _forms(analysis) if settings.forms and summary.text else made


def _abbreviations(analysis: Analysis, shown: str) -> list[str]:
    """Those that the row uses, in either form. They explain it to a reader, and to the search index."""
    document, lower = analysis.document, shown.lower()
    front = f"{document.title}\n\n{document.abstract * document.has_body}"
    longs = {each.short: each.long for each in [*analysis.abbreviations, *find_abbreviations(front)]}
    used = {word.removesuffix("s") for word in _WORD.findall(shown)}
    return [
        f"{short}{DEFINES}{long}"
        for short, long in longs.items()
        if used.issuperset(_WORD.findall(short.removesuffix("s"))) or long.lower() in lower
    ]


def _forms(analysis: Analysis) -> dict[str, Any]:
    forms = reduced_forms(analysis)
    made: dict[str, Any] = {"text": analysis.document.text, **forms.summaries}
    made |= {name: list(map(str, found)) for name, found in forms.lists.items()}
    made |= {f"cosine_{a}_to_{b}": round(forms.similarities[a][b], 4) for a, b in combinations(FORMS, 2)}
    return {name.replace("second", SECOND): cell for name, cell in made.items()}
