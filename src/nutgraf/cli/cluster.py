"""`nutgraf cluster`."""

import json
from typing import Annotated

import typer

from nutgraf.cli import options
from nutgraf.cli.search import Format, Table

_KEYWORDS, _MEMBERS = 10, 3


def cluster(
    table: Table,
    groups: Annotated[int | None, typer.Option(min=1, help="How many. Chosen if not given.")] = None,
    overlap: Annotated[bool, typer.Option("--overlap", help="Let a row be in several groups.")] = False,
    out: Annotated[str | None, typer.Option(help="A table to write, with each group's members.")] = None,
    picture: Annotated[str | None, typer.Option(help="A map to write: .png, .svg or .pdf.")] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace those files if they exist.")
    ] = False,
    format: Format = "text",
) -> None:
    """Sort the rows of a table into groups, each with its keywords."""
    from nutgraf.corpus.clusters import cluster
    from nutgraf.corpus.layout import Sheet
    from nutgraf.corpus.output import Output
    from nutgraf.render.escaping import one_line

    members = Output(out, overwrite) if out else None
    drawing = Output(picture, overwrite, (".png", ".svg", ".pdf")) if picture else None
    for output in filter(None, (members, drawing)):
        output.guarding([table])
    found = cluster(table, groups=groups, overlap=overlap)
    if members:
        with members.working():
            members.write(Sheet.of(found.rows()))
    if drawing:
        with drawing.working(), drawing.place.writing(drawing.folder) as stream:
            stream.write(found.picture(drawing.ending[1:]))
    if format == "json":
        print(json.dumps(found.to_dict(), ensure_ascii=False, indent=2))
    else:
        for each in found:
            keywords = "; ".join(list(each.keywords)[:_KEYWORDS])
            print(f"{each.number}. {one_line(keywords)} ({len(each.members):,})")
            for member in each.members[:_MEMBERS]:
                print(f"     {one_line(member.id)}  {one_line(member.title)}")
            print()
    if found.ungrouped:
        options.warn(f"{len(found.ungrouped):,} had no words to go by, and are in no group.")
