import csv
import io
import json
from datetime import date
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf.api.reading import read_many
from nutgraf.errors import InputError
from nutgraf.readers import plain, tables
from nutgraf.readers.file import File, ReadOptions

CLEAN = (Path(__file__).parent / "samples" / "table.csv").read_text("utf-8")
ROWS = list(csv.DictReader(io.StringIO(CLEAN)))
PROSE = "The ward was quiet and two of its beds were free."


def delimited(rows, separator=",", **style):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **style).writerows([list(rows[0]), *(row.values() for row in rows)])
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def cells(documents):
    return [document.metadata["columns"] for document in documents]


SAVED = {
    "windows-1252": ("a.csv", CLEAN.encode("cp1252")),
    "byte-order mark": ("a.csv", CLEAN.encode("utf-8-sig")),
    "unicode text": ("a.txt", delimited(ROWS, "\t").encode("utf-16")),
    "semicolons": ("a.csv", delimited(ROWS, ";")),
    "separator line": ("a.csv", "sep=;\n" + delimited(ROWS, ";")),
    "old mac": ("a.csv", delimited(ROWS, lineterminator="\r", quoting=csv.QUOTE_ALL)),
    "title rows": ("a.csv", "Search of May, by hand\n\n" + delimited(ROWS, ";")),
    "padded title": ("a.csv", "My search,,\n,,\n" + CLEAN),
    "empty rows": ("a.csv", CLEAN.replace("\n2,", "\n\n, ,\n2,") + ",,\n"),
    "trailing separator": ("a.csv", delimited([row | {"": ""} for row in ROWS])),
    "typed spaces": ("a.csv", CLEAN.replace("id,title,text", "id, title, text").replace(',"', ', "')),
    "joined exports": ("a.csv", delimited(ROWS[:1]) + delimited(ROWS[1:])),
    "fenced": ("a.csv", f"```csv\n{CLEAN}```\n"),
    "array": ("a.json", json.dumps(ROWS, indent=1)),
    "array named as lines": ("a.jsonl", json.dumps(ROWS)),
    "lines named as array": ("a.json", "\r\n\r\n".join(map(json.dumps, ROWS))),
    "wrapped": ("a.json", json.dumps({"count": 2, "results": ROWS})),
    "indented objects": ("a.jsonl", "\n".join(json.dumps(row, indent=1) for row in ROWS)),
    "workbook": (
        "a.xlsx",
        workbook(Notes=[["Read me"]], Data=[["My search"], [], *csv.reader(io.StringIO(CLEAN))]),
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(reader, way):
    documents = reader.many(*SAVED[way])
    assert cells(documents) == ROWS
    assert [(d.metadata["id"], d.title, d.text) for d in documents] == [tuple(row.values()) for row in ROWS]


@given(st.lists(st.text(st.sampled_from('aµ ,;\t|"\n\r=0'), max_size=12), min_size=1), st.sampled_from(",;\t"))
def test_any_cell_comes_back_unchanged(reader, texts, separator):
    rows = [{"id": str(n), "text": text} for n, text in enumerate(texts)]
    assert cells(reader.many("a.csv", delimited(rows, separator))) == rows


def test_a_cell_may_be_a_whole_article_and_is_treated_as_a_string(reader):
    text = "Introduction\n\nWe asked.\n\nMethods\n\n" + "We counted. " * 200_000
    document = reader.one("a.csv", delimited([{"id": "1", "text": text}]))
    assert (document.text, document.sections) == (text, plain.from_string(text).sections)


@pytest.mark.parametrize(
    ("row", "text", "abstract"),
    [
        ({"Abstract": "Short.", "Full Text": PROSE}, PROSE, "Short."),
        ({"Abstract Note": PROSE, "Notes": "Ask for the PDF"}, PROSE, PROSE),
        ({"abstract": PROSE, "full_text": "https://localhost/" + "a" * 99}, PROSE, PROSE),
        ({"Authors": PROSE.upper(), "Answer": PROSE, "Age": 3}, PROSE, ""),
        ({"sentences": ["one .", "two ."], "abstract": ["a .", "b ."]}, "one .\n\ntwo .", "a .\n\nb ."),
        ({"date": "2020-01-02", "note": "Well."}, "Well.", ""),
    ],
)
def test_the_text_column_is_found(reader, row, text, abstract):
    document = reader.one("a.jsonl", json.dumps(row))
    assert (document.text, document.abstract, document.has_body) == (text, abstract, text != abstract)


def test_the_abstract_stands_in_for_a_missing_full_text(reader):
    table = delimited([{"abstract": "A.", "body": PROSE}, {"abstract": "B.", "body": ""}])
    assert [(d.text, d.has_body) for d in reader.many("a.csv", table)] == [(PROSE, True), ("B.", False)]
    assert [d.text for d in reader.many("a.csv", table, text_column="body")] == [PROSE, ""]


def test_an_unclear_text_column_is_asked_for(reader):
    table = delimited([{"Question": PROSE, "Answer": PROSE.upper()}])
    assert "'Question', 'Answer'. Name one with --text-column" in reader.refusal("a.csv", table)
    assert "no column 'reply'" in reader.refusal("a.csv", table, text_column="reply")
    assert reader.one("a.csv", table, text_column="answer").text == PROSE.upper()


def test_a_table_without_a_header_keeps_its_first_row(reader):
    assert [d.text for d in reader.many("a.csv", f"1,{PROSE}\n2,{PROSE}\n")] == [PROSE, PROSE]


def test_one_column_is_not_split_at_its_commas(reader):
    assert [d.text for d in reader.many("a.csv", "text\nWell, thanks.\nIll, alas.\n")] == [
        "Well, thanks.",
        "Ill, alas.",
    ]


def test_unquoted_tsv_may_open_a_cell_with_a_quotation(reader):
    assert reader.one("a.tsv", 'id\ttext\n1\t"Stop," she said.\n').text == '"Stop," she said.'


def test_repeated_and_missing_names_lose_no_cell(reader):
    assert cells(reader.many("a.csv", ",text,n,n\n0,A.,1,2\n")) == [
        {"column_1": "0", "text": "A.", "n": "1", "n_4": "2"}
    ]


def test_an_empty_text_cell_is_an_empty_document(reader):
    assert [d.text for d in reader.many("a.jsonl", '{"text": "A."}\n{"id": 2}\n{"id": 3, "text": NaN}')] == [
        "A.",
        "",
        "",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n1,One, two.\n2,B.\n", "3 cells in row 2"),
        ("a.csv", 'id,text\n1,"One" two.\n2,B.\n', "quote in line 2"),
        ("a.jsonl", '\n{"text": "Cut\n{"text": "B."}\n', "line 2"),
        ("a.jsonl", '\n[1, 2]\n{"text": "B."}\n', "not an object"),
        ("a.jsonl", '\n{"text": {"a": 1}}\n{"text": "B."}\n', "nested or binary"),
        ("a.jsonl", '\n{"text": ' + "[" * 200 + "]" * 200 + '}\n{"text": "B."}\n', "the limit"),
        ("a.jsonl", '\n{"text": ' + "[" * 9999 + "]" * 9999 + '}\n{"text": "B."}\n', "the limit"),
    ],
    ids=range(7),
)
def test_a_bad_row_costs_only_itself(reader, name, content, cause):
    failure, document = reader.items(name, content)
    assert cause in failure.message
    assert (failure.source, document.source, document.text) == (f"{name}#2", f"{name}#3", "B.")


def test_good_rows_after_many_bad_ones_are_read(reader):
    *failures, document = reader.items("a.csv", "id,text\n" + "1,One, two.\n" * 99 + "2,B.\n")
    assert (len(failures), document.text) == (99, "B.")


@pytest.mark.parametrize("rest", ["", ', {"text": "Cu'])
def test_a_cut_array_gives_its_whole_records_and_says_so(reader, rest):
    document, failure = reader.items("a.json", '[{"text": "A."}' + rest)
    assert document.text == "A."
    assert "cut short" in failure.message


def test_a_long_array_is_read_across_pieces(reader):
    rows = [{"id": n, "text": "µ word " * 999} for n in range(400)]
    assert cells(reader.many("a.json", json.dumps(rows, ensure_ascii=False))) == rows


def test_half_an_emoji_can_still_be_written(reader):
    assert reader.one("a.jsonl", r'{"text": "Good \ud83d\ude00 \ud83d"}').text == "Good 😀 \ufffd"


def test_parquet_values_keep_their_types(tmp_path, reader):
    rows = [{"id": 7, "text": "A.", "code": "00123", "seen": date(2020, 1, 2), "tags": ["a"], "p": None}]
    pl.DataFrame(rows).write_parquet(path := tmp_path / "a [1].parquet")
    assert cells(read_many(path)) == cells(reader.many("upload", path.read_bytes())) == rows


def test_excel_values_are_as_the_sheet_shows_them(reader):
    header = ["id", "text", "year", "seen", "p", "q"]
    rows = [["00123", "NA", 2020, date(2020, 1, 2), 1e-12, 2e-12], ["7", "B.", 2021, None, "n/a", "<0.1"]]
    found = cells(reader.many("a.xlsx", workbook(Data=[header, *rows])))
    assert [list(row.values()) for row in found] == [[*rows[0][:5], "2e-12"], rows[1]]
    assert type(found[0]["year"]) is int


def test_a_table_may_run_over_several_sheets(reader):
    data = workbook(May=[["id", "text"], [1, "A."]], Key=[["code"], ["x"]], June=[["id", "text"], [2, "B."]])
    assert [d.source for d in reader.many("a.xlsx", data)] == ["a.xlsx#May!2", "a.xlsx#June!2"]


def test_a_stray_cell_far_away_is_refused(reader):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ1000000"] = "text"
    book.save(out := io.BytesIO())
    assert "ZZ1000000, past the limit" in reader.refusal("a.xlsx", out.getvalue())


def test_a_cut_parquet_file_says_so(reader):
    pl.DataFrame(ROWS).write_parquet(out := io.BytesIO())
    for length in (4, 100, -1):
        assert "cut short" in reader.refusal("a.parquet", out.getvalue()[:length])


def test_raw_rows_need_no_text_column():
    assert list(tables.rows(File("a.csv", b"a;b\n01;2\n;\n"), ReadOptions())) == [{"a": "01", "b": "2"}]
    with pytest.raises(InputError, match=r"^a\.txt is not a table"):
        list(tables.rows(File("a.txt", b"Words."), ReadOptions()))
