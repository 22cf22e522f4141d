"""Sharing a simulation's fights among the processor's cores."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import active_children, parent_process
from threading import Thread

from combat.simulator.child import give_way
from sns_site.cli import CommandFailed
from sns_site.rules.simulation.tally import Map

# Windows can wait for no more processes than about this.
MAX_JOBS = 60
# Fewer are played sooner than a process is started.
LEAST_FIGHTS_A_JOB = 100
FIGHTS_AT_A_TIME = 20

MOST_BATCHES = 2000


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def shared_out(runs: int, jobs: int | None) -> Iterator[Map]:
    """A `map` over so many processes, or one for each core. They end with the block."""
    jobs = min(jobs or usable_cores(), MAX_JOBS, runs // LEAST_FIGHTS_A_JOB)
    if jobs < 2:
        yield map
    else:
        pool = ProcessPoolExecutor(jobs, initializer=_begin_job)
        try:
            yield partial(pool.map, chunksize=max(FIGHTS_AT_A_TIME, runs // MOST_BATCHES))
        except BrokenExecutor:
            raise CommandFailed(
                "one of the simulation's processes was ended from outside"
            ) from None
        finally:
            # Shutting down alone would wait for the fights that have begun.
            for process in active_children():
                process.terminate()
            pool.shutdown(cancel_futures=True)


def _begin_job() -> None:
    # Ctrl+C reaches every process, and the parent ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_way()
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
