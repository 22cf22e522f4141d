"""Telling browsers apart without accounts: a random cookie, of which only a hash is stored."""

import hashlib
import secrets

from django.http import HttpRequest
from django.http.response import HttpResponseBase

COOKIE = "sns_browser"
ONE_YEAR = 365 * 24 * 60 * 60


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def browser_of(request: HttpRequest) -> str:
    if not request.COOKIES.get(COOKIE):
        request.COOKIES[COOKIE] = secrets.token_urlsafe(24)
    return digest(request.COOKIES[COOKIE])


def remember(request: HttpRequest, response: HttpResponseBase) -> None:
    """Seats last a year from the latest visit."""
    browser_of(request)
    response.set_cookie(
        COOKIE,
        request.COOKIES[COOKIE],
        max_age=ONE_YEAR,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
