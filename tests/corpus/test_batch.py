import errno
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from itertools import count, islice

import polars as pl
import pytest
from filelock import FileLock

import nutgraf
from nutgraf import Document, InputError, OptionError
from nutgraf.cli.app import main
from nutgraf.readers.file import File

QUICK = {"method": "lead", "keyword_method": "rake", "jobs": 1}
COMMAND = [sys.executable, "-c", "from nutgraf.cli.app import main; main()", "batch"]
FLAGS = ["--method", "lead", "--keyword-method", "rake", "--jobs", "1"]


def batch(inputs, out=None, **options):
    return nutgraf.batch(inputs, out, **QUICK | options)


def interrupted(inputs, out, **options):
    def stop(rows, share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        batch(inputs, out, progress=stop, **options)


def test_the_command_writes_every_row_in_order(tmp_path, capsys):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/1.txt").write_text("Aspirin thins the blood.")
    (tmp_path / "in/2.pdf").write_bytes(b"%PDF-1.4 and no more")
    (tmp_path / "in/10.csv").write_text("id,text,summary\n00123,Statins lower cholesterol.,mine\n00124,,\n")
    with pytest.raises(SystemExit) as ended:
        main(["batch", str(tmp_path / "in"), "--out", str(tmp_path / "new/t.parquet"), "--brief"])
    table = pl.read_parquet(tmp_path / "new/t.parquet")
    assert ended.value.code == 0
    assert table["id"].to_list() == [str(tmp_path / "in/1.txt"), str(tmp_path / "in/2.pdf"), "00123", "00124"]
    assert [status.split(":")[0] for status in table["status"]] == ["ok", "failed", "ok", "empty"]
    assert table["nutgraf_summary"][2] == "Statins lower cholesterol."
    assert table["summary"].to_list() == [None, None, "mine", ""]
    assert "2 failed or had no text" in capsys.readouterr().err
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["t.parquet"]


def test_rows_stream_from_an_endless_source():
    rows = batch(Document(f"Dose {number} was given.") for number in count())
    assert [row["summary"] for row in islice(rows, 100)] == [f"Dose {n} was given." for n in range(100)]
    rows.close()


def test_typed_columns_pass_through_the_shards(tmp_path):
    own = pl.DataFrame({"text": ["Aspirin helps."], "day": [date(2020, 1, 2)], "cost": [Decimal("1.50")]})
    own.write_parquet(tmp_path / "in.parquet")
    batch(tmp_path / "in.parquet", tmp_path / "out.parquet")
    assert pl.read_parquet(tmp_path / "out.parquet").select(own.columns).equals(own)


def test_idf_from_the_corpus_changes_what_is_rare():
    documents = [Document("Xylophones shimmer. Patients improved."), *[Document("Xylophones shimmer.")] * 9]
    firsts = [
        next(iter(batch(iter(documents), method="tfidf", sentences=1, corpus_idf=own)))["summary"]
        for own in (False, True)
    ]
    assert firsts == ["Xylophones shimmer.", "Patients improved."]


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_resumes_to_the_same_table(tmp_path, table, sign):
    source, out = table(600), tmp_path / "out.parquet"
    with subprocess.Popen([*COMMAND, source, "--out", out, *FLAGS], stderr=subprocess.PIPE) as run:
        while not list(tmp_path.glob(".out.parquet.shards/*.gz")) and run.poll() is None:
            time.sleep(0.005)
        run.send_signal(sign)
        assert b"Traceback" not in run.stderr.read()
    assert not out.exists()
    assert 0 < batch(source, out).resumed < 600
    assert pl.read_parquet(out).to_dicts() == list(batch(source))


def test_a_worker_that_dies_costs_one_file(tmp_path):
    class Fatal:
        @contextmanager
        def open(self):
            if os.getpid() != parent:
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError
            yield

    parent = os.getpid()
    files = [File(f"{n}.pdf", Fatal()) if n == 2 else File(f"{n}.txt", b"Aspirin helps.") for n in range(5)]
    statuses = [row["status"] for row in batch(files, tmp_path / "out.jsonl")]
    assert "died (Killed)" in statuses.pop(2)
    assert statuses == ["ok"] * 4


@pytest.mark.parametrize("files_that_fit", [1, 3], ids=["among the shards", "at the table"])
def test_a_full_disk_loses_nothing(tmp_path, table, monkeypatch, files_that_fit):
    source, out, calls = table(150), tmp_path / "out.csv", count()
    out.write_text("an older table")

    def fsync(descriptor):
        if next(calls) >= files_that_fit:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(InputError, match=r"No space left.*Free some space"):
            batch(source, out, overwrite=True)
    assert out.read_text() == "an older table"
    assert not list(tmp_path.rglob("*.partial"))
    written = batch(source, out, overwrite=True)
    assert written.resumed == 150 if files_that_fit == 3 else 0 < written.resumed < 150
    assert [row["id"] for row in written] == [f"{number:05}" for number in range(150)]


@pytest.mark.parametrize("ending", ["parquet", "csv", "xlsx", "jsonl"])
def test_each_writer_explains_a_write_that_the_system_refuses(tmp_path, table, ending):
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000)); " + COMMAND[2]
    command = [sys.executable, "-B", "-c", limited, "batch", table(300), "--out", tmp_path / f"t.{ending}"]
    run = subprocess.run([*command, *FLAGS], capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr.count("\n") == 1
    assert "Free some space" in run.stderr
    assert len(list(tmp_path.rglob("*.gz"))) == 5


def test_changed_settings_inputs_and_damaged_shards_are_not_reused(tmp_path):
    source, out = tmp_path / "a.txt", tmp_path / "out.jsonl"
    source.write_text("Take 10 mg. Rest well.")
    interrupted(source, out, sentences=2)
    assert [row["summary"] for row in batch(source, out, sentences=1)] == ["Take 10 mg."]

    interrupted(source, out, overwrite=True)
    before = source.stat()
    source.write_text("Take 20 mg. Rest well.")
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    interrupted(source, out, overwrite=True)
    shards = list(tmp_path.rglob("*.gz"))
    assert len(shards) == 2

    for shard in shards:
        shard.write_bytes(shard.read_bytes()[:-5])
    assert [row["summary"] for row in batch(source, out, overwrite=True)] == ["Take 20 mg. Rest well."]


def test_an_input_is_never_overwritten(tmp_path, table):
    source = table(2)
    before = source.read_bytes()
    (tmp_path / "link.csv").symlink_to(source)
    for inputs in (source, tmp_path, tmp_path / "link.csv", iter([source]), nutgraf.read_many(source)):
        with pytest.raises(OptionError, match="among the inputs"):
            batch(inputs, source, overwrite=True)
    assert source.read_bytes() == before


def test_another_file_is_overwritten_only_when_asked(tmp_path, table):
    with pytest.raises(OptionError, match="--overwrite"):
        batch(table(2), table(1, "other.csv"))


def test_two_runs_do_not_share_a_table(tmp_path, table):
    with FileLock(tmp_path / ".out.csv.shards/lock"), pytest.raises(InputError, match="Another run"):
        batch(table(2), tmp_path / "out.csv")


@pytest.mark.parametrize(
    ("name", "out", "options", "message"),
    [
        ("in.csv", "out.doc", {}, "must end in"),
        ("typo.csv", "out.csv", {}, "no such file"),
        ("in.csv", "out.csv", {"text_column": "body"}, "has no column 'body'"),
        ("in.csv", "out.csv", {"method": "best"}, "Unknown"),
        ("in.csv", "out.csv", {"model": "absent.npz"}, "no such model"),
        ("in.csv", "out.csv", {"encoding": "latin-99"}, "latin-99"),
    ],
)
def test_a_mistake_leaves_nothing_behind(tmp_path, table, name, out, options, message):
    table(2)
    with pytest.raises(nutgraf.NutgrafError, match=message):
        batch(tmp_path / name, tmp_path / out, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_table_can_be_written_through_fsspec(table):
    assert [row["id"] for row in batch(table(2), "memory://corpus/out.parquet")] == ["00000", "00001"]


def test_a_renamed_column_is_announced(tmp_path, capsys):
    (tmp_path / "in.csv").write_text("id,text,Keywords\n1,Statins lower cholesterol.,mine\n")
    with pytest.raises(SystemExit):
        main(["batch", str(tmp_path / "in.csv"), "--out", str(tmp_path / "t.csv"), *FLAGS])
    assert "look for nutgraf_keywords." in capsys.readouterr().err


@pytest.mark.parametrize("words", ["[No abstract available]", "No abstract.", "Abstract not available", "N/A"])
def test_a_placeholder_is_no_abstract(words, tmp_path):
    real = "No abstract was available for six trials."
    (tmp_path / "a.ris").write_text("".join(f"TY  - JOUR\nTI  - Falls\nAB  - {x}\nER  -\n" for x in (words, real)))
    (tmp_path / "b.csv").write_text(f"Title,Abstract\nFalls,{words}\nFalls,{real}\n")
    rows = list(batch(tmp_path))
    assert [row["summary"] for row in rows] == ["", real] * 2
    assert all(row["status"].startswith("empty: There is no abstract") for row in rows[::2])


@pytest.mark.parametrize("ending", ["parquet", "jsonl"])
def test_records_bring_their_year_journal_and_doi(ending, tmp_path):
    path = tmp_path / "a.ris"
    path.write_text("TY  - JOUR\nAB  - It fell.\nER  -\nTY  - JOUR\nAB  - It rose.\nPY  - 2019\nJF  - Gut\nER  -\n")
    interrupted(path, tmp_path / f"t.{ending}")
    table = batch(path, tmp_path / f"t.{ending}")
    assert table.resumed == 2
    assert [list(row.items())[-3:] for row in table] == [
        [("year", None), ("journal", None), ("doi", None)],
        [("year", 2019), ("journal", "Gut"), ("doi", None)],
    ]
