import csv
import io
import json
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import openpyxl
import polars as pl
import pytest

from nutgraf.corpus.tables import lines, parquet, xlsx
from nutgraf.corpus.tables.layout import Sheet
from nutgraf.corpus.work.rows import Row

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1+1", "{=A1}", "<r><f>1</f></r>", "http://example.org"]


def rows(*values):
    made = {"id": "a", "summary": "50 µg.", "keywords": ["a, b", "c"], "status": "ok"}
    return [Row(made, {"own": value}) for value in values]


def written(write, *values):
    write(Sheet.of(rows(*values)), stream := io.BytesIO())
    return stream.getvalue()


def workbook(*values):
    return openpyxl.load_workbook(io.BytesIO(xlsx.xlsx_bytes(rows(*values))))


@pytest.mark.parametrize(
    "values",
    [
        ["00123", "", None],
        [None, None],
        [1, None, 2**60],
        [1, 2.5],
        [True, False],
        [date(2020, 1, 2), None],
        [datetime(2020, 1, 2, 3, tzinfo=UTC)],
        [timedelta(days=2)],
        [Decimal("1.10"), Decimal("22.05")],
        [b"\0\xff"],
        [[], [1, None], None],
        [{"a": [{"b": 1}]}, {"a": []}],
    ],
)
def test_parquet_keeps_values(values):
    assert pl.read_parquet(written(parquet.write, *values))["own"].to_list() == values


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([1, "007"], ["1", "007"]),
        ([2**60 + 1, 0.5], ["1152921504606846977", "0.5"]),
        ([10**30], [str(10**30)]),
        ([["a"], "b", {"c": 1}], ['["a"]', "b", '{"c": 1}']),
        ([{}, None], ["{}", None]),
        ([{"a": 1}, {"b": "x"}], [{"a": 1, "b": None}, {"a": None, "b": "x"}]),
        ([date(2020, 1, 2), datetime(2020, 1, 2, 3)], [datetime(2020, 1, 2), datetime(2020, 1, 2, 3)]),
    ],
)
def test_parquet_loses_nothing_of_a_mixed_column(values, expected):
    assert pl.read_parquet(written(parquet.write, *values))["own"].to_list() == expected


def test_parquet_has_a_version_and_lists_of_keywords():
    data = written(parquet.write, 1)
    assert pl.read_parquet_metadata(data)["nutgraf_format"] == "1"
    assert pl.read_parquet(data)["keywords"].to_list() == [["a, b", "c"]]


def test_csv_keeps_formulas_from_running_and_numbers_as_they_are():
    kept = ["-5", "+0.25", "-1e-3", "00123", "a\r\nb"]
    data = written(lines.write_csv, *FORMULAS[:5], *kept)
    found = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert [row["own"] for row in found] == [f"'{text}" for text in FORMULAS[:5]] + kept
    assert [lines.unguarded(row["own"]) for row in found] == FORMULAS[:5] + kept
    assert (found[0]["summary"], found[0]["keywords"]) == ("50 µg.", "a, b; c")


def test_json_lines_is_strict_json():
    data = written(lines.write_jsonl, float("nan"), date(2020, 1, 2), {"a": [1]})
    assert [json.loads(line)["own"] for line in data.splitlines()] == [None, "2020-01-02", {"a": [1]}]


def test_a_workbook_holds_text_as_text():
    texts = [*FORMULAS, "00123"]
    for data in (xlsx.xlsx_bytes(rows(*texts)), written(xlsx.write, *texts)):
        cells = openpyxl.load_workbook(io.BytesIO(data)).active["E"][1:]
        assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]


def test_a_workbook_keeps_numbers_and_dates():
    cells = workbook(3, 2.5, True, date(2020, 1, 2), 10**17 + 1, date(1850, 1, 1)).active["E"][1:]
    assert [cell.value for cell in cells] == [
        3,
        2.5,
        True,
        datetime(2020, 1, 2),
        str(10**17 + 1),
        "1850-01-01",
    ]


def test_a_workbook_is_ready_to_read():
    page = workbook(1).active
    assert (page.freeze_panes, page.auto_filter.ref) == ("B2", "A1:E2")
    assert page["A1"].font.bold
    assert page["B2"].alignment.wrap_text
    assert page.column_dimensions["B"].width > 60


def test_a_text_too_long_for_a_cell_runs_on():
    text = "word 😀 " * 6000
    header, row = workbook(text).active.values
    assert header[4:] == ("own", "own (2)", "own (3)")
    assert "".join(row[4:]) == text


def test_rows_past_the_end_of_a_sheet_go_on_the_next(monkeypatch):
    monkeypatch.setattr(xlsx, "_SHEET_ROWS", 2)
    assert [[cell.value for cell in page["E"]] for page in workbook(1, 2, 3)] == [["own", 1, 2], ["own", 3]]
