"""Keeping the open connections below the number of files that a process may have open."""

import logging
import sys
from time import monotonic

from twisted.internet.error import ConnectionAborted
from twisted.internet.tcp import Connection
from twisted.python.failure import Failure

# The most that macOS grants, whatever it names as its hard limit.
WANTED_FILES = 10_240
SECONDS_BETWEEN_REPORTS = 60

logger = logging.getLogger(__name__)


def raise_file_limit() -> int:
    """Returns the new limit."""
    if sys.platform == "win32":
        return 512  # What Python's `select` can watch there.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    granted = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
    limit = max(soft, granted)
    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return limit


class Connections:
    """A new connection takes the place of the one that has been idle longest.

    One that is being answered is not idle, and neither is a page's socket.
    """

    def __init__(self, file_limit: int) -> None:
        # The rest is for the database, uploads, and connections that arrive all at once.
        self._capacity = file_limit * 3 // 4
        self._idle: dict[Connection, None] = {}
        self._busy: set[Connection] = set()
        self._next_report = 0.0

    def add(self, connection: Connection) -> None:
        self._idle[connection] = None
        if len(self._idle) + len(self._busy) > self._capacity:
            longest_idle = next(iter(self._idle))
            self.remove(longest_idle)
            # `abortConnection` would free its file only after all who are waiting were let in.
            longest_idle.connectionLost(Failure(ConnectionAborted()))  # type: ignore[no-untyped-call]
            self._report()

    def note_activity(self, connection: Connection, *, busy: bool) -> None:
        if not (connection in self._idle or connection in self._busy):
            return
        self.remove(connection)
        if busy:
            self._busy.add(connection)
        else:
            self._idle[connection] = None

    def remove(self, connection: Connection) -> None:
        self._idle.pop(connection, None)
        self._busy.discard(connection)

    def _report(self) -> None:
        if monotonic() >= self._next_report:
            self._next_report = monotonic() + SECONDS_BETWEEN_REPORTS
            logger.error(
                "All %d connections are taken, %d of them by pages and requests. "
                "Idle ones are dropped to make room.",
                self._capacity,
                len(self._busy),
            )
