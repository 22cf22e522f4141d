import asyncio
from contextlib import suppress
from unittest.mock import AsyncMock

from sns_site.tables.journal.snapshot import current
from sns_site.tables.live import rooms
from tests.support.table import Table, hero


def test_an_empty_room_ends_even_a_task_that_misses_its_cancellation(sit, monkeypatch):
    snapshot = current(sit(Table("ticks", hero("Anna"))).pk)

    async def look_up_deafly(_table):
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def come_and_go():
        screen = AsyncMock(browser="anna")
        room = await rooms.Room.enter(screen, snapshot)
        await asyncio.sleep(0)
        await room.leave(screen)
        await asyncio.sleep(0)
        return asyncio.all_tasks() - {asyncio.current_task()}

    monkeypatch.setattr(rooms, "look_up", look_up_deafly)
    assert asyncio.run(come_and_go()) == set()
