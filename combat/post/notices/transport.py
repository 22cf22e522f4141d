"""One POST over https, and what its answer means. `http.client` follows no redirect."""

import ssl
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import cache
from http import HTTPStatus
from http.client import HTTPException, HTTPMessage, HTTPSConnection
from importlib.metadata import version
from time import time
from urllib.parse import urlsplit

from django.utils.http import parse_http_date
from msgspec import Struct

from ..models import Failure

TIMEOUT_SECONDS = 10
LONGEST_WAIT = 24 * 60 * 60


class Delivery(Struct, frozen=True):
    """`wait` is how many seconds the service wants before the next message."""

    failure: Failure | None = None
    status: int | None = None
    wait: float = 0
    # The wait holds for all of this server's webhooks.
    wait_everywhere: bool = False

    @property
    def may_retry(self) -> bool:
        """A message that went out and got no answer may have arrived, and is not sent again."""
        return self.failure in (Failure.UNREACHABLE, Failure.BUSY, Failure.FAULT)


def post(address: str, body: bytes, headers: Mapping[str, str]) -> tuple[Delivery, HTTPMessage]:
    """Nothing of an error is kept, since its text may quote the secret address."""
    parts = urlsplit(address)
    target = f"{parts.path}?{parts.query}" if parts.query else parts.path
    headers = {"User-Agent": f"sns-combat/{version('sns-combat')}", **headers}
    with closing(HTTPSConnection(parts.netloc, timeout=TIMEOUT_SECONDS, context=_tls())) as line:
        try:
            line.connect()
        except OSError:
            return Delivery(Failure.UNREACHABLE), HTTPMessage()
        try:
            line.request("POST", target, body, headers)
            with line.getresponse() as response:
                status, answer = response.status, response.headers
        except (OSError, HTTPException):
            return Delivery(Failure.UNANSWERED), HTTPMessage()
    return Delivery(_failure(status), status, seconds_in(answer.get("Retry-After", ""))), answer


def seconds_in(header: str) -> float:
    """A wait that is given in seconds or as a date. Nonsense is no wait."""
    seconds = 0.0
    with suppress(ValueError):
        seconds = parse_http_date(header) - time() if "," in header else float(header)
    return min(seconds, LONGEST_WAIT) if seconds > 0 else 0


def _failure(status: int) -> Failure | None:
    if 200 <= status < 300:
        return None
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Failure.GONE
    # Microsoft's push service throttles with 406.
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE):
        return Failure.BUSY
    return Failure.FAULT if status >= 500 else Failure.REFUSED


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
