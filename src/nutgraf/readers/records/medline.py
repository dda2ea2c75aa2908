"""MEDLINE text, which PubMed saves as .nbib or .txt."""

import re
from collections.abc import Iterator

from nutgraf.document import Document
from nutgraf.readers import bibliographic
from nutgraf.readers.blocks import assemble
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.records import tagged

# Copied from a browser, the padding may be no-break spaces and the hyphen a dash.
_TAG_LINE = re.compile(r"(?=.{4}[-–])([A-Z]{2,4})\s*[-–]")


def read(file: File, options: ReadOptions) -> Iterator[Document | Failure]:
    for number, fields in enumerate(tagged.records(file.lines(options.encoding), _TAG_LINE, "PMID"), 1):
        # PubMed opens an article with its status and closes it with its source. A book has no source.
        if "STAT" in fields and "SO" not in fields and "BTI" not in fields and "PST" not in fields:
            yield Failure(str(number), f"is cut short in record {number}, which has no SO line. Export it again.")
            continue
        addresses = fields.every("AID") + fields.every("LID")
        yield assemble(
            (),
            title=fields.first("TI", "BTI", "TT"),
            abstract=bibliographic.abstract_blocks(fields.first("AB", "OAB")),
            metadata=bibliographic.metadata(
                pmid=fields.first("PMID"),
                pmcid=fields.first("PMC"),
                doi=next((each.removesuffix(" [doi]") for each in addresses if each.endswith("[doi]")), ""),
                date=fields.first("DP"),
                journal=fields.first("JT", "TA"),
                keywords=(keyword.lstrip("*") for keyword in fields.every("OT")),
            ),
        )
