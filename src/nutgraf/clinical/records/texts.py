"""The whole text of a file of notes, with the tables and headings that the article readers leave out."""

import re
from collections.abc import Iterator

from nutgraf.errors import InputError
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import documents


def texts_of(file: File, name: str, options: ReadOptions, warnings: list[str]) -> Iterator[tuple[str, str]]:
    """Each text in a file of this format, whole, with its source. Scanned pages add to `warnings`."""
    if name in ("text", "markdown"):
        yield file.name, file.text(options.encoding)
    elif name == "html" and file.suffix != ".pdf":  # a login page saved as a PDF is refused below
        from nutgraf.clinical.records.markup import html_text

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
    from nutgraf.clinical.records.markup import lines_of
    from nutgraf.readers import archives
    from nutgraf.readers.xml import elements

    archives.check_package(file)
    wanted = re.compile(r"word/(?:header\d*|document)\.xml")
    parts = [File(each.name, each.read()) for each in archives.entries(file, "zip") if wanted.fullmatch(each.name)]
    parts.sort(key=lambda part: "document" in part.name)
    return "\n\n".join(filter(None, (lines_of(each) for part in parts for each in elements(part, "hdr", "body"))))
