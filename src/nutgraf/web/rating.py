"""The rater's pages: plain forms, in which a summary is known only by its place."""

from typing import Annotated
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import TypeAdapter

from nutgraf.document import Document
from nutgraf.errors import OptionError
from nutgraf.evaluation.ratings_store import SCALE, Store
from nutgraf.render.panels import quotes_panel
from nutgraf.render.source import source
from nutgraf.summarizers.summary import Sentence
from nutgraf.web.runner import read_body
from nutgraf.web.views import view

_QUESTIONS = {
    "coverage": "Does it hold the main points?",
    "correctness": "Is it true to the source?",
    "readability": "Does it read well on its own?",
}
_DOCUMENT, _SENTENCES = TypeAdapter(Document), TypeAdapter(list[Sentence])


def rating_routes(store: Store) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/rate")
    def show(rater: str = "", document: int | None = None) -> HTMLResponse:
        """A document by its number, or else the first that this rater has not scored."""
        if not (rater := _plain_name(rater)):
            return HTMLResponse(view("rater.html", store=store))
        done = {each.document for each in store.ratings(rater)}
        number = document or next((n for n in range(1, store.documents + 1) if n not in done), None)
        if number is None:
            return HTMLResponse(view("rated.html", store=store, rater=rater))
        case = store.case(rater, number)
        text = _DOCUMENT.validate_json(case.document)
        panels = [
            quotes_panel(_SENTENCES.validate_json(sentences), f"summary{place}", lit=False)
            for place, sentences in enumerate(case.summaries)
        ]
        return HTMLResponse(
            view(
                "rate.html",
                store=store,
                rater=rater,
                number=number,
                done=len(done),
                title=text.title,
                summaries=list(zip(panels, case.scores, strict=True)),
                source=source([text], [each for panel in panels for each in panel.highlights]),
                questions=_QUESTIONS,
                scale=SCALE,
            )
        )

    @router.post("/rate")
    def save(rater: str, document: int, form: Annotated[dict[str, str], Depends(_form)]) -> RedirectResponse:
        if not (rater := _plain_name(rater)):
            raise OptionError("Give the rater's name.")
        known = {str(score): score for score in SCALE}
        scores = [
            {criterion: known.get(form.get(f"{criterion}{place}", ""), 0) for criterion in _QUESTIONS}
            for place in range(len(store.methods))
        ]
        store.rate(rater, document, scores)
        return RedirectResponse(f"/rate?{urlencode({'rater': rater})}", 303)

    return router


async def _form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await read_body(request, most=100_000)).decode(errors="replace")))


def _plain_name(rater: str) -> str:
    """A name typed again in other capitals is the same rater, not a second one who agrees."""
    return " ".join(rater.casefold().split())
