"""Rows of cells, the first being the header, as a table in a terminal or in Markdown. Figures go to the right."""

from nutgraf.render.escaping import markdown_text, one_line


def text_grid(rows: list[list[str]]) -> str:
    rows = [list(map(one_line, row)) for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    header, *lines = ("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows)
    return "\n".join([header, "─" * len(header), *lines])


def markdown_grid(rows: list[list[str]]) -> str:
    header, *body = ([markdown_text(row[0]), *row[1:]] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---", *["---:"] * (len(header) - 1)], *body])
