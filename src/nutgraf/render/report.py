"""The report of an evaluation."""

from base64 import b64encode

from nutgraf.evaluation.report import Report
from nutgraf.render.escaping import markdown_text, one_line
from nutgraf.render.grids import markdown_grid, text_grid
from nutgraf.render.report_tables import tables


def text(report: Report) -> str:
    blocks = [f"{one_line(report.title)}\n{counts(report)}"]
    for table in tables(report):
        blocks.append("\n".join([table.caption, text_grid(table.rows), table.legend]).rstrip())
    return "\n\n".join([*blocks, f"Signature: {one_line(report.signature)}"])


def markdown(report: Report) -> str:
    blocks = [f"# {markdown_text(report.title)}", counts(report)]
    for table in tables(report):
        blocks += [f"## {markdown_text(table.caption)}", markdown_grid(table.rows), table.legend]
    return "\n\n".join([*filter(None, blocks), f"Signature: {markdown_text(report.signature)}"])


def html(report: Report) -> str:
    from nutgraf.render.html import fill
    from nutgraf.render.report_charts import charts

    pictures = [(chart.caption, b64encode(chart.image("svg")).decode()) for chart in charts(report)]
    return fill("report.html", report=report, counts=counts(report), tables=tables(report), charts=pictures)


def counts(report: Report) -> str:
    failed, skipped = len(report.failures), len(report.skipped)
    return f"Documents: {report.documents:,} scored, {failed:,} failed, {skipped:,} skipped."
