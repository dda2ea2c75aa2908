"""What the columns of a table hold: which has the text, the abstract, the title and the id."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from nutgraf.errors import InputError

Row = dict[str, Any]

# Names are compared in lower case, without spaces or punctuation. The first of each list is preferred.
_BODY = "text fulltext body bodytext articletext notetext sentences paragraphs".split()
_PERHAPS_BODY = "content contents article document documents note notes story transcript report".split()
_ABSTRACT = "abstract abstractnote abstracttext ab".split()
_TITLE = "title articletitle documenttitle papertitle primarytitle headline ti".split()
_ID = "id docid documentid articleid paperid recordid noteid pmid pubmedid pmcid doi".split()
_NEVER_TEXT = re.compile("author|citation|affiliation|address|keyword|keyphrase|journal|title|reference|mesh")
_PROSE_LENGTH = 30
_LISTED = 30


class Columns(NamedTuple):
    text: str
    abstract: str | None
    title: str | None
    id: str | None


def key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).lower() or name


def is_customary(name: str, text_column: str | None) -> bool:
    """Whether a cell is a name that marks its row as the header."""
    return len(name) < 200 and key(name) in (*_BODY, *_ABSTRACT[:3], "id", key(text_column or "text"))


def find(sample: Sequence[Row], text_column: str | None) -> Columns:
    names = list(dict.fromkeys(name for row in sample for name in row))
    abstract = named(names, _ABSTRACT)
    if text_column is None:
        text = named(names, ["text"]) or _plain_choice(sample, names, abstract)
    else:
        text = text_column if text_column in names else named(names, [key(text_column)])
    if text is None:
        problem = f"has no column {text_column!r}" if text_column else "has no column that is plainly the text"
        listed = ", ".join(repr(name[:60]) for name in names[:_LISTED]) + ", ..." * (len(names) > _LISTED)
        raise InputError(f"{problem}. Its columns are {listed}. Name one with --text-column.")
    return Columns(text, abstract, named(names, _TITLE), named(names, _ID))


def cell_text(cell: Any) -> str:
    """A list of sentences or paragraphs is joined by blank lines, which keeps its boundaries."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list):
        return "\n\n".join(filter(None, map(cell_text, cell)))
    if isinstance(cell, Mapping | bytes):
        raise InputError("nested or binary data")
    # NaN is how pandas writes an empty cell.
    return "" if cell is None or cell != cell else str(cell)


def named(names: Iterable[str], wanted: Iterable[str]) -> str | None:
    """The first of the `wanted` keys that is among the names, as it is written there."""
    by_key = {key(name): name for name in reversed(list(names))}
    return next((by_key[each] for each in wanted if each in by_key), None)


def _plain_choice(sample: Sequence[Row], names: list[str], abstract: str | None) -> str | None:
    length = {name: _prose_length([row.get(name) for row in sample]) for name in names}
    prose = [name for name in names if length[name] >= _PROSE_LENGTH and not _NEVER_TEXT.search(key(name))]
    bodies = [name for name in names if key(name) in _BODY or key(name) in _PERHAPS_BODY]
    # A "Full text" column may hold links, and beside an abstract a short "Notes" column holds remarks.
    full = [name for name in bodies if key(name) in _BODY and length[name] >= _PROSE_LENGTH / 4]
    full = full or [name for name in bodies if name in prose and length[name] >= length.get(abstract or "", 0)]
    alone = names if len(names) == 1 and length[names[0]] else []
    found = full or ([abstract] if abstract else prose or bodies or alone)
    return found[0] if len(found) == 1 else None


def _prose_length(cells: list[Any]) -> float:
    """The mean length of the filled cells, in which a link or a code counts for nothing."""
    flat = (cell if isinstance(cell, list) else [cell] for cell in cells)
    texts = [text for cell in flat if (text := "".join(part for part in cell if isinstance(part, str)))]
    return sum(len(text) for text in texts if " " in text or not text.isascii()) / max(len(texts), 1)
