"""Checking many files on all cores. Only the command line starts processes."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from planls.engine.batch import Checker, Report, Targets, batches

# A worker takes about as long to start as this many plans take to check.
_FILES_PER_WORKER = 64
_MOST_WORKERS = 32

_checker: Checker


def check_on_all_cores(
    targets: Targets, checker: Checker, advance: Callable[[int], None]
) -> Report:
    """The same report as `check_targets` gives. `advance` gets the number of files done."""
    work, report, done = list(batches(targets)), Report(), 0
    count = min(cores(), len(work), len(targets) // _FILES_PER_WORKER, _MOST_WORKERS)
    with _reports(work, checker, count) as reports:
        for batch, part in zip(work, reports, strict=True):
            report.add(part)
            advance(done := done + len(batch))
    return report


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _reports(work: list[Targets], checker: Checker, count: int) -> Iterator[Iterator[Report]]:
    pool = None
    if count > 1:
        from concurrent.futures import ProcessPoolExecutor

        with suppress(OSError, NotImplementedError):  # Some sandboxes have no semaphores.
            pool = ProcessPoolExecutor(count, initializer=_start, initargs=(checker,))
    if pool is None:
        yield map(checker.check, work)
        return
    try:
        # Workers inherit this, so on Ctrl-C we stop them and they print no tracebacks.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            reports = pool.map(_check, work)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield reports
    finally:
        pool.shutdown(cancel_futures=True)


def _start(checker: Checker) -> None:
    from threading import Thread

    global _checker
    _checker = checker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it is not inherited.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _check(batch: Targets) -> Report:
    return _checker.check(batch)
