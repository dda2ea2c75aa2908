"""A request as a worker gets it, and what the worker answers. Even the parsing is done there."""

import json
from collections.abc import Callable, Iterator
from email import message_from_bytes, policy
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from nutgraf.errors import InputError, OptionError
from nutgraf.readers.file import File
from nutgraf.render import render
from nutgraf.result import Result

MEDIA_TYPES = {
    "json": "application/json",
    "text": "text/plain",
    "markdown": "text/markdown",
    "html": "text/html",
    "turtle": "text/turtle",
}


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid")


AnyOptions = TypeVar("AnyOptions", bound=Options)


class Call(NamedTuple):
    body: bytes
    content_type: str
    query: dict[str, list[str]]
    model: Path | None = None  # the server's own; a request never names a path

    @property
    def is_json(self) -> bool:
        """Whether the body holds options, and is not a file. curl's -d labels JSON as a form."""
        labelled = self.content_type.startswith("application/json")
        if "name" in self.query or not (labelled or self.body[:100].lstrip().startswith(b"{")):
            return False
        return b'"resourceType"' not in self.body and not self.body.startswith(b"{\\rtf")

    def options(self, kind: type[AnyOptions]) -> AnyOptions:
        """Those of the query string, and of a JSON body."""
        given: dict[str, Any] = {
            name: values if name == "exclude" else values[-1] for name, values in self.query.items()
        }
        try:
            return kind.model_validate(given | self._json() if self.is_json else given)
        except ValidationError as error:
            raise OptionError(_explain(error, kind)) from None

    def files(self, name: str) -> list[File]:
        """The body under this name, or each file of a form."""
        found = list(self._parts()) if self.content_type.startswith("multipart/") else [File(name, self.body)]
        if not self.body or not found:
            raise InputError('The request is empty. Send a file as its body, or JSON such as {"text": "..."}.')
        return found

    def _json(self) -> dict[str, Any]:
        try:
            value = json.loads(self.body)
        except (ValueError, RecursionError) as error:
            raise OptionError(f"The body is not valid JSON ({error}). If it is a file, add ?name=FILE.") from None
        if not isinstance(value, dict):
            raise OptionError('The body must be an object such as {"text": "..."}. For a file, add ?name=FILE.')
        return value

    def _parts(self) -> Iterator[File]:
        # The standard library parses a form in memory, where the usual helpers spool it to disk.
        header = f"Content-Type: {self.content_type}\r\n\r\n".encode()
        for part in message_from_bytes(header + self.body, policy=policy.HTTP).walk():
            if isinstance(content := part.get_payload(decode=True), bytes):
                if not (name := part.get_filename()):
                    raise OptionError("A form may hold files alone. Give options in the address: ?words=100.")
                yield File(name, content)


class Reply(NamedTuple):
    content: bytes
    media_type: str

    @classmethod
    def of_data(cls, data: object) -> "Reply":
        return cls(json.dumps(data, separators=(",", ":")).encode(), MEDIA_TYPES["json"])

    @classmethod
    def of_result(cls, result: Result, format: str) -> "Reply":
        if format == "json":
            return cls.of_data(result.to_dict())  # Indenting it would cost as much as the summary.
        return cls((render(result, format) + "\n").encode(errors="replace"), MEDIA_TYPES[format])


Task = Callable[[Call], Reply]


def _explain(error: ValidationError, kind: type[Options]) -> str:
    first = error.errors()[0]
    name = first["loc"][0] if first["loc"] else "The request"
    if first["type"] == "extra_forbidden":
        return f"Unknown option {name!r}. Choose from: {', '.join(kind.model_fields)}."
    return f"{name}: {first['msg']}."
