"""/health/, for a monitor. It answers under any host name, so that each worker can be asked."""

import asyncio
import json
from typing import Any

from channels.db import DatabaseSyncToAsync
from django.db import Error

from sns_site.server.gate import Application, Receive, Send, respond
from sns_site.tables.live.layer import broadcast
from sns_site.tables.models import Table


def with_health(application: Application) -> Application:
    async def routed(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] != "/health/":
            await application(scope, receive, send)
            return
        database, messages = await asyncio.gather(
            DatabaseSyncToAsync(_database_answers, thread_sensitive=False)(),
            broadcast("health", {"type": "health"}),
        )
        working = {"database": database, "messages": messages}
        status = 200 if all(working.values()) else 503
        await respond(send, status, json.dumps(working), "application/json")

    return routed


def _database_answers() -> bool:
    try:
        Table.objects.exists()
    except Error:
        return False
    return True
