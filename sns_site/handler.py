"""Django under ASGI, with each request's middleware and view run in one go on a pool of threads.

Django's own handler changes threads twice for every middleware, and connects to the database
anew for every request. Together that cost a quarter of an action's time.
"""

from concurrent.futures import ThreadPoolExecutor

from channels.db import DatabaseSyncToAsync
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

THREADS = 16


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._respond = DatabaseSyncToAsync(
            self.get_response, thread_sensitive=False, executor=threads
        )

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await self._respond(request)
        return response
