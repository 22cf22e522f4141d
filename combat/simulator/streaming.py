"""A response that goes on for as long as its work does, and ends the work when the reader goes."""

import asyncio
from collections.abc import AsyncIterator, Generator
from concurrent.futures import ThreadPoolExecutor

from django.http import StreamingHttpResponse

# Django's gzip and nginx's buffer would each hold the events back.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}


def event_stream(frames: Generator[str, None, None]) -> StreamingHttpResponse:
    """Send each frame as a server-sent event. The generator may block: it gets a thread."""
    content_type = "text/event-stream; charset=utf-8"
    return StreamingHttpResponse(_events(frames), content_type=content_type, headers=_UNBUFFERED)


async def _events(frames: Generator[str, None, None]) -> AsyncIterator[str]:
    thread = ThreadPoolExecutor(max_workers=1)
    try:
        while frame := await asyncio.wrap_future(thread.submit(next, frames, "")):
            lines = filter(None, map(str.strip, frame.splitlines()))
            yield "".join(f"data: {line}\n" for line in lines) + "\n"
    finally:
        thread.submit(frames.close)
        thread.shutdown(wait=False)
