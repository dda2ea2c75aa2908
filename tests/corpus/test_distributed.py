import json
import socket
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import nutgraf
from nutgraf.corpus.work import distributed
from nutgraf.readers.file import File

QUICK = {"method": "tfidf", "keyword_method": "rake", "sentences": 1}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler and two workers on loopback, in another working folder than the client's."""
    folder, processes = tmp_path_factory.mktemp("dask"), []
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *shared, *arguments]
        processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        for _ in range(2):
            start("worker", "--scheduler-file", "scheduler.json", "--nthreads", "1", "--no-nanny")
        file = folder / "scheduler.json"
        address = json.loads(wait_for(lambda: file.exists() and file.read_text()))["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield SimpleNamespace(address=address, workers=processes[1:])
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_table_and_the_client_reads_no_document(cluster, tmp_path, table, texts, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in/more").mkdir(parents=True)
    table(200, "in/2.csv")
    (tmp_path / "in/10.txt").write_text("Aspirin thins the blood.")
    (tmp_path / "in/cut.pdf").write_bytes(b"%PDF-1.4")
    with zipfile.ZipFile(tmp_path / "in/more/notes.zip", "w") as archive:
        for number, (_, text) in enumerate(texts(70)):
            archive.writestr(f"{number}.txt", text)
    inputs, options = ["in", "absent.txt"], QUICK | {"corpus_idf": True}
    local = list(nutgraf.batch(inputs, "local.jsonl", jobs=1, **options))
    with monkeypatch.context() as patch:
        patch.setattr(File, "open", None)
        written = nutgraf.batch(inputs, "remote.jsonl", scheduler=cluster.address, **options)
    assert len(local) == 273
    assert list(written) == local


def test_a_worker_killed_in_mid_run_costs_nothing(cluster, tmp_path, table):
    source = table(1500)
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(nutgraf.batch, source, tmp_path / "t.jsonl", scheduler=cluster.address, **QUICK)
        shards = wait_for(lambda: len(found := list(tmp_path.rglob("*.gz"))) >= 2 and found)
        cluster.workers[0].kill()
        assert len(shards) < 10
        written = run.result()
    assert list(written) == list(nutgraf.batch(source, jobs=1, **QUICK))


def test_a_mistaken_setting_comes_back_as_itself(cluster, tmp_path, table):
    with pytest.raises(nutgraf.OptionError, match="Unknown"):
        nutgraf.batch(table(2), tmp_path / "t.csv", scheduler=cluster.address, method="best")


def test_documents_in_memory_cannot_go_to_a_cluster(cluster, tmp_path):
    with pytest.raises(nutgraf.OptionError, match="must be paths"):
        nutgraf.batch([nutgraf.Document("Text.")], tmp_path / "t.csv", scheduler=cluster.address)


def test_a_scheduler_that_does_not_answer_is_named(tmp_path, table, monkeypatch):
    monkeypatch.setattr(distributed, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf, pytest.raises(nutgraf.OptionError, match="No Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        nutgraf.batch(table(2), tmp_path / "t.csv", scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
