"""A grid of cells as people lay it out: perhaps a title, then a header, then rows with gaps among them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nutgraf.readers.columns import Row, is_customary
from nutgraf.readers.file import Failure

Cells = Sequence[Any]
SAMPLE_ROWS = 40


def is_filled(cell: Any) -> bool:
    return bool(cell) and not cell.isspace() if isinstance(cell, str) else cell is not None


def header_index(sample: Sequence[Cells], text_column: str | None) -> int:
    """Which of the first rows names the columns. Titles above it fill fewer cells."""
    counts = [sum(map(is_filled, cells)) for cells in sample]
    usual = sorted(filter(None, counts))[sum(map(bool, counts)) * 3 // 4] if any(counts) else 0
    customary = [i for i, cells in enumerate(sample) if has_customary_name(cells, text_column)]
    wide = [i for i, count in enumerate(counts) if count > usual / 2 and count >= usual - 1]
    return next(iter([i for i in customary if counts[i] > 1] or customary[:1] or wide), 0)


def has_customary_name(cells: Cells, text_column: str | None) -> bool:
    return any(isinstance(cell, str) and is_customary(cell, text_column) for cell in cells)


def is_header(cells: Cells, text_column: str | None) -> bool:
    """A table may have none. A column's name can be a question, but is not a statement."""
    texts = (cell.strip() for cell in cells if isinstance(cell, str))
    has_prose = any(len(text) > 300 or (text.count(" ") > 3 and text[-1] in ".!") for text in texts)
    return not has_prose or has_customary_name(cells, text_column)


def named_rows(
    header: Cells, numbered: Iterable[tuple[str, Cells] | Failure], missing: Any
) -> Iterator[tuple[str, Row] | Failure]:
    """Each row that is not empty, by column name. `missing` stands in where a row ends early."""
    names = _names(header)
    unnamed = [name for name, cell in zip(names, header, strict=True) if not is_filled(cell)]
    for item in numbered:
        if isinstance(item, Failure):
            yield item
            continue
        place, cells = item
        if any(map(is_filled, cells[len(names) :])):
            problem = f"has {len(cells)} cells in row {place}, but {len(names)} columns"
            yield Failure(place, f"{problem}. Put a cell that holds the separator in double quotes.")
        # Exports that were joined end to end repeat their header.
        elif any(map(is_filled, cells)) and cells != header:
            row = dict(zip(names, [*cells, *[missing] * (len(names) - len(cells))], strict=False))
            for name in unnamed:
                if not is_filled(row[name]):
                    del row[name]
            yield place, row


def _names(header: Cells) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = str(cell).strip() if is_filled(cell) else f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)
