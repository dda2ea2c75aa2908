"""The routes. Each hands its request to a worker, and an error becomes a status with its message."""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from nutgraf.errors import LimitError, NutgrafError, OptionError
from nutgraf.evaluation.ratings_store import Store
from nutgraf.summarizers.methods import METHODS
from nutgraf.web import api, openapi, page
from nutgraf.web.calls import Task
from nutgraf.web.guard import Guard, refusal
from nutgraf.web.rating import rating_routes
from nutgraf.web.runner import UPLOAD_BYTES, Runner
from nutgraf.web.views import view
from nutgraf.workers import Crashed, TimedOut

# The most particular kind that an error belongs to decides.
_STATUSES = {NutgrafError: 422, OptionError: 400, LimitError: 413, TimedOut: 413, Crashed: 500}


def create_app(runner: Runner, *, token: str | None = None, store: Store | None = None) -> ASGIApp:
    # FastAPI's documentation pages load scripts from the network, and its telemetry would record file names.
    app = FastAPI(
        title="Nutgraf",
        version=version("nutgraf"),
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for name, endpoint in api.ENDPOINTS.items():
        app.post(
            f"/api/{name}",
            name=name,
            operation_id=name,
            description=endpoint.task.__doc__,
            openapi_extra=openapi.operation(endpoint),
        )(_route(runner, endpoint.task))
    for name, task in page.TASKS.items():
        app.post(f"/page/{name}", include_in_schema=False)(_route(runner, task))

    @app.get("/", include_in_schema=False)
    def home() -> HTMLResponse:
        return HTMLResponse(view("home.html", methods=METHODS, limit=UPLOAD_BYTES, store=store))

    @app.get("/docs", include_in_schema=False)
    def docs(request: Request) -> HTMLResponse:
        return HTMLResponse(
            view(
                "docs.html",
                paths=app.openapi()["paths"],
                base=request.base_url,
                token=bool(token),
                store=store,
            )
        )

    if store:
        app.include_router(rating_routes(store))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (NutgrafError, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _explain)
    return Guard(app, token)


def _route(runner: Runner, task: Task) -> Callable[[Request], Awaitable[Response]]:
    async def route(request: Request) -> Response:
        return await runner.run(task, request)

    return route


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, NutgrafError):
        return refusal(next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES), str(error))
    if isinstance(error, RequestValidationError | ClientDisconnect):
        return refusal(400, "The request is incomplete. Start again from the server's first page.")
    return refusal(500, "Nutgraf failed on this input, which is a fault of its own. The server's log says where.")
