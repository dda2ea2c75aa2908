"""`nutgraf cluster`."""

import click

from nutgraf.cli import options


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
    from nutgraf.corpus.tables.layout import Sheet
    from nutgraf.corpus.tables.output import Output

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
    options.show(found, format)
