"""JSON and JSON Lines, one record at a time."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from nutgraf.errors import LimitError
from nutgraf.readers.columns import Row, is_customary
from nutgraf.readers.detection import is_json_lines
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.limits import check_document

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[\s,]*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_DEEPEST = 100


def rows(file: File, options: ReadOptions) -> Iterator[tuple[str, Row] | Failure]:
    """Each object with its line in JSON Lines, or its place in an array."""
    found = values(file, options)
    opening = list(islice(found, 2))
    if len(opening) == 1 and not isinstance(opening[0], Failure):
        opening = _unwrapped(opening[0][1], options) or opening
    for item in chain(opening, found):
        if isinstance(item, Failure) or isinstance(item[1], dict):
            yield item
        elif item[1] is not None:
            advice = 'Write each record as {"id": ..., "text": ...}.'
            yield Failure(item[0], f"has JSON that is not an object in record {item[0]}. {advice}")


def values(file: File, options: ReadOptions) -> Iterator[tuple[str, Any] | Failure]:
    start = next((text for text in file.texts(options.encoding) if text.strip()), "").lstrip()
    named_lines = file.suffix in (".jsonl", ".ndjson") and not re.match(r"\[\s*[{\]]|\{\s*\n", start)
    if named_lines or is_json_lines(start):
        return _lines(file.lines(options.encoding))
    return _laid_out(file.texts(options.encoding), start.startswith("["))


def _unwrapped(value: Any, options: ReadOptions) -> list[tuple[str, Any] | Failure]:
    """The records of {"results": [{...}, {...}]}, as web services send them."""
    if not isinstance(value, dict) or any(is_customary(n, options.text_column) for n in value if n != "id"):
        return []
    lists = [each for each in value.values() if isinstance(each, list) and each and isinstance(each[0], dict)]
    return [(str(number), each) for number, each in enumerate(lists[0], 1)] if len(lists) == 1 else []


def _lines(lines: Iterator[str]) -> Iterator[tuple[str, Any] | Failure]:
    for number, line in enumerate(lines, 1):
        if line := line.strip(" \t\r\n,\ufeff\x1a"):
            try:
                value, end = _parse(line, 0)
                if end < len(line):
                    raise json.JSONDecodeError("Extra data", line, end)
                yield str(number), value
            except (ValueError, LimitError) as error:
                yield Failure(str(number), _problem(error, f"line {number}"))


def _laid_out(texts: Iterator[str], is_array: bool) -> Iterator[tuple[str, Any] | Failure]:
    """The items of an array, or values that follow one another, without holding the whole file."""
    held, position, number = "", 0, 1
    awaited = "[]" if is_array else ""
    while True:
        position = _BETWEEN.match(held, position).end()  # type: ignore[union-attr]
        if awaited and held.startswith(awaited[0], position):
            awaited, position = awaited[1:], position + 1
            continue
        try:
            value, position = _parse(held, position)
        except (ValueError, LimitError) as error:
            held, position = held[position:], 0
            if more := _at_least(texts, len(held)):
                check_document(len(held))
                held += more
                continue
            if held or awaited:
                yield Failure("", _problem(error, f"record {number}"))
            return
        yield str(number), value
        number += 1


def _at_least(texts: Iterator[str], length: int) -> str:
    """Doubling what is held keeps the cost of parsing a large value again and again linear."""
    more = ""
    for text in texts:
        more += text
        if len(more) > length:
            break
    return more


def _parse(text: str, start: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
        too_deep = text.count("[", start, end) + text.count("{", start, end) > _DEEPEST and _is_deep(value)
    except RecursionError:
        too_deep = True
    if too_deep:
        raise LimitError(f"nested more than {_DEEPEST} deep, which is the limit")
    if _SURROGATE.search(text, start, end):
        # Half of an emoji, left where a text was cut, cannot be written to any file.
        halves = json.dumps(value, ensure_ascii=False).encode("utf-16", "surrogatepass")
        value = json.loads(halves.decode("utf-16", "replace"))
    return value, end


def _is_deep(value: Any) -> bool:
    level = [value]
    for _ in range(_DEEPEST + 1):
        level = [each for each in level if isinstance(each, list | dict)]
        if not level:
            return False
        level = [inner for each in level for inner in (each.values() if isinstance(each, dict) else each)]
    return True


def _problem(error: Exception, place: str) -> str:
    cause = str(getattr(error, "msg", error)).removesuffix(" at").removesuffix(" starting")[:100]
    return f"has JSON that is broken or cut short in {place} ({cause}). Mend it or export it again."
