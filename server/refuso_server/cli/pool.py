"""Spreads batches of files over the cores, and hands back the outcomes in order."""

import gc
import os
import sys
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from refuso_server.cli.work import Job, Outcome, Plan, check_batch, warm_up

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LARGEST_BATCH = 200_000
_BYTES_A_WORKER = 100_000
"""With less than this to do, a worker does not earn the time that it takes to start."""
_COST_OF_A_FILE = 500
_MOST_WORKERS = 32

_plan: Plan


def check_all(plan: Plan, jobs: Sequence[Job], processes: int | None) -> Generator[Outcome, None, None]:
    total = sum(map(_cost, jobs))
    workers = min(processes or _cores(), _MOST_WORKERS, len(jobs), total // _BYTES_A_WORKER)
    # Several batches a worker, so that they all finish at about the same time.
    batches = deque(
        _batches(jobs, min(_LARGEST_BATCH, total // (4 * workers)) if workers > 1 else _LARGEST_BATCH)
    )
    if workers > 1:
        yield from _in_workers(plan, batches, workers)
    while batches:
        yield from check_batch(plan, batches.popleft())


def _in_workers(plan: Plan, batches: deque[list[Job]], workers: int) -> Iterator[Outcome]:
    """Takes each batch off `batches` as it is done. Leaves them all if this system cannot start workers."""
    from concurrent.futures import BrokenExecutor

    warm_up(plan, batches[0][0])
    gc.freeze()
    while batches:
        try:
            with _executor(plan, workers) as executor:
                futures = deque(executor.submit(_check_in_worker, batch) for batch in batches)
                while futures:
                    outcomes = futures.popleft().result()
                    batches.popleft()
                    yield from outcomes
        except (OSError, NotImplementedError):
            return
        except BrokenExecutor:
            # A worker was killed, perhaps for its memory. Only a file that kills one on its own is given up.
            suspects = batches.popleft()
            if len(suspects) > 1:
                batches.extendleft([job] for job in reversed(suspects))
                continue
            try:
                with _executor(plan, 1) as executor:
                    yield from executor.submit(_check_in_worker, suspects).result()
            except BrokenExecutor:
                yield Outcome(trouble="the process that was checking it died")


@contextmanager
def _executor(plan: Plan, workers: int) -> Iterator["Executor"]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    method = multiprocessing.get_start_method(allow_none=True) or (
        "fork" if sys.platform == "linux" else "spawn"
    )
    sys.stdout.flush()  # A forked worker would write out its copy of the buffer.
    executor = ProcessPoolExecutor(workers, multiprocessing.get_context(method), _start_worker, (plan,))
    try:
        yield executor
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.kill()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def _start_worker(plan: Plan) -> None:
    import multiprocessing
    import signal
    import threading

    global _plan
    _plan = plan
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def die_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=die_with_parent, daemon=True).start()


def _check_in_worker(batch: list[Job]) -> list[Outcome]:
    return check_batch(_plan, batch)


def _batches(jobs: Sequence[Job], limit: int) -> Iterator[list[Job]]:
    batch: list[Job] = []
    size = 0
    for job in jobs:
        if batch and (size + _cost(job) > limit or job.settings != batch[0].settings):
            yield batch
            batch, size = [], 0
        batch.append(job)
        size += _cost(job)
    if batch:
        yield batch


def _cost(job: Job) -> int:
    return job.size + _COST_OF_A_FILE


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
