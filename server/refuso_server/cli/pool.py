"""Spreads batches of files, or the passages of one, over the cores, and hands back the outcomes in order."""

import gc
import os
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from refuso.batches import batches
from refuso.model.speller import Passage, Reading
from refuso_server.cli.work import Job, Outcome, Plan, check_batch, read_passages, warm_up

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
    workers = min(processes or _cores(), _MOST_WORKERS, total // _BYTES_A_WORKER)
    if workers > 1 and len(jobs) == 1:
        yield from _shared_out(plan, jobs[0], workers)
        return
    workers = min(workers, len(jobs))
    # Several batches a worker, so that they all finish at about the same time.
    limit = min(_LARGEST_BATCH, total // (4 * workers)) if workers > 1 else _LARGEST_BATCH
    same_settings = (run for _, run in groupby(jobs, attrgetter("settings")))
    pending = deque(batch for run in same_settings for batch in batches(run, limit, _cost))
    if workers > 1:
        yield from _in_workers(plan, pending, workers)
    while pending:
        yield from check_batch(plan, pending.popleft())


def _shared_out(plan: Plan, job: Job, workers: int) -> list[Outcome]:
    """One large file, whose passages the workers read. If that goes wrong, this process reads them."""
    asked = False

    def spread(groups: Iterable[list[Passage]]) -> Iterable[list[Reading]]:
        nonlocal asked
        asked = True
        return executor.map(partial(_read_in_worker, job.settings), groups)

    warm_up(plan, job)
    gc.freeze()
    with suppress(OSError, NotImplementedError), _executor(plan, workers) as executor:
        [outcome] = check_batch(plan, [job], spread)
        # A file that was refused before any worker saw it would only be refused again.
        if not (outcome.trouble and asked):
            return [outcome]
    return check_batch(plan, [job])


def _in_workers(plan: Plan, pending: deque[list[Job]], workers: int) -> Iterator[Outcome]:
    """Takes each batch off `pending` as it is done. Leaves them all if this system cannot start workers."""
    from concurrent.futures import BrokenExecutor

    warm_up(plan, pending[0][0])
    gc.freeze()
    while pending:
        try:
            with _executor(plan, workers) as executor:
                futures = deque(executor.submit(_check_in_worker, batch) for batch in pending)
                while futures:
                    outcomes = futures.popleft().result()
                    pending.popleft()
                    yield from outcomes
        except (OSError, NotImplementedError):
            return
        except BrokenExecutor:
            # A worker was killed, perhaps for its memory. Only a file that kills one on its own is given up.
            suspects = pending.popleft()
            if len(suspects) > 1:
                pending.extendleft([job] for job in reversed(suspects))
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


def _read_in_worker(settings: int, passages: list[Passage]) -> list[Reading]:
    return read_passages(_plan, settings, passages)


def _cost(job: Job) -> int:
    return job.size + _COST_OF_A_FILE


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
