"""From what the user named to groups of items, each a fair load for one worker."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from nutgraf.corpus.work.rows import Item, Settings, read
from nutgraf.document import Document
from nutgraf.errors import InputError
from nutgraf.readers.detection import SUFFIXES
from nutgraf.readers.file import Failure, File
from nutgraf.readers.formats import TABLES
from nutgraf.readers.sources import PathName, walk

Input = PathName | Item

_KB = 1_000
_ONE_DOCUMENT = ("pdf", "docx", "html", "mhtml", "markdown")
_RECORDS = (*TABLES, "ris", "medline")
# Groups begin small, so that fifty files keep every core busy, and grow, so that millions make few shards.
_FIRST_GROUP, _GROWTH, _LARGEST_GROUP = 300 * _KB, 15 * _KB, 4_000 * _KB


def items(inputs: Iterable[Input], settings: Settings) -> Iterator[Item]:
    """A worker reads a file itself, unless it may hold so many documents that they should be shared out."""
    for number, each in enumerate(inputs, 1):
        if isinstance(each, File) and _may_hold_many(each):
            yield from read(each, settings)
        elif isinstance(each, Document) and not each.source:
            yield replace(each, source=f"document {number}")
        elif isinstance(each, File | Document | Failure):
            yield each
        else:
            yield from items(walk(each), settings)


def groups(items: Iterable[Item], first: int = 0) -> Iterator[list[Item]]:
    """The same items always fall into the same groups. `first` is how many came before."""
    group: list[Item] = []
    load, number = 0, first
    for item in items:
        group.append(item)
        load += weight(item)
        if load >= min(_FIRST_GROUP + _GROWTH * number, _LARGEST_GROUP):
            yield group
            group, load, number = [], 0, number + 1
    if group:
        yield group


def weight(item: Item) -> int:
    """Bytes, and something for the fixed cost of a row."""
    size = _size(item) if isinstance(item, File) else len(item.text) if isinstance(item, Document) else 0
    return size + 5 * _KB


def _may_hold_many(file: File) -> bool:
    kind = SUFFIXES.get(file.suffix)
    return kind not in _ONE_DOCUMENT and _size(file) > (20 * _KB if kind in _RECORDS else 1_000 * _KB)


def _size(file: File) -> int:
    try:
        return file.stored_size()
    except (OSError, InputError):
        return 0  # Reading it will say why.
