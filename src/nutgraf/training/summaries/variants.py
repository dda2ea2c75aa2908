"""One article in the other forms that users bring: bare text, lower case, the abstract alone."""

import re
from random import Random

from nutgraf.document import Document
from nutgraf.language.analysis import Analysis

_PUNCTUATION = re.compile(r"([()\[\];:%]|[.,](?!\d)|(?<=[a-z]{2})-(?=[a-z]{2}))")


def bare(analysis: Analysis, random: Random) -> Document:
    """With no headings, and often no title, paragraphs, citation marks or capitals. The sentences stay the same."""
    document, table = analysis.document, analysis.sentences
    if random.random() < 0.5:
        return Document(document.text, title=document.title if random.random() < 0.3 else "")
    sentences = [analysis.display(start, end) for start, end in zip(table.starts, table.ends, strict=True)]
    if random.random() < 0.6:
        # As research corpora have it.
        sentences = [" ".join(_PUNCTUATION.sub(r" \1 ", sentence.lower()).split()) for sentence in sentences]
    return Document(random.choice(" \n").join(sentences))


def abstract_alone(document: Document, random: Random) -> Document:
    """As a record file gives it: with its parts labelled, or as one paragraph."""
    title = document.title if random.random() < 0.7 else ""
    if random.random() < 0.4:
        return Document(document.abstract, title=title, sections=document.abstract_sections)
    return Document(" ".join(document.abstract.split()), title=title)
