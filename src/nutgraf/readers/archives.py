"""The members of zip and tar archives, read without unpacking them to disk."""

import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, NamedTuple

from nutgraf.errors import InputError
from nutgraf.readers.file import BROKEN_STREAM, File, damaged
from nutgraf.readers.limits import check_document

_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    NotImplementedError,
    ValueError,
    OverflowError,
    *BROKEN_STREAM,
)


class Entry(NamedTuple):
    """Can be read until the next entry is asked for."""

    name: str
    size: int
    opener: Callable[[], Any]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with _explained():
            try:
                stream = self.opener()
            except RuntimeError:
                raise InputError("is locked with a password, or packed in a rare way. Unpack it first.") from None
            with stream:
                yield stream

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read(self.size)


@dataclass(frozen=True)
class Member:
    """An entry too large to hold in memory, found again whenever it is read."""

    archive: File
    kind: str
    index: int

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        for index, entry in enumerate(entries(self.archive, self.kind)):
            if index == self.index:
                with entry.open() as stream:
                    yield stream
                return
        raise InputError("is no longer in its archive. Run the command again.")


def entries(file: File, kind: str) -> Iterator[Entry]:
    """The regular files of a "zip" or "tar", in the order stored."""
    with file.open() as stream, _explained():
        yield from _zip_entries(stream) if kind == "zip" else _tar_entries(stream)


def check_package(file: File) -> None:
    """Word and Excel files are zip archives, whose XML a library is about to load whole."""
    check_document(sum(entry.size for entry in entries(file, "zip") if entry.name.endswith(".xml")))


def _zip_entries(stream: IO[bytes]) -> Iterator[Entry]:
    with zipfile.ZipFile(stream) as archive:
        for info in archive.infolist():
            if not info.filename.endswith("/"):
                yield Entry(info.filename, info.file_size, partial(archive.open, info))


def _tar_entries(stream: IO[bytes]) -> Iterator[Entry]:
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        while info := archive.next():
            # It would otherwise keep the header of each of a million members.
            archive.members.clear()  # type: ignore[attr-defined]
            if info.isfile():
                yield Entry(info.name.removeprefix("./"), info.size, partial(archive.extractfile, info))
    # `tarfile` takes a cut or a damaged header for the end, and stops short of gzip's checksum.
    padding = [any(block) for block in iter(partial(stream.read, 1 << 16), b"")]
    if not padding or any(padding):
        raise tarfile.ReadError("its end is missing")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise damaged(error) from None
