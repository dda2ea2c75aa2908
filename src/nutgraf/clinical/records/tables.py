"""A table with a note in each row."""

import re

from nutgraf.clinical.chart import Chart, Note
from nutgraf.clinical.dates import ANY_DATE
from nutgraf.clinical.records.identity import BIRTH, NAME, identify
from nutgraf.clinical.records.notes import split_notes
from nutgraf.readers import columns
from nutgraf.readers.file import File, ReadOptions

_DATE_COLUMNS = re.compile(r"(?!.*birth)(?:.*date(?:time|ofservice|ofvisit)?|dos|day|when|.*time(?:stamp)?|created.*)")
_ID_COLUMNS = {
    "record number": re.compile(r"mrn|(?:patient|pt|subject|person|hospital)(?:id|no|number)"),
    "NHS number": re.compile(r"nhs(?:no|number)?"),
    NAME: re.compile(r"patientname"),
    "patient": re.compile(r"patient"),
    BIRTH: re.compile(r"dob|dateofbirth|birthdate"),
}


def date_in_row(row: columns.Row) -> str | None:
    names = sorted((name for name in row if _DATE_COLUMNS.fullmatch(columns.key(name))), key=len)
    return next((found[0] for name in names if (found := ANY_DATE.search(str(row[name])))), None)


def read_table(file: File, options: ReadOptions, chart: Chart) -> None:
    from nutgraf.readers.tables import rows

    table = list(rows(file, options))
    if not table:
        return
    column = columns.find(table, options.text_column).text
    for number, row in enumerate(table, 1):
        source, text = f"{file.name}#{number}", columns.cell_text(row.get(column))
        date = date_in_row(row)
        chart.notes += [Note(source, text, 0, len(text), date)] if date else split_notes(source, text)
        chart.identifiers += [
            identify(label, columns.cell_text(cell), source)
            for name, cell in row.items()
            for label, pattern in _ID_COLUMNS.items()
            if pattern.fullmatch(columns.key(name))
        ]
