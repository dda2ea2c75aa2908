"""Files of any format, as one Chart."""

import re
from collections.abc import Iterable, Iterator

from nutgraf.clinical.chart import Chart, Note
from nutgraf.clinical.dates import ANY_DATE
from nutgraf.clinical.identity import BIRTH, NAME, identify
from nutgraf.clinical.notes import split_notes
from nutgraf.errors import InputError
from nutgraf.readers import columns
from nutgraf.readers.detection import format_of
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import TABLES, documents

_DATE_COLUMNS = re.compile(r"(?!.*birth)(?:.*date(?:time|ofservice|ofvisit)?|dos|day|when|.*time(?:stamp)?|created.*)")
_ID_COLUMNS = {
    "record number": re.compile(r"mrn|(?:patient|pt|subject|person|hospital)(?:id|no|number)"),
    "NHS number": re.compile(r"nhs(?:no|number)?"),
    NAME: re.compile(r"patientname"),
    "patient": re.compile(r"patient"),
    BIRTH: re.compile(r"dob|dateofbirth|birthdate"),
}


def read_chart(files: Iterable[File | Failure], options: ReadOptions) -> Chart:
    """A file that cannot be read stops the whole: it may be the one that holds the allergy."""
    chart = Chart()
    for file in files:
        if isinstance(file, Failure):
            raise InputError(file.message)
        try:
            _read(file, options, chart)
        except InputError as error:
            if str(error).startswith(file.name):
                raise
            raise type(error)(f"{file.name} {error}") from None
    return chart


def date_in_row(row: columns.Row) -> str | None:
    names = sorted((name for name in row if _DATE_COLUMNS.fullmatch(columns.key(name))), key=len)
    return next((found[0] for name in names if (found := ANY_DATE.search(str(row[name])))), None)


def _read(file: File, options: ReadOptions, chart: Chart) -> None:
    name = format_of(file, options.encoding)
    if name == "fhir":
        from nutgraf.clinical.fhir import read_fhir

        read_fhir(file, options, chart)
    elif name == "ccda":
        from nutgraf.clinical.ccda import read_ccda

        read_ccda(file, options, chart)
    elif name in TABLES:
        _read_table(file, options, chart)
    else:
        for source, text in texts_of(file, name, options, chart.warnings):
            chart.notes += split_notes(source, text)


def texts_of(file: File, name: str, options: ReadOptions, warnings: list[str]) -> Iterator[tuple[str, str]]:
    """Each text in a file of this format, whole, with its source. Scanned pages add to `warnings`."""
    if name in ("text", "markdown"):
        yield file.name, file.text(options.encoding)
    elif name == "html" and file.suffix != ".pdf":  # a login page saved as a PDF is refused below
        from nutgraf.clinical.markup import html_text

        yield file.name, html_text(file.text(options.encoding))
    elif name == "docx" and file.head(2) == b"PK":
        yield file.name, _word_text(file)
    elif name == "pdf":
        yield file.name, _pdf_text(file, warnings)
    else:
        for document in documents(file, options):
            if isinstance(document, Failure):
                raise InputError(document.message)
            yield document.source, "\n\n".join(filter(None, (document.title, document.text)))


def _pdf_text(file: File, warnings: list[str]) -> str:
    from nutgraf.readers.inline import paragraph
    from nutgraf.readers.pdf.pages import no_text, pages_and_scans, scan_warning

    pages, scanned = pages_and_scans(file)
    if not (lines := [paragraph(line.text).text for page in pages for line in page]):
        raise no_text()
    if scanned:
        warnings.append(scan_warning(file.name, scanned))
    return "\n".join(lines)


def _word_text(file: File) -> str:
    """With the page header, where a letter names its patient and the allergies."""
    from nutgraf.clinical.markup import lines_of
    from nutgraf.readers import archives
    from nutgraf.readers.xml import elements

    archives.check_package(file)
    wanted = re.compile(r"word/(?:header\d*|document)\.xml")
    parts = [File(each.name, each.read()) for each in archives.entries(file, "zip") if wanted.fullmatch(each.name)]
    parts.sort(key=lambda part: "document" in part.name)
    return "\n\n".join(filter(None, (lines_of(each) for part in parts for each in elements(part, "hdr", "body"))))


def _read_table(file: File, options: ReadOptions, chart: Chart) -> None:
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
