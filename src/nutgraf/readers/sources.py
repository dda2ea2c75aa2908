"""The files behind a path or URL: itself, or those in a folder or archive. Nothing is unpacked to disk."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from os import PathLike, fsdecode
from os.path import lexists
from pathlib import Path

from nutgraf.errors import InputError, LimitError, OptionError
from nutgraf.readers import archives, limits
from nutgraf.readers.detection import SUFFIXES, format_of
from nutgraf.readers.file import Failure, File

PathName = str | PathLike[str]

_HELD_IN_MEMORY = 64 * limits.MEGABYTE
_URL = re.compile(r"(?:\w+::)*[a-zA-Z][\w+]+://")
_WEB_ADDRESS = re.compile(r"(?:^|::)(?:https?|ftp)://", re.IGNORECASE)
# Opens with no folder, and is longer than a file's name, or has several words or the stop of a sentence.
_PROSE = re.compile(r"[^/\\]{256}|\s*[^\s/\\]++\s++(?:(?:\S++\s++){2}\S|.*[.!?]\s*$)")
_ENDING = re.compile(r"\S\.[A-Za-z]\w{0,7}\Z")
_HOUSEKEEPING = re.compile(r"\.(?!\.?$)|~\$|(?:__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|_SUCCESS|Icon\r)$")
_NOT_DOCUMENTS = frozenset(
    """png jpg jpeg gif tif tiff bmp svg webp ico heic eps psd emf wmf dcm mp3 wav m4a flac ogg mp4 mov avi
    mkv mpg mpeg webm wmv css js map woff woff2 ttf otf eot exe dll so dylib pyc py sh lnk url webloc dtd
    xsd xsl md5 sha256 crc lock tmp bak swp npy npz pkl db sqlite""".split()
)


def walk(path: PathName) -> Iterator[File | Failure]:
    """Yield in a fixed order: a folder's files by name, an archive's as they are stored.

    `path` may also be an fsspec URL, or "-" for standard input. What cannot be read is a Failure.
    """
    name = path_name(path)
    if name == "-":
        yield from expand(File("standard input", sys.stdin.buffer.read()))
    elif _WEB_ADDRESS.search(name):
        yield Failure(name, f"{name} is a web address, and Nutgraf downloads nothing. Save it as a file first.")
    elif not name:
        yield Failure(name, "The path is empty. Name a file or folder.")
    else:
        yield from _or_empty(name, _remote(name) if _URL.match(name) else _local(Path(name), ()))


def path_name(path: object) -> str:
    """What a user gave as a path, unless it is plainly something else."""
    if not isinstance(path, str | PathLike):
        raise OptionError(
            f"Expected a path, as a str or Path, and got {type(path).__name__}. Pass the name of a file or folder. "
            "Save a data frame as a file first."
        )
    if isinstance(path, str) and _PROSE.match(path) and not _ENDING.search(path[-10:]) and not lexists(path):
        raise InputError(
            f"{path[:40] + '...' * (len(path) > 40)!r}: no such file or folder. If it is the text itself, pipe it in "
            "and give - as the file. In Python, `summarize` takes text, and `batch` takes nutgraf.Document(text)."
        )
    return fsdecode(path)


def expand(file: File) -> Iterator[File | Failure]:
    """The files in an archive, or the file itself if it is not one."""
    return _or_empty(file.name, _Unpacking(file).expand(file, 0))


def _or_empty(name: str, found: Iterable[File | Failure]) -> Iterator[File | Failure]:
    item = None
    for item in found:
        yield item
    if item is None:
        yield Failure(name, f"{name} holds no documents. Hidden files, images and media are passed over.")


def _local(path: Path, parents: tuple[Path, ...]) -> Iterator[File | Failure]:
    try:
        if path.is_file():
            yield from _unpacked(File(str(path), path))
        elif path.is_dir():
            # A link to a folder above would lead round for ever.
            if (real := path.resolve()) not in parents:
                for name in worth_reading([child.name for child in path.iterdir()]):
                    yield from _local(path / name, (*parents, real))
        elif not path.exists():
            raise FileNotFoundError
        elif not parents:
            # A pipe, such as the shell's <(...), can be read only once.
            yield from _unpacked(File(str(path), path.read_bytes()))
    except (OSError, ValueError) as error:
        yield _unopened(str(path), error)


def _remote(url: str) -> Iterator[File | Failure]:
    from fsspec import url_to_fs

    try:
        system, root = url_to_fs(url)
        root = root.rstrip("/")
        names = [path.removeprefix(root).lstrip("/") for path in system.find(root)]
        if not names and not system.exists(root):
            raise FileNotFoundError
    except Exception as error:  # Each file system has errors of its own.
        yield _unopened(url, error)
        return
    for name in worth_reading(names):
        address = f"{url.rstrip('/')}/{name}" if name else url
        yield from _unpacked(File(address, address))


def _unopened(name: str, error: Exception) -> Failure:
    shown = name if len(name) <= 300 else name[:60] + "..."
    if isinstance(error, FileNotFoundError):
        return Failure(name, f"{shown}: no such file or folder. Check the path.")
    return Failure(name, f"{shown} cannot be opened ({getattr(error, 'strerror', None) or error}).")


def worth_reading(names: list[str]) -> list[str]:
    """The names worth reading, with "note 2" before "note 10"."""
    # A browser saves a page's frames and scripts in a folder beside it.
    assets = {name.rpartition(".")[0] + "_files" for name in names if name.lower().endswith((".html", ".htm"))}
    wanted = (name for name in names if _is_wanted(name) and name not in assets)
    return sorted(wanted, key=lambda name: (re.sub(r"\d+", lambda n: n[0].zfill(20), name).split("/"), name))


def _is_wanted(name: str) -> bool:
    _, dot, suffix = name.lower().rpartition(".")
    return not (dot and suffix in _NOT_DOCUMENTS) and not any(map(_HOUSEKEEPING.match, name.split("/")))


def _unpacked(file: File) -> Iterator[File | Failure]:
    return _Unpacking(file).expand(file, 0)


class _Unpacking:
    """One archive and those inside it, which share its limit on expansion."""

    def __init__(self, outermost: File) -> None:
        self._outermost = outermost
        self._expanded = 0

    def expand(self, file: File, depth: int) -> Iterator[File | Failure]:
        try:
            # Listing a million articles should not open each of them.
            kind = SUFFIXES.get(file.suffix) or format_of(file)
            if kind in ("zip", "tar"):
                yield from self._members(file, kind, depth + 1)
            else:
                yield file
        except InputError as error:
            if depth and isinstance(error, LimitError):
                raise
            yield Failure(file.name, f"{file.name} {error}")

    def _members(self, archive: File, kind: str, depth: int) -> Iterator[File | Failure]:
        if depth > limits.ARCHIVE_DEPTH:
            raise LimitError(
                f"has archives nested over {limits.ARCHIVE_DEPTH} deep, which is the limit. Unpack it first."
            )
        for index, entry in enumerate(archives.entries(archive, kind)):
            self._expanded += entry.size
            if self._expanded > limits.DOCUMENT_BYTES:
                limits.check_expansion(self._expanded, self._stored_size)
            if not _is_wanted(entry.name):
                continue
            name = f"{archive.name}/{entry.name}"
            try:
                large = entry.size > _HELD_IN_MEMORY
                member = File(name, archives.Member(archive, kind, index) if large else entry.read())
            except InputError as error:
                yield Failure(name, f"{name} {error}")
                if kind == "tar":
                    return  # Nothing after a break in a tar can be found.
            else:
                yield from self.expand(member, depth)

    @cached_property
    def _stored_size(self) -> int:
        return self._outermost.stored_size()
