"""Django under ASGI, with all of a request's blocking work done in one go on a pool of threads.

Django's own handler starts a thread and a database connection for every request, and changes
threads for each signal and middleware. That would add a sixth to a tap's cost.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import SyncToAsync
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpResponseBase

THREADS = 16


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        # In place of the inherited start, which would adapt each middleware to be awaited.
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._respond = SyncToAsync(self._response_to, thread_sensitive=False, executor=threads)
        self._close = SyncToAsync(HttpResponseBase.close, thread_sensitive=False, executor=threads)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await self._respond(scope, body)
            if not response.streaming:
                await self.send_response(response, send)
                return
            sending = asyncio.create_task(self.send_response(response, send))
            leaving = asyncio.create_task(receive())
            leaving.add_done_callback(lambda _task: sending.cancel())
            try:
                await sending
            finally:
                leaving.cancel()
                await self._close(response)

    def _response_to(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, response = self.create_request(scope, body)
        if request:
            response = self.get_response(request)
        assert response is not None
        # Either gives this thread's database connection back. A stream is closed once it is sent.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response
