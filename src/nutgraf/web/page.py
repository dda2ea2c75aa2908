"""What a worker does for the page.

The browser holds each document that was read, as a string that it never parses, and sends it back with the
next request. So the slider reads no file again, and the server keeps nothing between requests.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import Field, Json

from nutgraf.api.analysis import analyze
from nutgraf.api.keywords import keywords
from nutgraf.api.summaries import brief, summarize
from nutgraf.clinical.detection import is_run_of_notes
from nutgraf.corpus.tables.layout import Sheet
from nutgraf.corpus.tables.values import as_phrases, as_text
from nutgraf.corpus.work.rows import OK, Row, Settings, make_row
from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.keyphrases.keywords import Keywords
from nutgraf.readers.detection import format_of
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.plain import from_string
from nutgraf.readers.sources import expand
from nutgraf.render import render
from nutgraf.render.history import html as history_html
from nutgraf.render.panels import Panel, brief_panel, heading, keywords_panel, summary_panel
from nutgraf.render.source import Highlight, source
from nutgraf.summarizers.summary import Brief, Summary
from nutgraf.web import api
from nutgraf.web.calls import Call, Options, Reply
from nutgraf.web.views import view

_LONGEST_SUMMARY = 1_000
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class _Upload(Options):
    name: str
    pasted: bool = False
    encoding: str | None = None
    text_column: str | None = None


class _Reading(Options):
    documents: list[Json[Document]] = Field(min_length=1)
    # Where the keywords and the brief stand. They do not change with the slider, so they are found only once.
    places: Json[list[Highlight]] | None = None
    words: int | None = None
    query: str | None = None
    method: str = "auto"
    compare: str | None = None
    part: Literal["summary", "second", "keywords", "brief"] = "summary"
    format: api.Format = "text"


class _Item(Options):
    source: str
    document: Json[Document] | None = None
    message: str = ""


class _Items(Options):
    items: list[_Item]


class _Rows(Options):
    rows: Json[list[Row]]


def read(call: Call) -> Reply:
    given = call.options(_Upload)
    file = File(given.name, call.body)
    found = (
        [from_string(file.text("utf-8"))]
        if given.pasted
        else api.read([file], ReadOptions(given.encoding, given.text_column))
    )
    items = [
        vars(each) if isinstance(each, Failure) else {"source": each.source, "document": _sealed(each.to_dict())}
        for each in found
    ]
    is_article = all(each.abstract for each in found if isinstance(each, Document))
    return Reply.of_data({"items": items, "record": _is_record(file, found), "article": is_article})


def reading(call: Call) -> Reply:
    given = call.options(_Reading)
    first, *others = given.documents
    parts = ["summary", *["second"] * bool(given.compare)]
    if given.places is None and not others:
        parts += ["keywords", "brief"]
    results = _results(parts, given, call)
    panels = {name: _panel(name, result) for name, result in results.items()}
    highlights = [each for panel in panels.values() for each in panel.highlights] + (given.places or [])
    title = f"{len(given.documents)} documents as one" if others else first.title or first.source
    # A little over, so that the slider's end gives a short text whole.
    words = sum(len(each.text.split(maxsplit=_LONGEST_SUMMARY)) for each in given.documents) + 10
    return Reply.of_data(
        {
            "title": heading(title or "Your text", highlights),
            "panels": {name: view("result.html", name=name, panel=panel) for name, panel in panels.items()},
            "texts": {name: render(result, "text") for name, result in results.items()},
            "source": source(given.documents, highlights),
            "places": None if given.places else _sealed([each for each in highlights if not each.lit]),
            "words": len(str(results["summary"]).split()),
            "most": min(words, _LONGEST_SUMMARY),
        }
    )


def export(call: Call) -> Reply:
    given = call.options(_Reading)
    return Reply.of_result(_results([given.part], given, call)[given.part], given.format)


def history(call: Call) -> Reply:
    digest = api.history_of(call)
    return Reply.of_data({"html": history_html(digest), "text": render(digest, "text")})


def table(call: Call) -> Reply:
    items = call.options(_Items).items
    settings = Settings(brief=True, models=[str(call.model)] if call.model else [])
    rows = [make_row(each.document or Failure(each.source, each.message), settings) for each in items]
    sheet = Sheet.of(rows)
    cells = [{name: as_text(as_phrases(cell)) for name, cell in row.items()} for row in sheet]
    html = view("table.html", rows=list(zip(rows, cells, strict=True)), layout=sheet.layout, ok=OK)
    return Reply.of_data({"html": html, "rows": _sealed(rows)})


def xlsx(call: Call) -> Reply:
    from nutgraf.corpus.tables.xlsx import xlsx_bytes

    return Reply(xlsx_bytes(call.options(_Rows).rows), _XLSX)


TASKS = {task.__name__: task for task in (read, reading, export, history, table, xlsx)}


def warm_up(model: Path | None) -> None:
    """Load the code, the models and the templates before the first visitor, who should not wait for them."""
    document = _sealed(from_string("The drug lowered blood pressure. It caused few falls.").to_dict())
    reading(Call(json.dumps({"documents": [document]}).encode(), "application/json", {}, model))


def _results(parts: Sequence[str], given: _Reading, call: Call) -> dict[str, Summary | Keywords | Brief]:
    first, *others = analyses = [analyze(each) for each in given.documents]

    def result(part: str) -> Summary | Keywords | Brief:
        if part == "keywords":
            return api.warned(keywords(first))
        if part == "brief":
            return api.warned(brief(first, model=call.model))
        method = given.compare if part == "second" and given.compare else given.method
        model = api.model_for(method, call)
        text = analyses if others else first
        return api.warned(summarize(text, words=given.words, query=given.query, method=method, model=model))

    return {part: result(part) for part in parts}


def _panel(name: str, result: Summary | Keywords | Brief) -> Panel:
    """Summaries alone are lit in the source. The rest show when they are clicked."""
    if isinstance(result, Summary):
        return summary_panel(result, "second" if name == "second" else "first")
    return brief_panel(result, lit=False) if isinstance(result, Brief) else keywords_panel(result, lit=False)


def _is_record(file: File, found: Sequence[Document | Failure]) -> bool:
    """Whether this is a patient's record: in a format made for one, or a run of dated notes."""
    if texts := [each for each in found if isinstance(each, Document)]:
        return is_run_of_notes(texts)
    try:
        return any(isinstance(each, File) and format_of(each) in ("fhir", "ccda") for each in expand(file))
    except InputError:
        return False  # Its failure already says why.


def _sealed(data: object) -> str:
    """JavaScript would round a table's long numbers if it parsed this."""
    return json.dumps(data, ensure_ascii=False).encode(errors="replace").decode()
