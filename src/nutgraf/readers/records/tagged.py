"""Records written as lines of "TAG - value", which is how both RIS and MEDLINE are laid out."""

import re
from collections.abc import Iterable, Iterator

from nutgraf.readers.blocks import fold
from nutgraf.readers.limits import check_document


class Fields(dict[str, list[str]]):
    """The lines of each tag's values. A value that runs over several lines holds their line ends."""

    def first(self, *tags: str) -> str:
        return next((value for tag in tags for value in self.every(tag)), "")

    def every(self, tag: str) -> list[str]:
        return [fold(value) for value in self.get(tag, ()) if value.strip()]


def records(lines: Iterable[str], tag_line: re.Pattern[str], opening_tag: str) -> Iterator[Fields]:
    """`tag_line` matches the start of a line, with the tag as its group. Any other line continues a value."""
    record: list[tuple[str, list[str]]] = []
    size = 0
    for line in lines:
        # Exports that were joined end to end keep their byte-order marks.
        match = tag_line.match(line := line.lstrip("\ufeff"))
        if match and match[1] == opening_tag:
            if record:
                yield _fields(record)
            record, size = [(opening_tag, [line[match.end() :]])], 0
        elif record and match:
            record.append((match[1], [line[match.end() :]]))
        elif record:
            record[-1][1].append(line)
        check_document(size := size + len(line))
    if record:
        yield _fields(record)


def _fields(record: list[tuple[str, list[str]]]) -> Fields:
    fields = Fields()
    for tag, lines in record:
        fields.setdefault(tag, []).append("".join(lines))
    return fields
