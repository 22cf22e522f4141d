"""Messages between the workers that serve a table. A lone worker has no layer, and sends none."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.layers import BaseChannelLayer, get_channel_layer

# A Redis that hangs must hold up neither a command nor the heartbeat.
TIMEOUT_SECONDS = 2

logger = logging.getLogger(__name__)


async def broadcast(table_id: str, message: dict[str, Any]) -> bool:
    """Returns whether it was sent. If not, other workers find the change at their next beat."""
    return await _attempt(lambda layer: layer.group_send(_group(table_id), message))


async def subscribe(table_id: str, channel: str) -> None:
    await _attempt(lambda layer: layer.group_add(_group(table_id), channel))


async def unsubscribe(table_id: str, channel: str) -> None:
    await _attempt(lambda layer: layer.group_discard(_group(table_id), channel))


def _group(table_id: str) -> str:
    return f"table.{table_id}"


async def _attempt(call: Callable[[BaseChannelLayer], Awaitable[None]]) -> bool:
    if layer := get_channel_layer():
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await call(layer)
        except Exception as error:
            logger.error("Could not reach the channel layer: %r", error)
            return False
    return True
