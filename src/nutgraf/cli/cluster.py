"""`nutgraf cluster`."""

import json

import click

from nutgraf.cli import options

_KEYWORDS, _MEMBERS = 10, 3


@click.command()
@click.argument("table")
@click.option("--groups", type=click.IntRange(1), help="How many. Chosen if not given.")
@click.option("--overlap", is_flag=True, help="Let a row be in several groups.")
@click.option("--out", help="A table to write, with each group's members.")
@click.option("--picture", help="A map to write: .png, .svg or .pdf.")
@click.option("--overwrite", is_flag=True, help="Replace those files if they exist.")
@options.format("text", "json")
def cluster(
    table: str, groups: int | None, overlap: bool, out: str | None, picture: str | None, overwrite: bool, format: str
) -> None:
    """Sort the rows of a table into groups, each with its keywords.

    TABLE: A table from `nutgraf batch`.
    """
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
