"""Spreads independent pieces of work over the processor's cores."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice
from typing import TypeVar

from emu.errors import InputError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

QUEUED_PER_JOB = 4
MOST_JOBS = 61  # Windows allows a pool no more


def core_count() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    function: Callable[[Item], Answer], items: Iterable[Item], jobs: int | None = None
) -> Generator[Answer, None, None]:
    """Work like `map`, but on `jobs` processes. By default there is one for each core.

    Items are drawn only a little ahead of the answers, so memory does not grow with their number. One job, or
    one item, runs in this process; otherwise the function, items and answers must be picklable. The workers
    stop at once on an exception, on Ctrl-C, and when the generator is closed or dropped.
    """
    items = iter(items)
    first = list(islice(items, min(jobs or core_count(), MOST_JOBS)))
    if len(first) <= 1:
        yield from map(function, chain(first, items))
    else:
        yield from _map_on_workers(function, chain(first, items), len(first))


def _map_on_workers(
    function: Callable[[Item], Answer], items: Iterable[Item], jobs: int
) -> Generator[Answer, None, None]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import active_children
    from tempfile import TemporaryDirectory

    bystanders = set(active_children())
    pending: deque[Future[Answer]] = deque()
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        ProcessPoolExecutor(jobs, initializer=_prepare_worker, initargs=(scratch,)) as pool,
    ):
        try:
            for item in items:
                pending.append(pool.submit(function, item))
                if len(pending) >= jobs * QUEUED_PER_JOB:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise InputError("a worker process died; run with --jobs 1 to see why") from None
        except BaseException:
            # Left alone, the pool would finish all that is queued before it let go.
            for worker in set(active_children()) - bystanders:
                worker.terminate()
            raise


def _prepare_worker(scratch: str) -> None:
    """Leave Ctrl-C to the parent, and do not outlive a parent that is killed.

    A worker that is stopped cannot delete its temporary files, so they all go in the folder `scratch`.
    """
    import shutil
    import signal
    import tempfile
    from multiprocessing import parent_process
    from threading import Thread

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            shutil.rmtree(scratch, ignore_errors=True)
            os._exit(1)

    tempfile.tempdir = scratch
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # the pool would catch the exit that a fork inherits
    Thread(target=exit_with_parent, daemon=True).start()
