"""The thread on which a worker runs the clerk and sends notices, apart from every tap."""

import logging
from collections.abc import Callable
from threading import BoundedSemaphore, Event, Thread
from time import sleep
from typing import TypeVar

from django.db import close_old_connections, connection
from django.db.models import Min
from django.utils import timezone

from sns_site.tables.journal.snapshot import Snapshot
from sns_site.tables.models import Table

from . import clerk
from .notices import queue

T = TypeVar("T")

# So that what a killed worker has left is found by another.
LONGEST_PAUSE = 30.0
SHORTEST_PAUSE = 1.0
# Lets a step's pushes go first.
AFTER_A_COMMIT = 0.05
SENDERS = 4

logger = logging.getLogger(__name__)
_wanted = Event()
_senders = BoundedSemaphore(SENDERS)


def hear_of_commit(snapshot: Snapshot, **_signal: object) -> None:
    if snapshot.annex:
        wake()


def wake() -> None:
    _wanted.set()


def start() -> None:
    Thread(target=_work, name="clerk", daemon=True).start()


def _work() -> None:
    while True:
        _wanted.clear()
        try:
            pause = _round()
        except Exception as error:
            logger.error("Could not look for deadlines and notices: %s", error)
            pause = LONGEST_PAUSE
        finally:
            close_old_connections()
        if _wanted.wait(pause):
            sleep(AFTER_A_COMMIT)


def _round() -> float:
    """Do what is due. Returns the seconds until more is."""
    succeeded = [_attempt(clerk.attend, table) for table in clerk.needing_attention(timezone.now())]
    for destination in queue.destinations_due(timezone.now()):
        if _senders.acquire(blocking=False):
            # No daemon, so that a server that is stopped finishes what it is sending.
            Thread(target=_send, args=[destination], name="sender", daemon=False).start()
    now = timezone.now()
    # A table that cannot be attended to must not be tried every second.
    tables = clerk.followed() if all(succeeded) else clerk.followed().filter(deadline__gt=now)
    times = tables.aggregate(first=Min("deadline"))["first"], queue.next_due()
    waits = [max(SHORTEST_PAUSE, (time - now).total_seconds()) for time in times if time]
    return min([LONGEST_PAUSE, *waits])


def _send(destination: int) -> None:

    try:
        if not _attempt(queue.deliver, destination):
            _attempt(queue.put_off, destination)
    finally:
        connection.close()
        _senders.release()
        wake()


def _attempt(job: Callable[[T], None], subject: T) -> bool:
    """One table's trouble holds up no other."""
    try:
        job(subject)
    except Table.DoesNotExist:
        pass
    except Exception:
        logger.exception("Could not follow a table that plays by post or sends notices")
        return False
    return True
