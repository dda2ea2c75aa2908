"""One file, on disk or in memory, and the options for reading it."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from nutgraf.errors import InputError, OptionError


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    text_column: str | None = None


@dataclass(frozen=True)
class Failure:
    """A file or record that could not be read, for callers that go on to the next."""

    source: str
    message: str


@dataclass(frozen=True)
class File:
    """Small enough to send to another process: a file on disk is opened only when it is read."""

    name: str
    content: Path | bytes

    def open(self) -> BinaryIO:
        return BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read()

    def text(self, encoding: str | None = None) -> str:
        return decode(self.read(), encoding)


def decode(data: bytes, encoding: str | None = None) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except LookupError:
            raise OptionError(f"Unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
        except UnicodeError:
            raise InputError(f"is not {encoding} text. Name another encoding with --encoding.") from None
    from charset_normalizer import from_bytes

    # Left to choose among all encodings, it reads "50 µg" in Windows-1252 as Chinese.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise InputError("is not text in UTF-8, UTF-16 or Windows-1252. If it is text, pass --encoding.")
    return str(match)
