"""Matrix algebra on one thread, for work that is already spread over the cores."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Keep BLAS on the calling thread, which also fixes the order of its sums.

    The limit belongs to the whole process, so it lasts until the last thread has left the block.
    """
    global _users
    with _lock:
        if _users == 0:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _limit.close()


@cache
def _controller() -> ThreadpoolController:
    import numpy  # noqa: F401  The controller sees only the libraries that are already loaded.

    return ThreadpoolController()
