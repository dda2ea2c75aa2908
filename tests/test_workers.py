import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import psutil
import pytest

from nutgraf.errors import InputError, OptionError
from nutgraf.workers import Crashed, Pool, TimedOut

BUSY_SCRIPT = """
import os, time
from nutgraf.workers import Pool

def work(item):
    os.write(2, b"%d\\n" % os.getpid())
    time.sleep(60)

try:
    with Pool(2) as pool:
        list(pool.map(work, range(9)))
except KeyboardInterrupt:
    pass
"""


@pytest.fixture(scope="module")
def pool():
    with Pool(2) as pool:
        yield pool


def has_ended(pid):
    for _ in range(200):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_results_come_in_order(pool):
    found = pool.map(lambda n: time.sleep(0.02 * (n % 3 == 0)) or n * n, range(20))
    assert list(found) == [(n, n * n) for n in range(20)]


def test_endless_input_is_read_only_a_little_ahead(pool):
    numbers = count()
    assert list(islice(pool.map(str, numbers), 2)) == [(0, "0"), (1, "1")]
    assert next(numbers) < 20


def test_a_death_costs_one_item(pool):
    found = dict(pool.map(lambda n: os._exit(3) if n == 2 else n, range(6)))
    assert isinstance(crash := found.pop(2), Crashed)
    assert "exit status 3" in str(crash)
    assert list(found.values()) == [0, 1, 3, 4, 5]


def test_a_death_by_chance_costs_nothing(pool, tmp_path):
    def work(n):
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return n

    assert list(dict(pool.map(work, range(4))).values()) == [0, 1, 2, 3]


def test_an_error_is_raised_as_it_was(pool):
    def work():
        raise InputError("a.pdf is damaged.")

    with pytest.raises(InputError) as caught:
        pool.submit(work).result()
    assert str(caught.value) == "a.pdf is damaged."


def test_an_overrun_harms_no_other_task(pool):
    slow = pool.submit(time.sleep, 60, seconds=0.3)
    others = [pool.submit(abs, -n, seconds=60) for n in range(5)]
    with pytest.raises(TimedOut):
        slow.result()
    assert [each.result() for each in others] == [0, 1, 2, 3, 4]


def test_a_worker_that_died_idle_is_replaced(pool):
    pid = pool.submit(os.getpid).result()
    psutil.Process(pid).kill()
    assert has_ended(pid)
    time.sleep(0.1)
    assert pool.submit(os.getpid).result() != pid


def test_printing_does_not_disturb_the_pipe(pool):
    assert pool.submit(lambda: os.write(1, b"noise")).result() == 5


def test_libraries_get_one_thread(pool):
    assert pool.submit(lambda: __import__("polars").thread_pool_size()).result() == 1


def test_leaving_early_ends_the_workers():
    with Pool(1) as pool:
        _, pid = next(pool.map(lambda _: os.getpid(), count()))
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGKILL])
def test_a_script_with_no_guard_leaves_no_orphan(tmp_path, sign):
    (tmp_path / "script.py").write_text(BUSY_SCRIPT)
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stderr=subprocess.PIPE) as parent:
        pids = [int(parent.stderr.readline()) for _ in range(2)]
        parent.send_signal(sign)
        parent.wait(20)
        assert all(map(has_ended, pids))
        assert parent.stderr.read() == b""


def test_jobs_must_be_positive():
    with pytest.raises(OptionError, match="jobs"):
        Pool(0)
