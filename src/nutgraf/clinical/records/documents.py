"""The notes in documents that were read for `summarize`."""

from collections.abc import Sequence

from nutgraf.clinical.chart import Note
from nutgraf.clinical.dates import ANY_DATE
from nutgraf.clinical.records.notes import split_notes
from nutgraf.clinical.records.tables import date_in_row
from nutgraf.document import Document


def notes_in(documents: Sequence[Document], limit: int | None = None) -> list[Note]:
    notes = []
    for number, document in enumerate(documents):
        titled = ANY_DATE.search(document.title)
        date = date_in_row(document.metadata.get("columns", {})) or (titled[0] if titled else None)
        for note in split_notes(document.source, document.text[:limit], date):
            note.document = number
            notes.append(note)
    return notes
