"""`history`."""

from collections.abc import Generator, Iterable
from typing import Any

from nutgraf.clinical.dates import ORDERS, settle
from nutgraf.clinical.digest import digest
from nutgraf.clinical.history import History
from nutgraf.clinical.records.files import read_chart
from nutgraf.clinical.records.identity import check_one_patient
from nutgraf.errors import InputError, choose
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.sources import PathName, expand, walk
from nutgraf.summarizers.budget import Length


def history(
    *paths: PathName | Iterable[PathName],
    words: int | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
) -> History:
    """What still matters in one patient's notes, FHIR bundles or C-CDA documents, quoted and dated.

    `words` is about a page if not given. What a clinician must not miss is shown even where it does not fit.
    `date_order` is "dmy" or "mdy", for a record that does not show how to read 03/04/2024.
    """
    groups: Iterable[Any] = (each if isinstance(each, list | tuple | Generator | map) else [each] for each in paths)
    files = (file for group in groups for path in group for file in walk(path))
    return _history(files, words, date_order, ReadOptions(encoding, text_column))


def history_of_files(
    files: Iterable[File],
    *,
    words: int | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
) -> History:
    """The same for files in memory, such as `File("notes.txt", data)`."""
    members = (member for file in files for member in expand(file))
    return _history(members, words, date_order, ReadOptions(encoding, text_column))


def _history(
    files: Iterable[File | Failure], words: int | None, date_order: str | None, options: ReadOptions
) -> History:
    Length(words)  # refuses a bad length before any file is read
    if date_order is not None:
        choose(dict.fromkeys(ORDERS), date_order, "date order")
    chart = read_chart(files, options)
    if not any(note.text.strip() for note in chart.notes):
        raise InputError("The record holds no notes or entries. Name a file or folder with a patient's notes.")
    check_one_patient(chart)
    return digest(chart, settle(chart.notes, date_order), words)
