"""A place on any fsspec file system, where files appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, Self
from uuid import uuid4

from fsspec import url_to_fs
from fsspec.implementations.local import LocalFileSystem

from nutgraf.errors import InputError


@dataclass(frozen=True)
class Place:
    """Means the same in any process and working folder."""

    system: Any
    path: str

    @classmethod
    def of(cls, address: str | os.PathLike[str]) -> Self:
        name = os.fspath(address)
        if "://" not in name:
            return cls(LocalFileSystem(), Path(name).absolute().as_posix())
        if name.lower().startswith(("http:", "https:", "ftp:")):
            raise InputError(f"{name} is a web address. Name a file, or a store such as s3://.")
        try:
            return cls(*url_to_fs(name))
        except (ValueError, ImportError, OSError) as error:
            raise InputError(f"{name} cannot be opened ({error}).") from None

    @property
    def is_local(self) -> bool:
        return isinstance(self.system, LocalFileSystem)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def __truediv__(self, name: str) -> Self:
        return replace(self, path=f"{self.path}/{name}")

    def hidden(self, ending: str) -> Self:
        """A neighbour that belongs to this file. The readers pass it over, as its name begins with a dot."""
        return replace(self, path=f"{self.path.removesuffix(self.name)}.{self.name}.{ending}")

    def exists(self) -> bool:
        # An object store would otherwise answer from what it saw before another machine wrote.
        self.system.invalidate_cache(self.path)
        return bool(self.system.exists(self.path))

    def stamp(self) -> str:
        """Changes whenever the file does, even if its size and date are kept."""
        if not self.is_local:
            return str(self.system.ukey(self.path))
        status = Path(self.path).stat()
        return f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"

    def read(self) -> bytes:
        return bytes(self.system.cat_file(self.path))

    @contextmanager
    def writing(self, scratch: Self | None = None) -> Iterator[IO[bytes]]:
        """The unfinished file lies in the folder `scratch`, or else beside this one."""
        ending = f"{uuid4().hex}.partial"
        partial = (scratch / ending if scratch else self.hidden(ending)).path
        try:
            with Path(partial).open("wb") if self.is_local else self.system.open(partial, "wb") as stream:
                yield stream
                if self.is_local:
                    stream.flush()
                    os.fsync(stream.fileno())
            (os.replace if self.is_local else self.system.mv)(partial, self.path)
        except BaseException:
            with suppress(OSError):
                self.system.rm_file(partial)
            raise
