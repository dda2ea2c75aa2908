"""Who may use the server. Another site open in the same browser may not, nor a stranger on the network."""

import logging
import re
from ipaddress import ip_address
from secrets import compare_digest
from traceback import format_exception

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        b"base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"cache-control", b"no-store"),  # or the browser would keep a patient's text on disk
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]
_COOKIE = "nutgraf-token"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def refusal(status: int, message: str) -> Response:
    return JSONResponse({"detail": message}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        try:
            await (self._intercept(Request(scope)) or self._app)(scope, receive, send_guarded)
        except Exception as error:
            _log_fault(error)

    def _intercept(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # A site can point its own name at this machine. It has no token, so with one any name will do.
        if not self._token and not is_loopback(re.sub(r":\d+$", "", host)):
            return refusal(403, "This server answers only to localhost. Use the address that it printed.")
        if origin is not None and origin not in (f"http://{host}", f"https://{host}"):
            return refusal(403, "This server takes no requests from other sites.")
        if not self._token:
            return None
        if request.method == "GET" and self._is_token(request.query_params.get("token")):
            # The token moves to a cookie, and out of the address bar.
            response = RedirectResponse("/rate" if request.url.path == "/rate" else "/", 303)
            response.set_cookie(_COOKIE, self._token, httponly=True)
            return response
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        if self._is_token(bearer) or self._is_token(request.cookies.get(_COOKIE)):
            return None
        return refusal(
            401,
            "This server needs its token. Open the address that it printed, or send it as a Bearer token.",
        )

    def _is_token(self, given: str | None) -> bool:
        return bool(given and self._token and compare_digest(given.encode(), self._token.encode()))


def _log_fault(error: Exception) -> None:
    """Log where it happened, but not its message, which may quote a document."""
    frames = "\n".join(re.findall(r'^  File ".*', "".join(format_exception(error)), re.MULTILINE))
    logging.getLogger("nutgraf").error("A request failed with %s:\n%s", type(error).__name__, frames)
