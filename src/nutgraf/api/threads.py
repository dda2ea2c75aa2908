"""BLAS on one thread for the length of a call.

With more, sums are taken in another order, so scores would depend on the machine's cores. The matrices are
too small to gain from them anyway.
"""

from contextlib import ContextDecorator
from functools import cached_property
from threading import Lock
from typing import Any

import numpy  # noqa: F401  # loads the BLAS that is looked for below
from threadpoolctl import OpenBLASController, ThreadpoolController


class _OneThread(ContextDecorator):
    """The setting belongs to the process, so the last of several concurrent calls restores it."""

    def __init__(self) -> None:
        self._lock, self._calls = Lock(), 0
        self._before: list[int] = []

    @cached_property
    def _libraries(self) -> list[Any]:
        return list(ThreadpoolController().select(user_api="blas").lib_controllers)

    def __enter__(self) -> None:
        with self._lock:
            if not self._calls:
                self._before = [library.get_num_threads() for library in self._libraries]
                self._set([1] * len(self._before))
            self._calls += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._calls -= 1
            if not self._calls:
                self._set(self._before)

    def _set(self, counts: list[int]) -> None:
        for library, threads in zip(self._libraries, counts, strict=True):
            library.set_num_threads(threads)
        # Otherwise only this Python thread could ever change the setting again.
        OpenBLASController.clear_controlling_thread()


on_one_thread = _OneThread()
