"""Messages between the workers that serve a table."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

from ..snapshot import Snapshot

# A Redis that hangs must hold up neither a command nor the heartbeat.
PATIENCE_SECONDS = 2

logger = logging.getLogger(__name__)


def layer() -> BaseChannelLayer:
    configured = get_channel_layer()
    assert configured is not None
    return configured


def group_of(table_id: str) -> str:
    return f"table.{table_id}"


async def broadcast(table_id: str, message: dict[str, Any]) -> bool:
    """What is committed stays committed if this fails; the heartbeat then brings it out."""
    return await _attempt(layer().group_send(group_of(table_id), message))


async def subscribe(table_id: str, channel: str) -> None:
    await _attempt(layer().group_add(group_of(table_id), channel))


async def unsubscribe(table_id: str, channel: str) -> None:
    await _attempt(layer().group_discard(group_of(table_id), channel))


async def _attempt(call: Awaitable[None]) -> bool:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await call
    except Exception as error:
        logger.error("Could not reach the channel layer: %r", error)
        return False
    return True


def publish_deletion(table_id: str) -> None:
    async_to_sync(broadcast)(table_id, {"type": "deleted"})


def publish(snapshot: Snapshot) -> None:
    packed = msgspec.msgpack.encode(snapshot)
    message = {"type": "snapshot", "revision": snapshot.revision, "snapshot": packed}
    async_to_sync(broadcast)(snapshot.table, message)
