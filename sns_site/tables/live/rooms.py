"""One subscription and one heartbeat for all the sockets that this worker has of a table."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from itertools import count
from random import uniform
from typing import Any, ClassVar, Protocol
from uuid import uuid4

import msgspec
from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.layers import BaseChannelLayer, get_channel_layer

from ..caches import forget_table
from ..journal.snapshot import Snapshot, current, keep
from ..models import Table
from .heartbeat import HEARTBEAT_SECONDS, Heartbeat
from .layer import broadcast, subscribe, unsubscribe
from .renderer import Renderer

# Workers repeat who is connected, so that a killed worker's players are forgotten in time.
BEATS_BETWEEN_PRESENCES = 5
PRESENCE_SECONDS = 2.5 * BEATS_BETWEEN_PRESENCES * HEARTBEAT_SECONDS
RECANCEL_SECONDS = 0.25

logger = logging.getLogger(__name__)
_decoder = msgspec.msgpack.Decoder(Snapshot)


class Screen(Protocol):
    browser: str

    async def show(self, renderer: Renderer | None) -> None:
        """Catch up with the table, or learn that it is gone."""

    async def beat(self) -> None: ...


class Room:
    """The sockets that this worker has of one table, and the snapshot that they show."""

    _open: ClassVar[dict[str, "Room"]] = {}
    _heartbeat: ClassVar[Heartbeat] = Heartbeat(_open)

    def __init__(self, snapshot: Snapshot) -> None:
        self.screens: list[Screen] = []
        self._table = snapshot.table
        self._snapshot: Snapshot | None = snapshot
        # Named here, because the layer gives out no name while Redis is down.
        self._channel = f"room.{uuid4().hex}"
        self._other_workers: dict[str, tuple[float, list[str]]] = {}
        self._subscribed = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        # Listening comes first: the layer adds no channel to a group before it has been read.
        if layer := get_channel_layer():
            self._start(self._listen(layer))
        self._start(self._follow_heartbeat())

    @classmethod
    def deliver(cls, table_id: str, snapshot: Snapshot | None) -> None:
        """Give a snapshot to this worker's room, if it has one. Any thread may call this."""
        if room := cls._open.get(table_id):
            asyncio.run_coroutine_threadsafe(room._update(snapshot), room._loop)

    @classmethod
    async def enter(cls, screen: Screen, snapshot: Snapshot) -> "Room":
        if snapshot.table not in cls._open:
            cls._open[snapshot.table] = cls(snapshot)
        room = cls._open[snapshot.table]
        room.screens.append(screen)
        await room._update(snapshot)
        await room._broadcast_presence()
        return room

    async def leave(self, screen: Screen) -> None:
        self.screens.remove(screen)
        if not self.screens:
            del self._open[self._table]
            await self._stop()
            await unsubscribe(self._table, self._channel)
        await self._update(self._snapshot)
        await self._broadcast_presence()

    def _start(self, job: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(job))
        task.add_done_callback(self._tasks.discard)

    async def _stop(self) -> None:
        # The layer would keep a subscription for good that is cancelled half way.
        await self._subscribed.wait()
        # On Python 3.11, a task that is just writing to Redis can miss being cancelled.
        while running := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(running, timeout=RECANCEL_SECONDS)

    @property
    def _revision(self) -> int:
        return self._snapshot.stamp.revision if self._snapshot else -1

    async def _update(self, snapshot: Snapshot | None) -> None:
        """Show every screen this snapshot, or the room's own if that is newer."""
        if snapshot is None or snapshot.stamp.revision >= self._revision:
            self._snapshot = snapshot
        now = time.monotonic()
        self._other_workers = {
            key: seen for key, seen in self._other_workers.items() if seen[0] > now
        }
        browsers = frozenset(screen.browser for screen in self.screens).union(
            *(seen[1] for seen in self._other_workers.values())
        )
        renderer = Renderer(self._snapshot, browsers) if self._snapshot else None
        for screen in list(self.screens):
            await screen.show(renderer)

    async def _listen(self, layer: BaseChannelLayer) -> None:
        while True:
            try:
                await self._handle(await layer.receive(self._channel))
            except Exception as error:
                logger.error("Could not read from the channel layer: %s", error)
                await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _handle(self, message: dict[str, Any]) -> None:
        if message["type"] == "snapshot":
            if message["revision"] > self._revision:
                await self._update(keep(_decoder.decode(message["snapshot"])))
        elif message["type"] == "deleted":
            forget_table(self._table)
            await self._update(None)
        elif message["room"] != self._channel:
            is_new = message["room"] not in self._other_workers
            until = time.monotonic() + PRESENCE_SECONDS
            self._other_workers[message["room"]] = until, message["browsers"]
            await self._update(self._snapshot)
            if is_new:
                # Not awaited: the layer lets go of a channel only if its reading is cancelled.
                self._start(self._broadcast_presence())

    async def _broadcast_presence(self) -> None:
        browsers = [screen.browser for screen in self.screens]
        message = {"type": "presence", "room": self._channel, "browsers": browsers}
        await broadcast(self._table, message)

    async def _catch_up(self) -> None:
        """Read the table again. Even an older revision counts, since a backup may be restored."""
        known = self._snapshot
        found = await look_up(self._table)
        if self._snapshot is known:
            self._snapshot = found
        await self._update(found)

    async def _follow_heartbeat(self) -> None:
        """At each beat, renew the subscription and fetch any change that was not delivered."""
        await subscribe(self._table, self._channel)
        self._subscribed.set()
        # Rooms take their turns between two beats, so that no push waits for all of them.
        turn = uniform(0, HEARTBEAT_SECONDS / 4)
        for beat in count():
            try:
                # The first look finds what was committed while we were subscribing.
                stamp = (await self._heartbeat.wait()).get(self._table) if beat else None
                if not (self._snapshot and self._snapshot.stamp == stamp):
                    await self._catch_up()
            except Exception as error:
                logger.error("Could not read a table: %s", error)
                continue
            await asyncio.sleep(turn)
            for screen in list(self.screens):
                await screen.beat()
            await subscribe(self._table, self._channel)
            if beat % BEATS_BETWEEN_PRESENCES == 0:
                await self._update(self._snapshot)
                await self._broadcast_presence()


def publish(table_id: str, snapshot: Snapshot | None) -> None:
    """Show every screen of a table what was committed. None says that the table is gone."""
    if snapshot is None:
        forget_table(table_id)
    Room.deliver(table_id, snapshot)
    if not get_channel_layer():
        return
    message: dict[str, object] = {"type": "deleted"}
    if snapshot:
        packed = msgspec.msgpack.encode(snapshot)
        message = {"type": "snapshot", "revision": snapshot.stamp.revision, "snapshot": packed}
    async_to_sync(broadcast)(table_id, message)


@database_sync_to_async
def look_up(table_id: str) -> Snapshot | None:
    try:
        return current(table_id)
    except Table.DoesNotExist:
        return None
