"""A shard holds the rows of one group of items.

Its name is a digest of those items and of the settings. So finished work is found again after any
interruption, and work on other inputs or settings is never found at all.
"""

import gzip
import json
import zlib
from base64 import b64decode
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial
from importlib.metadata import version
from itertools import chain
from typing import Any, TypeVar

from xxhash import xxh3_128, xxh3_128_hexdigest

from nutgraf.corpus.tables.storage import Place
from nutgraf.corpus.tables.values import as_text
from nutgraf.corpus.work.rows import Item, Row, Settings, failed_row, item_rows
from nutgraf.readers.archives import Member
from nutgraf.readers.file import File
from nutgraf.workers import Crashed, Pool

T = TypeVar("T")

_FORMAT = 2
_TAG = "\0type"
_TYPES: dict[str, Callable[[Any], Any]] = {
    "datetime": datetime.fromisoformat,
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "timedelta": lambda microseconds: timedelta(microseconds=microseconds),
    "Decimal": Decimal,
    "bytes": b64decode,
}


def rows_by_group(groups: Iterable[list[Item]], settings: Settings, pool: Pool) -> Iterator[list[Row]]:
    def lost(item: Item, crash: Crashed) -> list[Row]:
        return [failed_row(item, settings, f"{crash} The file may be damaged, or too large for the memory.")]

    return by_group(partial(item_rows, settings=settings), groups, pool, lost)


def by_group(
    work: Callable[[Item], list[T]],
    groups: Iterable[list[Item]],
    pool: Pool,
    lost: Callable[[Item, Crashed], list[T]],
) -> Iterator[list[T]]:
    """Each group's results. Where a group kills its worker, its items go one by one to find the cause."""
    for group, results in pool.map(lambda group: [each for item in group for each in work(item)], groups):
        if isinstance(results, Crashed):
            singly = (lost(item, got) if isinstance(got, Crashed) else got for item, got in pool.map(work, group))
            results = list(chain.from_iterable(singly))
        yield results


@dataclass(frozen=True)
class Shards:
    """The shards of one run, in a folder. Going through them gives the rows of those in `names`."""

    folder: Place
    settings: Settings
    names: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(map(self.load, self.names))

    def complete(self, groups: Iterable[list[Item]], pool: Pool) -> Iterator[tuple[str, int, bool]]:
        """Make each shard that is missing. Yields its name, count of items and whether it was there."""
        seed = _settings_digest(self.settings)
        planned: deque[tuple[str, int, bool]] = deque()

        def to_do() -> Iterator[list[Item]]:
            for group in groups:
                name = f"{xxh3_128_hexdigest(b''.join([seed, *map(_item_digest, group)]))}.json.gz"
                planned.append((name, len(group), saved := self._is_whole(name)))
                yield [] if saved else group

        for rows in rows_by_group(to_do(), self.settings, pool):
            name, _, saved = shard = planned.popleft()
            if not saved:
                # A file's name may hold bytes that are not text.
                data = json.dumps(rows, ensure_ascii=False, default=_tagged).encode(errors="replace")
                with (self.folder / name).writing() as stream:
                    stream.write(gzip.compress(data, 1))
            yield shard

    def load(self, name: str) -> list[Row]:
        data = gzip.decompress((self.folder / name).read())
        return [Row(*row) for row in json.loads(data, object_hook=_untagged)]

    def _is_whole(self, name: str) -> bool:
        try:
            return bool(gzip.decompress((self.folder / name).read()))
        except (OSError, EOFError, zlib.error):
            return False


def _settings_digest(settings: Settings) -> bytes:
    models = [_stamp(path) for path in settings.models]
    digest = xxh3_128(ascii((_FORMAT, version("nutgraf"), replace(settings, idf=None), models)).encode())
    if idf := settings.idf:
        digest.update(b"%d%b%b" % (idf.documents, idf.keys.tobytes(), idf.frequencies.tobytes()))
    return digest.digest()


def _item_digest(item: Item) -> bytes:
    if not isinstance(item, File):
        content = ascii(item).encode()
    elif isinstance(item.content, Member):
        content = _item_digest(item.content.archive) + b"%d" % item.content.index
    else:
        content = item.content if isinstance(item.content, bytes) else _stamp(str(item.content)).encode()
    return xxh3_128(ascii(getattr(item, "name", "")).encode() + content).digest()


def _stamp(path: str) -> str:
    try:
        return Place.of(path).stamp()
    except OSError:
        return "missing"


def _tagged(value: Any) -> Any:
    """For the values of Parquet and Excel that JSON has no type for."""
    plain = value // timedelta(microseconds=1) if isinstance(value, timedelta) else as_text(value)
    return {_TAG: type(value).__name__, "value": plain} if type(value).__name__ in _TYPES else str(value)


def _untagged(value: dict[str, Any]) -> Any:
    return _TYPES[value[_TAG]](value["value"]) if _TAG in value else value
