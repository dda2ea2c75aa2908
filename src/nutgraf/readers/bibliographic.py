"""What bibliographic records share: an abstract in labelled parts, and the same keys of metadata."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from nutgraf.readers.blocks import Block, Heading, Paragraph, fold

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d")
_LABEL_WORDS = """background introduction context importance rationale objective aim purpose method
    methodology design setting participant patient intervention outcome measure measurement result finding
    discussion conclusion interpretation limitation significance funding registration""".split()
_LABEL_WORD = re.compile(rf"\b(?:{'|'.join(_LABEL_WORDS)})s?\b", re.IGNORECASE)
_LABEL = re.compile(r"(?:^|(?<=[.!?)] ))([A-Z][A-Za-z]+(?:(?:,? |/| & )[A-Za-z]+){0,5})[:-] (?=\S)")
_COPYRIGHT = re.compile(r"(?<=[.!?)]) (?:Copyright:? )?(?:©|\([Cc]\) ?(?=\d{4})|Copyright \d{4}).{0,250}$")
_PLACEHOLDER = re.compile(
    r"""\W{0,4}(?:no\ abstract(?:\ (?:is\ |was\ )?(?:available|provided|found))?
    |(?:an\ )?abstract\ (?:is\ )?(?:not\ (?:available|provided|found)|unavailable)
    |this\ (?:article|paper|item)\ (?:has\ no|does\ not\ have\ an)\ abstract|not\ available|n/a)
    (?:\ for\ this\ \w+)?\W{0,4}""",
    re.IGNORECASE | re.VERBOSE,
)


def metadata(
    *,
    own_id: str = "",
    pmid: str = "",
    pmcid: str = "",
    doi: str = "",
    date: str = "",
    journal: str = "",
    keywords: Iterable[str] = (),
) -> dict[str, Any]:
    pmcid = pmcid and "PMC" + pmcid.removeprefix("PMC")
    doi = re.sub(r"^(?:https?://(?:dx\.)?doi\.org/|doi: ?)", "", doi)
    year = _YEAR.search(date)
    found = {
        "id": own_id or pmid or pmcid or doi,
        "pmcid": pmcid,
        "pmid": pmid,
        "doi": doi,
        "year": year and int(year[0]),
        "journal": journal,
        "keywords": [keyword for keyword in keywords if keyword],
    }
    return {key: value for key, value in found.items() if value}


def without_placeholder(text: str) -> str:
    """Databases write such words as "[No abstract available]" where they have none."""
    return "" if _PLACEHOLDER.fullmatch(text) else text


def abstract_blocks(text: str) -> Iterator[Block]:
    """An abstract that came as one string, split at labels such as "METHODS:", less its copyright line."""
    text = without_placeholder(_COPYRIGHT.sub("", fold(text)))
    labels = [match for match in _LABEL.finditer(text) if _is_label(match[1], text[match.end()])]
    position = 0
    for label in labels:
        yield Paragraph(text[position : label.start()].strip())
        yield Heading(label[1], 1)
        position = label.end()
    yield Paragraph(text[position:])


def _is_label(words: str, following: str) -> bool:
    """Not "The results were clear:", "PROSPERO: CRD42" or "MEAN AGE: 54", which the sentence needs."""
    if words.isupper():
        return bool(_LABEL_WORD.search(words)) or (" " in words and not following.isdigit())
    others = _LABEL_WORD.sub("", words).replace(",", " ").replace("/", " ").lower().split()
    fillers = {"and", "&", "main", "key", "study", "trial", "materials", "research", "relevance", "principal"}
    return bool(_LABEL_WORD.search(words)) and fillers.issuperset(others)
