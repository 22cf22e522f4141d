import asyncio

import pytest
from asgiref.sync import async_to_sync
from django.http import FileResponse
from django.urls import path

from sns_site.server.handler import PooledHandler

opened = []


def own_source(request):
    opened.append(open(__file__, "rb"))  # noqa: PTH123, SIM115
    return FileResponse(opened[-1])


urlpatterns = [path("", own_source)]


@pytest.mark.urls(__name__)
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_a_file_is_sent_whole_and_then_closed(db):
    sent = []

    async def fetch():
        incoming = asyncio.Queue()
        incoming.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": "/", "headers": [(b"host", b"localhost")]}

        async def send(message):
            sent.append(message.get("body", b""))

        await PooledHandler()(scope, incoming.get, send)

    async_to_sync(fetch)()
    assert b"".join(sent).startswith(b"import asyncio")
    assert opened.pop().closed
