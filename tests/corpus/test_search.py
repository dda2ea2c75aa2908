import json

import polars as pl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nutgraf import InputError, OptionError
from nutgraf.cli.app import main
from nutgraf.corpus.search import related, search
from nutgraf.corpus.tables.layout import Sheet
from nutgraf.corpus.tables.output import Output
from nutgraf.corpus.work.rows import Row

COPD = "chronic obstructive pulmonary disease"
ROWS = {
    "defines": ("Inhalers in COPD", "Inhalers eased breathing.", ["inhalers"], [f"COPD = {COPD}"]),
    "short": ("", "COPD-related breathing improved with inhalers.", [], []),
    "long": ("", "WHO: smoking causes Chronic Obstructive Pulmonary Disease.", [], []),
    "kidney": ("Chronic kidney disease", "Pulmonary oedema was obstructive to care.", [], []),
    "sclerosis": ("", "MS relapses fell in those who rested.", [], ["MS = multiple sclerosis"]),
    "spectra": ("", "Peptides were seen by MS.", [], ["MS = mass spectrometry"]),
    "d": ("Vitamin D and bone", "IL6 and TNF-α fell in tumours.", ["fever (negated)"], []),
    "c": ("Vitamin C in group D", "IL-10 rose in 6 randomised mice with bone loss.", [], []),
    "=007": ("糖尿病の治療", "Sjögren's syndrome.", [], []),
}


def write(path, rows=ROWS):
    names = ("title", "summary", "keywords", "abbreviations")
    made = [{"id": id, "source": f"{id}.txt", **dict(zip(names, row, strict=True))} for id, row in rows.items()]
    output = Output(path, overwrite=True)
    with output.working():
        output.write(Sheet.of([Row(each, {"summary": "Their own zebra."}) for each in made]))
    return path


def ids(hits):
    return [hit.id for hit in hits]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return write(tmp_path_factory.mktemp("search") / "t.parquet")


def test_an_abbreviation_and_its_long_form_find_the_same_rows(table):
    assert ids(search(table, "COPD")) == ids(search(table, COPD)) == ids(search(table, "copd"))
    assert sorted(ids(search(table, "COPD"))) == ["defines", "long", "short"]


def test_an_abbreviation_within_a_long_form_is_spelled_out(tmp_path):
    rows = {
        "defines": ROWS["defines"],
        "nested": ("", "Each ECOPD was noted.", [], ["ECOPD = exacerbated COPD"]),
    }
    assert ids(search(write(tmp_path / "t.jsonl", rows), COPD)) == ["defines", "nested"]


def test_they_do_so_where_no_row_defines_it(tmp_path):
    rows = {"short": ROWS["short"], "long": ("", "Smoking is a cause.", [COPD], []), "kidney": ROWS["kidney"]}
    table = write(tmp_path / "t.jsonl", rows)
    assert sorted(ids(search(table, "COPD"))) == sorted(ids(search(table, COPD))) == ["long", "short"]
    assert ids(search(write(table, {"long": rows["long"]}), "COPD")) == ["long"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("multiple sclerosis", ["sclerosis"]),
        ("MS", ["sclerosis", "spectra"]),
        ("vitamin D", ["d"]),
        ("IL-6", ["d"]),
        ("il 6", ["d"]),
        ("TNF alpha tumor", ["d"]),
        ("randomized", ["c"]),
        ('"bone loss"', ["c"]),
        ("the bone of mice", ["c"]),
        ("fever", ["d"]),
        ("sjogren", ["=007"]),
        ("糖尿病", ["=007"]),
        ("WHO", ["long"]),
        ("BONE OF MICE", ["c"]),
        ("bone AND mice", ["c"]),
        ("negated", []),
        ("zebra", []),
        ("", []),
    ],
)
def test_what_a_query_finds(table, query, expected):
    assert sorted(ids(search(table, query))) == expected


def test_some_words_will_do_when_no_row_has_all(table):
    hits = search(table, "peptides relapses")
    assert sorted(ids(hits)) == ["sclerosis", "spectra"]
    assert "No row has all" in hits.note


def test_the_title_counts_for_most_and_top_limits(table):
    hits = search(table, "bone", top=1)
    assert (ids(hits), hits.total, hits[0].row) == (["d"], 2, 6)
    with pytest.raises(OptionError):
        search(table, "bone", top=0)


@given(st.lists(st.sampled_from([*'ab1 "():*?~^[]{}\\/+-!\0\ud800é糖', "AND", "title:"])).map("".join))
@example("x" * 100_000)
@example("bone " * 5_000)
def test_any_query_is_safe(table, query):
    assert search(table, query).total <= len(ROWS)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
def test_every_format_is_searched_alike(table, tmp_path, ending):
    other = write(tmp_path / f"t.{ending}")
    for query in ("COPD", "sjogren", "fever"):
        assert search(other, query) == search(table, query)


def test_a_stale_or_damaged_index_is_rebuilt(tmp_path):
    from nutgraf.corpus.retrieval.index import _open

    table = write(tmp_path / "t.csv")
    assert ids(search(table, "smoking")) == ["long"]
    write(table, {"new": ("Smoking", "", [], [])})
    assert ids(search(table, "smoking")) == ["new"]
    _open.cache_clear()
    (tmp_path / ".t.csv.index/words/meta.json").write_text("{")
    assert ids(search(table, "smoking")) == ["new"]


def test_search_works_where_no_index_can_be_kept(tmp_path):
    (tmp_path / ".t.csv.index").touch()
    assert ids(search(write(tmp_path / "t.csv"), "smoking")) == ["long"]


def test_what_is_not_a_table_of_this_version_is_refused(table, tmp_path):
    pl.read_parquet(table).write_parquet(tmp_path / "new.parquet", metadata={"nutgraf_format": "2"})
    (tmp_path / "raw.csv").write_text("id,text\n1,Words.\n")
    (tmp_path / "cut.parquet").write_bytes(table.read_bytes()[:100])
    messages = {"new.parquet": "format 2", "raw.csv": "no column", "cut.parquet": "damaged", "no": "no such"}
    for name, message in messages.items():
        with pytest.raises(InputError, match=message):
            search(tmp_path / name, "words")


def test_related_rows_come_nearest_first_without_the_row_itself(table):
    found = ids(related(table, "defines"))
    assert found[0] == "short"
    assert "defines" not in found
    assert ids(related(table, "defines.txt")) == found
    with pytest.raises(InputError, match="no row"):
        related(table, "absent")


def test_the_commands(table, capsys):
    for command in (["search", str(table), "vitamin", "D", "--format", "json"], ["related", str(table), "d"]):
        with pytest.raises(SystemExit, match="0"):
            main(command)
    found, end = json.JSONDecoder().raw_decode(printed := capsys.readouterr().out)
    assert [hit["id"] for hit in found["hits"]] == ["d"]
    assert "Vitamin C in group D" in printed[end:]


@pytest.mark.parametrize("call", ["read_parquet_metadata", "scan_parquet"])
def test_a_panic_of_polars_is_a_damaged_table(tmp_path, monkeypatch, call):
    def panic(*_, **__):
        raise pl.exceptions.PanicException("index out of bounds")

    pl.DataFrame({"id": ["a"], "summary": ["Cats purr."], "keywords": [["cats"]]}).write_parquet(tmp_path / "a.parquet")
    monkeypatch.setattr(pl, call, panic)
    with pytest.raises(InputError, match=r"a\.parquet is damaged"):
        search(tmp_path / "a.parquet", "cats")
