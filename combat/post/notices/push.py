"""Sending to a browser's push service (RFC 8030)."""

from functools import lru_cache
from time import time
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.utils.http import urlsafe_base64_encode

from ..models import Destination, Failure, PushKey
from .addresses import is_push_service
from .encryption import encrypt, new_private_key, public_key_of, signed_token
from .messages import Message
from .transport import Delivery, post

HOUR = 60 * 60
# How long a service keeps a notice for a phone that is off.
KEPT_BY_POST = 24 * HOUR
KEPT_AT_THE_TABLE = 5 * 60
# Apple asks for a new token at most once an hour, and none may last longer than a day.
TOKEN_SECONDS = 6 * HOUR


def server_key() -> str:
    return PushKey.objects.get_or_create(pk=1, defaults={"private": new_private_key()})[0].private


def public_server_key() -> str:
    return public_key_of(server_key())


def send(destination: Destination, message: Message, key: str) -> Delivery:
    if not is_push_service(destination.address):
        return Delivery(Failure.GONE)
    content = {
        "title": message.title,
        "body": "\n".join(line.text for line in message.lines),
        "link": message.link,
        "tag": message.table,
    }
    service = f"https://{urlsplit(destination.address).netloc}"
    period = int(time()) // TOKEN_SECONDS
    headers = {
        "Authorization": _authorization(key, service, settings.PUBLIC_URL, period),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_BY_POST if message.by_post else KEPT_AT_THE_TABLE),
        # A newer notice replaces one that still waits. Each subscription serves one table.
        "Topic": urlsafe_base64_encode(b"sns-combat-1"),
        "Urgency": "high",
    }
    body = encrypt(msgspec.json.encode(content), destination.public_key, destination.auth)
    return post(destination.address, body, headers)[0]


@lru_cache(maxsize=64)
def _authorization(key: str, service: str, contact: str, period: int) -> str:
    claims = {"aud": service, "sub": contact, "exp": (period + 2) * TOKEN_SECONDS}
    return f"vapid t={signed_token(key, claims)}, k={public_key_of(key)}"
