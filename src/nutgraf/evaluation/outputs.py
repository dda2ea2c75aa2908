"""Another tool's summaries: a table with ids, a folder of files named by id, or one a line in order."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Self

from nutgraf.errors import InputError
from nutgraf.evaluation.data import Example, cell
from nutgraf.readers import tables
from nutgraf.readers.columns import Row, cell_text, named
from nutgraf.readers.detection import SUFFIXES
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import TABLES
from nutgraf.readers.sources import PathName, walk

# A file of predictions often holds the reference too, as "summary".
_SUMMARY = "prediction candidate hypothesis generatedsummary generated output summary text".split()
# An article goes by its PMCID, so here that comes before the PMID.
_ID = "id docid documentid articleid pmcid pmid doi".split()


@dataclass(frozen=True)
class Outputs:
    path: str
    texts: dict[str | int, str]  # by id, or by place where the file has no ids

    @classmethod
    def read(cls, path: PathName, encoding: str | None = None) -> Self:
        texts: dict[str | int, str] = {}
        for file in walk(path):
            if isinstance(file, Failure):
                raise InputError(file.message)
            for name, text in _entries(file, encoding, is_alone=Path(file.name) == Path(path)):
                if name in texts:
                    raise InputError(f"{path} has two summaries for {name!r}. Keep one.")
                texts[name or len(texts)] = text
        return cls(str(path), texts)

    @property
    def name(self) -> str:
        return re.sub(r"(?:\.[a-z]+[2x]?){1,2}$", "", Path(self.path).resolve().name)

    def check_count(self, documents: int, *, is_cut: bool) -> None:
        """Without ids, one summary too many or too few may have put all the rest out of step."""
        count = len(self.texts)
        if 0 in self.texts and (count < documents or (count > documents and not is_cut)):
            raise InputError(
                f"{self.path} has {count:,} summaries for {documents:,} documents. "
                "Give one for each, in order, or a table with an id column."
            )

    def of(self, example: Example, number: int | None) -> str:
        for name in (example.id, PurePath(example.document.source).stem, number):
            if name is not None and name in self.texts:
                return self.texts[name]
        raise InputError(f"has no summary in {self.path}. Add one with the id {example.id!r}.")


def _entries(file: File, encoding: str | None, is_alone: bool) -> list[tuple[str, str]]:
    is_table = SUFFIXES.get(file.suffix) in TABLES
    rows = list(tables.rows(file, ReadOptions(encoding))) if is_table else []
    try:
        if is_table:
            return [(cell_text(cell(row, _ID)).strip(), _summary(row)) for row in rows]
        if not is_alone:
            return [(PurePath(file.name).stem, file.text(encoding))]
        return [("", line) for line in file.text(encoding).replace("\r\n", "\n").rstrip("\n").split("\n")]
    except InputError as error:
        raise InputError(f"{file.name} {error}") from None


def _summary(row: Row) -> str:
    try:
        return cell_text(row[named(row, _SUMMARY) or ""])
    except (KeyError, InputError):
        raise InputError("needs a column named summary or prediction, with text in it.") from None
