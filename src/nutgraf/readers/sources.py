"""The files behind a path: itself, or those in a folder or archive. Nothing is unpacked to disk."""

import tarfile
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from nutgraf.readers.file import Failure, File

PathName = str | PathLike[str]


def walk(path: PathName) -> Iterator[File | Failure]:
    """Yield in a fixed order: a folder's files by name, an archive's as they are stored."""
    path = Path(path)
    if path.is_dir():
        for child in sorted(path.iterdir()):
            yield from walk(child)
    elif not path.exists():
        yield Failure(str(path), f"{path}: no such file or folder. Check the path.")
    elif ".tar" in path.suffixes:
        with tarfile.open(path, "r|*") as archive:
            for member in archive:
                if stream := archive.extractfile(member):
                    yield File(f"{path}/{member.name}", stream.read())
    else:
        yield File(str(path), path)
