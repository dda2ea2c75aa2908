"""A file to be written: checked before any work is done, and written whole or not at all."""

import errno
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from os import PathLike
from pathlib import Path, PurePath

from filelock import FileLock, Timeout

from nutgraf.corpus.tables.layout import Sheet
from nutgraf.corpus.tables.storage import Place
from nutgraf.corpus.work.inputs import Input
from nutgraf.document import Document
from nutgraf.errors import InputError, NutgrafError, OptionError
from nutgraf.readers.sources import PathName, path_name

_WRITERS = {
    ".parquet": ("parquet", "write"),
    ".csv": ("lines", "write_csv"),
    ".xlsx": ("xlsx", "write"),
    ".jsonl": ("lines", "write_jsonl"),
    ".ndjson": ("lines", "write_jsonl"),
}


class Output:
    def __init__(self, out: PathName, overwrite: bool, endings: Collection[str] = _WRITERS) -> None:
        self.name, self._overwrite = path_name(out), overwrite
        self.place = Place.of(out)
        self.folder = self.place.hidden("shards")
        self.ending = PurePath(self.place.name).suffix.lower()
        if self.ending not in endings:
            raise OptionError(f"{out} must end in one of: {', '.join(endings)}.")
        if self.place.system.isdir(self.place.path):
            raise OptionError(f"{out} is a folder. Name a file.")
        self._existed = self.place.exists()

    def guarding(self, inputs: Iterable[Input]) -> Iterable[Input]:
        """The same inputs, once it is sure that writing would destroy neither them nor another file."""
        spared = map(self._spared, inputs)
        inputs = list(spared) if isinstance(inputs, Sequence) else spared
        self._check_free()
        return inputs

    @contextmanager
    def working(self) -> Iterator[None]:
        """Holds the folder of shards, which is removed once the table stands."""
        lock = FileLock((self.folder / "lock").path, timeout=0) if self.folder.is_local else nullcontext()
        try:
            self.folder.system.makedirs(self.folder.path, exist_ok=True)
            with lock:
                yield
        except Timeout:
            raise InputError(f"Another run is writing {self.name}. Wait for it, or choose another name.") from None
        except OSError as error:
            is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            remedy = "Free some space" if is_full else "Check the path, close the file if it is open"
            raise InputError(
                f"{self.name} cannot be written ({error.strerror or error}). {remedy}, and run the same "
                "command again: it resumes."
            ) from None
        except NutgrafError:
            if not any(name.endswith(".gz") for name in self.folder.system.find(self.folder.path)):
                self.discard()
            raise
        self.discard()

    def discard(self) -> None:
        with suppress(FileNotFoundError):
            self.folder.system.rm(self.folder.path, recursive=True)

    def write(self, sheet: Sheet) -> None:
        module, function = _WRITERS[self.ending]
        with self.place.writing(self.folder) as stream:
            getattr(import_module(f"nutgraf.corpus.tables.{module}"), function)(sheet, stream)
            self._check_free()  # Hours may have passed since the first look.

    def _check_free(self) -> None:
        if not self._overwrite and self.place.exists():
            raise OptionError(f"{self.name} already exists. Choose another name, or replace it with --overwrite.")

    def _spared(self, source: Input) -> Input:
        path = (source.source.rpartition("#")[0] or source.source) if isinstance(source, Document) else source
        if self._existed and path and isinstance(path, str | PathLike) and self._lies_in(path):
            raise OptionError(f"{self.name} is among the inputs, which are never overwritten. Write it elsewhere.")
        return source

    def _lies_in(self, source: PathName) -> bool:
        """Whether the file is this input, by any name, or is within it."""
        try:
            origin = Place.of(source)
            if not (origin.is_local and self.place.is_local):
                is_within = f"{self.place.path}/".startswith(f"{origin.path.rstrip('/')}/")
                return is_within and origin.system == self.place.system
            file, path = Path(self.place.path), Path(origin.path)
            folders = (file.parent.resolve() / file.name).parents
            return any(map(path.samefile, [file, *folders, *file.resolve().parents])) or any(
                map(file.samefile, filter(Path.is_file, path.rglob(f"*{file.suffix}")))
            )
        except (OSError, ValueError, InputError):
            return False
