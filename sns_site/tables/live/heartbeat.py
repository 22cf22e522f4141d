"""One look at the database for all of a worker's rooms, every few seconds."""

import asyncio
import time
from collections.abc import Collection

from channels.db import database_sync_to_async

from ..journal.rows import Stamp
from ..models import Table

HEARTBEAT_SECONDS = 4


class Heartbeat:
    def __init__(self, tables: Collection[str]) -> None:
        self._tables = tables
        self._next: asyncio.Task[dict[str, Stamp]] | None = None

    async def wait(self) -> dict[str, Stamp]:
        """The tables' stamps at the next beat."""
        if self._next is None or self._next.done():
            self._next = asyncio.create_task(self._beat())
        return await asyncio.shield(self._next)

    async def _beat(self) -> dict[str, Stamp]:
        # On a fixed grid, so that what the rooms do between beats does not stretch them.
        await asyncio.sleep(HEARTBEAT_SECONDS - time.monotonic() % HEARTBEAT_SECONDS)
        return await _stamps(list(self._tables))


@database_sync_to_async
def _stamps(tables: list[str]) -> dict[str, Stamp]:
    rows = Table.objects.filter(pk__in=tables).order_by().values_list("pk", "revision", "played")
    return {table: Stamp(revision, played) for table, revision, played in rows}
