"""PubMed XML: search results, and the gzipped baseline files."""

from collections.abc import Iterator

from nutgraf.document import Document
from nutgraf.readers import bibliographic
from nutgraf.readers.articles.jats import text_of
from nutgraf.readers.blocks import Block, Heading, Paragraph, assemble
from nutgraf.readers.file import File, ReadOptions
from nutgraf.readers.xml import Element, elements


def read(file: File, options: ReadOptions) -> Iterator[Document]:
    for record in elements(file, "PubmedArticle", "PubmedBookArticle", encoding=options.encoding):
        ids = {each.get("IdType"): text_of(each) for each in record.iterfind("*/ArticleIdList/ArticleId")}
        date = _first(record, "*/Article/Journal/JournalIssue/PubDate", "*/Book/PubDate")
        abstract = _first(record, "*/Article/Abstract", "*/Abstract", "*/OtherAbstract")
        yield assemble(
            (),
            title=_first_text(
                record, "*/Article/ArticleTitle", "*/ArticleTitle", "*/Book/BookTitle", "*/*/VernacularTitle"
            ),
            abstract=() if abstract is None else _parts(abstract),
            metadata=bibliographic.metadata(
                pmid=_first_text(record, "*/PMID"),
                pmcid=ids.get("pmc", ""),
                doi=ids.get("doi") or _first_text(record, "*/Article/ELocationID[@EIdType='doi']"),
                date="" if date is None else _first_text(date, "Year", "MedlineDate"),
                journal=_first_text(record, "*/Article/Journal/Title"),
                keywords=map(text_of, record.iterfind("*/KeywordList/Keyword")),
            ),
        )


def _parts(abstract: Element) -> Iterator[Block]:
    for part in abstract.iterfind("AbstractText"):
        if (label := part.get("Label", "")) not in ("", "UNLABELLED"):
            yield from (Heading(label, 1), Paragraph(text_of(part)))
        else:
            yield from bibliographic.abstract_blocks(text_of(part))


def _first(parent: Element, *paths: str) -> Element | None:
    return next((found for path in paths for found in parent.iterfind(path)), None)


def _first_text(parent: Element, *paths: str) -> str:
    return next(filter(None, (text_of(parent.find(path)) for path in paths)), "")
