"""How every benchmark takes time: CPU seconds of one pass on one thread, over inputs not seen before."""

from collections.abc import Callable, Sequence
from time import process_time
from typing import TypeVar

from threadpoolctl import threadpool_limits

from nutgraf.language.lexicon import lexicon

T = TypeVar("T")
R = TypeVar("R")


def one_pass(call: Callable[[T], R], inputs: Sequence[T], warm_up: T) -> tuple[list[R], float]:
    """The results, and their mean milliseconds. `warm_up` is another input, which loads what is lazy."""
    # Otherwise a method would gain from the words that an earlier one has met.
    lexicon.cache_clear()
    call(warm_up)
    with threadpool_limits(1):
        start = process_time()
        results = [call(each) for each in inputs]
        return results, 1000 * (process_time() - start) / len(inputs)
