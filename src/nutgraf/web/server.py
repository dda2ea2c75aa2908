"""Listen on an address until stopped."""

import re
import socket
from collections.abc import Callable
from pathlib import Path
from secrets import token_urlsafe

import uvicorn
from starlette.types import ASGIApp

from nutgraf.errors import OptionError
from nutgraf.evaluation.ratings_store import Store
from nutgraf.web.app import create_app
from nutgraf.web.guard import is_loopback
from nutgraf.web.page import warm_up
from nutgraf.web.runner import Runner
from nutgraf.workers import Pool, cores

# More than a small machine has cores, so that a few slow documents leave a process free.
_FEWEST_JOBS = 4


def run(
    host: str,
    port: int,
    *,
    announce: Callable[[str], None],
    token: str | None = None,
    store: Store | None = None,
    model: Path | None = None,
    jobs: int | None = None,
) -> None:
    """`announce` gets the address to open, once requests will be answered."""
    token = token_for(host, token)
    with _listen(host, port) as listener, Pool(jobs or max(cores(), _FEWEST_JOBS)) as pool:
        pool.submit(warm_up, model).result()
        app = create_app(Runner(pool, model), token=token, store=store)
        announce(address(host, listener.getsockname()[1], token, "rate" if store else ""))
        web_server(app).run([listener])


def web_server(app: ASGIApp) -> uvicorn.Server:
    # An access log would hold file names and questions.
    config = uvicorn.Config(
        app, access_log=False, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2
    )
    return uvicorn.Server(config)


def token_for(host: str, given: str | None) -> str | None:
    """Only loopback may go without one."""
    if given and not re.fullmatch(r"[\w.~-]{16,}", given, re.ASCII):
        raise OptionError("A token needs 16 or more letters, digits or hyphens. Leave it out to have one made.")
    return given or (None if is_loopback(host) else token_urlsafe(24))


def address(host: str, port: int, token: str | None, path: str = "") -> str:
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/{path}" + (f"?token={token}" if token else "")


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise OptionError(f"Cannot listen on {host}, port {port} ({cause}). Try another --port or --host.") from None
    # Connections inherit this. Without it a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
