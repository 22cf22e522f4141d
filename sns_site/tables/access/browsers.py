"""Telling browsers apart without accounts: a random cookie, of which only a hash is stored."""

import hashlib
import secrets

from django.http import HttpRequest
from django.http.response import HttpResponseBase

COOKIE = "sns_browser"
ONE_YEAR = 365 * 24 * 60 * 60
# In this order, since Android also calls itself Linux.
_KINDS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def browser_of(request: HttpRequest) -> str:
    if not request.COOKIES.get(COOKIE):
        request.COOKIES[COOKIE] = secrets.token_urlsafe(24)
    return digest(request.COOKIES[COOKIE])


def kind_of(request: HttpRequest) -> str:
    """What helps the GM to recognise a device, such as "iPhone". Nothing else is kept of it."""
    agent = request.headers.get("User-Agent", "")
    return next((kind for mark, kind in _KINDS.items() if mark in agent), "")


def remember(request: HttpRequest, response: HttpResponseBase) -> None:
    """Seats last a year from the latest visit."""
    browser_of(request)
    set_private_cookie(request, response, COOKIE, request.COOKIES[COOKIE], ONE_YEAR)


def set_private_cookie(
    request: HttpRequest,
    response: HttpResponseBase,
    name: str,
    value: str,
    seconds: int,
    path: str = "/",
) -> None:
    response.set_cookie(
        name, value, seconds, path=path, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
