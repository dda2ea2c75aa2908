"""Files of any format, as one Chart."""

from collections.abc import Iterable

from nutgraf.clinical.chart import Chart
from nutgraf.clinical.records.fhir import read_fhir
from nutgraf.clinical.records.notes import split_notes
from nutgraf.clinical.records.tables import read_table
from nutgraf.clinical.records.texts import texts_of
from nutgraf.errors import InputError
from nutgraf.readers.detection import format_of
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import TABLES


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


def _read(file: File, options: ReadOptions, chart: Chart) -> None:
    name = format_of(file, options.encoding)
    if name == "fhir":
        read_fhir(file, options, chart)
    elif name == "ccda":
        from nutgraf.clinical.records.ccda import read_ccda

        read_ccda(file, options, chart)
    elif name in TABLES:
        read_table(file, options, chart)
    else:
        for source, text in texts_of(file, name, options, chart.warnings):
            chart.notes += split_notes(source, text)
