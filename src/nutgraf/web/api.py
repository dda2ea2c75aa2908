"""What the HTTP API takes, and what a worker does with it. A task's docstring is its public description."""

from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import Field, field_validator

from nutgraf.api import keywords as keyphrases
from nutgraf.api import summaries
from nutgraf.api.history import history_of_files
from nutgraf.api.reading import read_files, sound, unread_pages
from nutgraf.clinical.history import History
from nutgraf.document import Document
from nutgraf.errors import LimitError, OptionError
from nutgraf.keyphrases.keywords import Keywords
from nutgraf.keyphrases.methods import METHODS as KEYWORD_METHODS
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.sources import expand
from nutgraf.result import Result
from nutgraf.summarizers.methods import METHODS
from nutgraf.summarizers.summary import Brief, Summary
from nutgraf.web.calls import Call, Options, Reply, Task

MOST_DOCUMENTS = 5_000

Found = TypeVar("Found", Summary, Keywords, Brief)
Format = Literal["json", "text", "markdown", "html"]
Drawn = Annotated[Format, Field(description="json, text, markdown or html.")]
Words = Annotated[int | None, Field(description="At most this many words.")]
Language = Annotated[str | None, Field(description="A code such as en or de. Detected if not given.")]


class Input(Options):
    text: str | list[str] | None = Field(None, description="The text itself, or several as one set.")
    name: str = Field("upload", description="The file's name, for messages and to tell Markdown or CSV from text.")
    encoding: str | None = Field(None, description="For a file that is not UTF-8, UTF-16 or Windows-1252.")
    text_column: str | None = Field(None, description="The column of a table that holds the text.")

    @field_validator("words", "sentences", "ratio", "top", mode="before", check_fields=False)
    @classmethod
    def _is_not_a_flag(cls, value: object) -> object:
        if isinstance(value, bool):
            raise ValueError("give a number")  # Pydantic would take true for 1.
        return value


class SummaryInput(Input):
    format: Drawn = "json"
    words: Words = None
    sentences: int | None = Field(None, description="This many sentences.")
    ratio: float | None = Field(None, description="This share of the words, as in 0.1.")
    method: str = Field("auto", description=f"One of: {', '.join(METHODS)}.")
    query: str | None = Field(None, description="A question for the summary to answer.")
    language: Language = None


class KeywordsInput(Input):
    format: Literal[Format, "turtle"] = Field("json", description="json, text, markdown, html or turtle.")
    top: int | None = Field(None, description="How many. If not given, the number follows the text.")
    method: str = Field("auto", description=f"One of: {', '.join(KEYWORD_METHODS)}.")
    exclude: list[str] = Field([], description="Phrases to leave out.")
    verbs: bool = Field(False, description="Whether verbs may be keywords.")
    language: Language = None


class BriefInput(Input):
    format: Drawn = "json"
    language: Language = None


class HistoryInput(Input):
    format: Drawn = "json"
    words: Words = None
    date_order: Literal["dmy", "mdy"] | None = Field(None, description="dmy or mdy, to read 03/04/2021.")


def summarize(call: Call) -> Reply:
    """The sentences that carry a text. Several texts or files are summarized as one set."""
    given = call.options(SummaryInput)
    texts = _texts(call, given)
    summary = summaries.summarize(
        texts[0] if len(texts) == 1 else texts, model=model_for(given.method, call), **_own(given)
    )
    return Reply.of_result(warned(summary), given.format)


def keywords(call: Call) -> Reply:
    """The terms that name one text, best first."""
    given = call.options(KeywordsInput)
    return Reply.of_result(warned(keyphrases.keywords(_text(call, given), **_own(given))), given.format)


def brief(call: Call) -> Reply:
    """One study's aim, design, main result and conclusion."""
    given = call.options(BriefInput)
    return Reply.of_result(warned(summaries.brief(_text(call, given), model=call.model, **_own(given))), given.format)


def history(call: Call) -> Reply:
    """What still matters in one patient's record, dated and cited. Several texts or files are one record."""
    return Reply.of_result(history_of(call), call.options(HistoryInput).format)


def history_of(call: Call) -> History:
    given = call.options(HistoryInput)
    if call.is_json:
        notes = enumerate(_strings(given), 1)
        files = [File(f"text {number}", text.encode(errors="replace")) for number, text in notes]
    else:
        files = call.files(given.name)
    return history_of_files(files, encoding=given.encoding, text_column=given.text_column, **_own(given))


class Endpoint(NamedTuple):
    task: Task
    takes: type[Input]
    gives: type[Result]


ENDPOINTS = {
    "summarize": Endpoint(summarize, SummaryInput, Summary),
    "keywords": Endpoint(keywords, KeywordsInput, Keywords),
    "brief": Endpoint(brief, BriefInput, Brief),
    "history": Endpoint(history, HistoryInput, History),
}


def model_for(method: str, call: Call) -> Path | None:
    return call.model if method == "auto" else None


def read(files: list[File], options: ReadOptions) -> list[Document | Failure]:
    found = list(islice(read_files(chain.from_iterable(map(expand, files)), options), MOST_DOCUMENTS + 1))
    if len(found) > MOST_DOCUMENTS:
        raise LimitError(
            f"{files[0].name} holds over {MOST_DOCUMENTS:,} documents, the limit here. Use `nutgraf batch`."
        )
    return found


def warned(result: Found) -> Found:
    """A client sees no standard error, so what reading warns of joins the result's note."""
    return replace(result, note=" ".join(filter(None, [result.note, *map(unread_pages, result.documents)])))


def _own(given: Input) -> dict[str, Any]:
    """The options that are the library call's, under its own names."""
    return given.model_dump(exclude={*Input.model_fields, "format"})


def _strings(given: Input) -> list[str]:
    if given.text is None:
        raise OptionError('The JSON has no "text". If the body is a file, add ?name=FILE.')
    return [given.text] if isinstance(given.text, str) else given.text


def _texts(call: Call, given: Input) -> list[str | Document]:
    if call.is_json:
        return [*_strings(given)]
    return [*sound(read(call.files(given.name), ReadOptions(given.encoding, given.text_column)))]


def _text(call: Call, given: Input) -> str | Document:
    texts = _texts(call, given)
    if len(texts) != 1:
        raise OptionError(f"This takes one document, not {len(texts)}. For several, use `nutgraf batch`.")
    return texts[0]
