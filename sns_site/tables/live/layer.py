"""Messages between the workers that serve a table."""

import logging
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

from ..snapshot import Snapshot

logger = logging.getLogger(__name__)


def layer() -> BaseChannelLayer:
    configured = get_channel_layer()
    assert configured is not None
    return configured


def group_of(table_id: str) -> str:
    return f"table.{table_id}"


async def broadcast(table_id: str, message: dict[str, Any]) -> None:
    """What is committed stays committed if this fails; the heartbeat then brings it out."""
    try:
        await layer().group_send(group_of(table_id), message)
    except Exception as error:
        logger.error("Could not reach the channel layer: %s", error)


def publish(snapshot: Snapshot) -> None:
    message = {"type": "snapshot", "snapshot": msgspec.msgpack.encode(snapshot)}
    async_to_sync(broadcast)(snapshot.table, message)
