"""Carry a request to a worker process, within the limits on size and time."""

import asyncio
from pathlib import Path
from urllib.parse import parse_qs

from starlette.requests import Request
from starlette.responses import Response

from nutgraf.errors import LimitError
from nutgraf.readers.limits import MEGABYTE
from nutgraf.web.calls import Call, Task
from nutgraf.workers import Pool

UPLOAD_BYTES = 100 * MEGABYTE
SECONDS = 120.0


class Runner:
    def __init__(self, pool: Pool, model: Path | None = None, seconds: float = SECONDS) -> None:
        self._pool, self._model, self._seconds = pool, model, seconds

    async def run(self, task: Task, request: Request) -> Response:
        query = parse_qs(request.scope["query_string"].decode(errors="replace"))
        call = Call(await read_body(request), request.headers.get("content-type", ""), query, self._model)
        reply = await asyncio.wrap_future(self._pool.submit(task, call, seconds=self._seconds))
        return Response(reply.content, media_type=reply.media_type)


async def read_body(request: Request, most: int = UPLOAD_BYTES) -> bytes:
    """Refused by its declared length before a byte is read or, with none declared, as it passes the limit."""
    size, chunks = 0, []
    _check(int(request.headers.get("content-length", 0)), most)
    async for chunk in request.stream():
        _check(size := size + len(chunk), most)
        chunks.append(chunk)
    return b"".join(chunks)


def _check(size: int, most: int) -> None:
    if size > most:
        raise LimitError(f"The upload is over {most / MEGABYTE:g} MB, which is the limit. Use the command line.")
