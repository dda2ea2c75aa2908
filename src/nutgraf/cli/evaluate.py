"""`nutgraf evaluate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from nutgraf.cli import options
from nutgraf.errors import OptionError


def evaluate(
    data: Annotated[
        str, typer.Argument(help="Articles, a table with references or keyphrases, or a store of ratings.")
    ],
    task: Annotated[
        Literal["summaries", "keywords", "similarity"],
        typer.Option(help="similarity compares a text's summaries and keyword lists, and needs no answers."),
    ] = "summaries",
    method: Annotated[
        list[str] | None, typer.Option(help="Repeat for several. Also `oracle` and `all`.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(help="A folder for the HTML page, charts, CSV and JSON.")
    ] = None,
    words: options.Words = None,
    sentences: options.Sentences = None,
    ratio: options.Ratio = None,
    sentence_ratio: Annotated[float | None, typer.Option(help="This share of the sentences.")] = None,
    summaries: Annotated[
        list[str] | None, typer.Option(help="A file or folder of another tool's summaries.")
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(help="The method that the others are tested against.")
    ] = None,
    bare: Annotated[bool, typer.Option("--bare", help="Give the methods no title or headings.")] = False,
    stem: Annotated[bool, typer.Option(help="Porter stems in ROUGE.")] = True,
    ascii: Annotated[
        bool, typer.Option("--ascii", help="Only a-z and 0-9 in ROUGE, as in rouge-score.")
    ] = False,
    verbs: Annotated[bool, typer.Option("--verbs", help="Ask the keyword methods for verbs too.")] = False,
    split: Annotated[str | None, typer.Option(help="Only this split, such as dev.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first documents.")] = None,
    format: Literal["text", "json", "markdown", "html"] = "text",
    model: options.Model = None,
    language: options.Language = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    reference_column: Annotated[
        str | None, typer.Option(help="The column of a table that holds the reference summaries.")
    ] = None,
    jobs: options.Jobs = None,
) -> None:
    """Compare methods on reference summaries or keyphrases, or report human ratings."""
    from nutgraf.evaluation import ratings, run
    from nutgraf.render.report_files import write_report

    # Found out now, and not after an hour of scoring.
    if report and not next(each for each in (report, *report.absolute().parents) if each.exists()).is_dir():
        raise OptionError(f"--report takes a folder, and {report} is a file or lies in one. Choose another.")
    result = (
        ratings.report(data)
        if ratings.is_ratings_store(data)
        else run.evaluate(
            data,
            method,
            task=task,
            words=words,
            sentences=sentences,
            ratio=ratio,
            sentence_ratio=sentence_ratio,
            summaries=summaries,
            baseline=baseline,
            model=model,
            language=language,
            bare=bare,
            stem=stem,
            ascii=ascii,
            verbs=verbs,
            split=split,
            limit=limit,
            text_column=text_column,
            reference_column=reference_column,
            encoding=encoding,
            jobs=jobs,
            progress=True,
        )
    )
    options.show(result, format)
    if report:
        options.warn(f"The report is in {write_report(result, report)}")
