"""One file, wherever it is kept, and the options for reading it."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any, Protocol

from nutgraf.errors import InputError
from nutgraf.readers import limits
from nutgraf.readers.decoding import UTF_16_MARKS, codec, decode, decode_stream

BROKEN_STREAM = (EOFError, zlib.error, lzma.LZMAError, OSError)
_CHUNK = 1 << 20
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}
_COMPRESSED_NAME = re.compile(r"\.(?:gz|xz|bz2)$")


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    text_column: str | None = None

    def __post_init__(self) -> None:
        if self.encoding:
            codec(self.encoding)


@dataclass(frozen=True)
class Failure:
    """A file or record that could not be read, for callers that go on to the next."""

    source: str
    message: str


class Stored(Protocol):
    """Bytes that are fetched when they are needed, such as a large member of an archive."""

    def open(self) -> AbstractContextManager[IO[bytes]]: ...


@dataclass(frozen=True)
class File:
    """Can be sent to another process. Its content is a path, the bytes themselves, or an fsspec URL.

    Every way of reading it undoes gzip, xz and bzip2. Its errors are worded to follow its name.
    """

    name: str
    content: Path | bytes | str | Stored

    def __post_init__(self) -> None:
        # A name that is not valid Unicode could be neither printed nor stored.
        object.__setattr__(self, "name", self.name.encode(errors="replace").decode())

    @property
    def suffix(self) -> str:
        """In lower case, and ".jsonl" for "data.jsonl.xz"."""
        return PurePath(_COMPRESSED_NAME.sub("", self.name.lower())).suffix

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self._stored() as stream:
                yield _decompressed(stream)
        except BROKEN_STREAM as error:
            if isinstance(error, OSError) and error.strerror:
                raise InputError(f"cannot be opened ({error.strerror}). Check the path.") from None
            raise damaged(error) from None

    def chunks(self, size: int = _CHUNK) -> Iterator[bytes]:
        with self.open() as stream:
            yield from iter(lambda: stream.read(size), b"")

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def read(self) -> bytes:
        """All of a file that holds one document."""
        whole = io.BytesIO()
        for chunk in self.chunks():
            whole.write(chunk)
            limits.check_document(whole.tell())
        return whole.getvalue()

    def text(self, encoding: str | None = None) -> str:
        return decode(self.read(), encoding)

    def texts(self, encoding: str | None = None) -> Iterator[str]:
        """The text of a file of any size, in pieces."""
        head = self.head(1 << 16)
        if len(zlib.compress(head, 1)) * 100 < len(head):
            # So repetitive a file may be past the limit on expansion. Finding out row by row takes minutes.
            deque(self.chunks(), maxlen=0)
        marked = "utf-16" if head.startswith(UTF_16_MARKS) else None
        return decode_stream(self.chunks(), encoding or marked)

    def lines(self, encoding: str | None = None) -> Iterator[str]:
        """The lines of a file of any size, with their ends as they are."""
        unfinished: list[str] = []
        for text in self.texts(encoding):
            # A last "\r" may be the first half of a line end.
            if "\n" in text or "\r" in text[:-1]:
                lines = io.StringIO("".join([*unfinished, text]), newline="").readlines()
                unfinished = [] if text.endswith("\n") else [lines.pop()]
                yield from lines
            else:
                unfinished.append(text)
                limits.check_document(sum(map(len, unfinished)))
        yield from io.StringIO("".join(unfinished), newline="")

    def stored_size(self) -> int:
        with self._stored() as stream:
            return stream.seek(0, io.SEEK_END)

    def _stored(self) -> AbstractContextManager[IO[bytes]]:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        if isinstance(self.content, Path):
            return self.content.open("rb")
        if isinstance(self.content, str):
            from fsspec import url_to_fs

            # `fsspec.open` would take "trial [2].pdf" for a pattern.
            system, path = url_to_fs(self.content)
            stream: IO[bytes] = system.open(path, "rb")
            return stream
        return self.content.open()


def damaged(error: BaseException) -> InputError:
    cause = str(error).strip().partition("\n")[0][:120]
    return InputError(f"is damaged or cut short ({cause}). Download or copy it again.")


def _decompressed(stream: IO[bytes]) -> IO[bytes]:
    start = stream.read(10)
    stream.seek(0)
    for magic, opener in _COMPRESSIONS.items():
        if start.startswith(magic):
            return io.BufferedReader(_Bounded(opener(stream), stream))
    return stream


class _Bounded(io.RawIOBase):
    """A decompressed stream that stops once it has outgrown its source beyond the limit."""

    def __init__(self, expanded: io.BufferedIOBase, stored: IO[bytes]) -> None:
        self._expanded, self._stored = expanded, stored

    def readinto(self, buffer: Any) -> int:
        count = self._expanded.readinto1(buffer)
        limits.check_expansion(self._expanded.tell(), self._stored.tell())
        return count

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._expanded.seek(offset, whence)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True
