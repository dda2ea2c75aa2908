"""`analyze` and `sentences`."""

from os import PathLike

from nutgraf.document import Document
from nutgraf.errors import OptionError
from nutgraf.language.analysis import Analysis
from nutgraf.language.detection import language_code
from nutgraf.language.idf import IdfTable
from nutgraf.language.pipeline import analyze_document
from nutgraf.layout import paragraphs
from nutgraf.readers.plain import from_string
from nutgraf.summarizers.summary import Quote

Text = str | Document | Analysis


def analyze(text: Text, *, language: str | None = None, idf: IdfTable | None = None) -> Analysis:
    """Do the work that all methods share. Every call that takes a document takes the result in its place."""
    if isinstance(text, Analysis):
        if idf is None and (language is None or language_code(language) == text.language):
            return text
        return analyze_document(text.document, language or text.language, idf=idf or text.idf_table)
    if not isinstance(text, str | Document):
        hint = " For a file, pass nutgraf.read(path)." if isinstance(text, PathLike | bytes) else ""
        raise OptionError(f"Expected a str, Document or Analysis, not {type(text).__name__}.{hint}")
    if isinstance(text, Document):
        return analyze_document(text, language, idf=idf)
    blocks = paragraphs(text)
    return analyze_document(from_string(text, blocks), language, idf=idf, blocks=blocks)


def sentences(text: Text, *, language: str | None = None) -> list[Quote]:
    """Every sentence, in order. Together their spans hold every character that is not white space."""
    analysis = analyze(text, language=language)
    spans = zip(analysis.sentences.starts.tolist(), analysis.sentences.ends.tolist(), strict=True)
    return [Quote(analysis.display(start, end), start, end) for start, end in spans]
