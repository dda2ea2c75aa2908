"""The one place that runs work in other processes.

A worker is a fresh interpreter with a pipe of its own. It is not forked, so it inherits no locks, and it does
not import the caller's script, so that needs no `__main__` guard. Its death touches no other worker.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from queue import SimpleQueue
from threading import Event, Lock, Thread, Timer
from typing import IO, Any, Self, TypeVar

import cloudpickle  # type: ignore[import-untyped]

from nutgraf.errors import NutgrafError, check_count

T = TypeVar("T")
R = TypeVar("R")

_ONE_THREAD = dict.fromkeys(
    "OMP_NUM_THREADS OPENBLAS_NUM_THREADS MKL_NUM_THREADS VECLIB_MAXIMUM_THREADS POLARS_MAX_THREADS".split(),
    "1",
)
# Tasks in hand for each worker, so that one slow item does not leave the others idle.
_AHEAD = 4


class Crashed(NutgrafError):
    """The process that ran a task died."""


class TimedOut(Crashed):
    """A task overran its time limit, and its process was ended."""


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Pool:
    """Up to `jobs` processes, started when needed and replaced when they die. Any thread may use it."""

    def __init__(self, jobs: int | None = None) -> None:
        check_count("jobs", jobs)
        self.jobs = jobs or cores()
        self._threads = ThreadPoolExecutor(self.jobs)
        self._lock = Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def submit(self, function: Callable[..., R], *arguments: Any, seconds: float | None = None) -> Future[R]:
        """The future raises what the function does, or Crashed, or TimedOut after `seconds` of running."""
        return self._threads.submit(self._call, cloudpickle.dumps(function), arguments, seconds)

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R | Crashed]]:
        """Each item with its result, in order, reading only a little ahead. What the function raises is raised here.

        An item that kills its process twice gives a Crashed as its result. The function is unpickled once a
        process, so it may hold a large table.
        """
        code = cloudpickle.dumps(function)
        pending: deque[Future[tuple[T, R | Crashed]]] = deque()
        try:
            for item in items:
                pending.append(self._threads.submit(self._try_twice, code, item))
                while pending and (len(pending) >= _AHEAD * self.jobs or pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()

    def close(self) -> None:
        """End every process now, whatever it is doing."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._idle:
            self._idle.pop().end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _try_twice(self, code: bytes, item: T) -> tuple[T, Any]:
        with suppress(Crashed):
            return item, self._call(code, (item,), None)
        try:
            return item, self._call(code, (item,), None)
        except Crashed as crash:
            return item, crash

    def _call(self, code: bytes, arguments: tuple[Any, ...], seconds: float | None) -> Any:
        with self._lock:
            if self._closed:
                raise Crashed("The work was stopped.")
            while self._idle and self._idle[-1].process.poll() is not None:
                self._idle.pop().end()
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
        try:
            return worker.call(code, arguments, seconds)
        finally:
            with self._lock:
                self._busy.remove(worker)
                self._idle.append(worker)


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from nutgraf.workers import _serve; _serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # Ctrl-C is for the parent, which ends its workers itself.
        )
        assert self.process.stdin and self.process.stdout
        self._tasks, self._answers = self.process.stdin, self.process.stdout
        self._code = b""

    def call(self, code: bytes, arguments: tuple[Any, ...], seconds: float | None) -> Any:
        task = (None if code is self._code else code), cloudpickle.dumps(arguments)
        self._code = code
        late = Event()

        def stop() -> None:
            late.set()
            self.process.kill()

        timer = Timer(seconds or 0, stop)
        if seconds is not None:
            timer.start()
        try:
            _send(task, self._tasks)
            answer = pickle.load(self._answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            answer = None
        if seconds is not None:
            timer.cancel()
            timer.join()
        if late.is_set():
            self.end()
            raise TimedOut(f"The work took over {seconds:g} seconds, which is the limit, and was stopped.")
        if answer is None:
            status = self.end()
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise Crashed(f"The process that worked on it died ({cause}).")
        result, error = pickle.loads(answer)
        if error is not None:
            raise error
        return result

    def end(self) -> int:
        self.process.kill()
        self._answers.close()
        with suppress(OSError):
            self._tasks.close()
        return self.process.wait()


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move aside, so that nothing a task prints or reads can disturb them.
    incoming, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    tasks: SimpleQueue[tuple[bytes | None, bytes]] = SimpleQueue()

    def listen() -> None:
        # The pipe closes when the parent ends, however it ends.
        try:
            while True:
                tasks.put(pickle.load(incoming))
        finally:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    load, code = lru_cache(maxsize=1)(pickle.loads), b""
    while True:
        new_code, arguments = tasks.get()
        code = new_code or code
        try:
            answer = cloudpickle.dumps((load(code)(*pickle.loads(arguments)), None))
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            answer = cloudpickle.dumps((None, error))
        with suppress(BrokenPipeError):
            _send(answer, answers)
        del arguments, answer  # An idle worker keeps nobody's text.
