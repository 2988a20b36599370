"""Working through batches of files on all cores. Only the command line starts processes."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar, cast

from planls.engine.batch import Checker, Report, Targets, batches

R = TypeVar("R")

# A worker takes about as long to start as this many plans take to check.
_FILES_PER_WORKER = 64
_MOST_WORKERS = 32

_job: Callable[[Targets], object]


def check_on_all_cores(
    targets: Targets, checker: Checker, advance: Callable[[int], None]
) -> Report:
    """The same report as `check_targets` gives. `advance` gets the number of files done."""
    report = Report()
    for part in on_all_cores(checker.check, list(batches(targets)), advance):
        report.add(part)
    return report


def on_all_cores(
    job: Callable[[Targets], R], work: Sequence[Targets], advance: Callable[[int], None]
) -> list[R]:
    """The job's result for each batch, in order. Both the job and its results are pickled."""
    count = min(cores(), len(work), sum(map(len, work)) // _FILES_PER_WORKER, _MOST_WORKERS)
    finished, done = list[R](), 0
    with _results(job, work, count) as results:
        for batch, result in zip(work, results, strict=True):
            finished.append(result)
            advance(done := done + len(batch))
    return finished


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _results(
    job: Callable[[Targets], R], work: Sequence[Targets], count: int
) -> Iterator[Iterator[R]]:
    pool = None
    if count > 1:
        from concurrent.futures import ProcessPoolExecutor

        with suppress(OSError, NotImplementedError):  # Some sandboxes have no semaphores.
            pool = ProcessPoolExecutor(count, initializer=_start, initargs=(job,))
    if pool is None:
        yield map(job, work)
        return
    try:
        # Workers inherit this, so on Ctrl-C we stop them and they print no tracebacks.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            results = pool.map(_run_job, work)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield cast("Iterator[R]", results)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(job: Callable[[Targets], object]) -> None:
    from threading import Thread

    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it is not inherited.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run_job(batch: Targets) -> object:
    return _job(batch)
