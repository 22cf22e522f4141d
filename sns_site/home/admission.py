"""Who may create a table, and who may open all of them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from sns_site.tables.access.browsers import browser_of, set_private_cookie
from sns_site.tables.access.rate_limits import NEW_TABLES, WRONG_PASSPHRASES
from sns_site.tables.access.seating import tables_of
from sns_site.tables.addresses import parse_ip

KEY_COOKIE = "sns_key"
KEY_COOKIE_SECONDS = 24 * 60 * 60
_PROXY_HEADERS = ("forwarded", "via", "x-real-ip", "x-forwarded-")


class NotAdmitted(Exception):
    """Its message is the reason, in the user's language."""

    def __init__(self, reason: str, status: int) -> None:
        super().__init__(reason)
        self.status = status


def server_key() -> str:
    """Part of the address that `sns serve` prints. It lasts as long as the data folder."""
    return _key("create tables")


def local_key() -> str:
    """Works only on this machine, so it may stand in a log or a browser's synced history."""
    return _key("this machine")


def _key(purpose: str) -> str:
    return salted_hmac(purpose, "", algorithm="sha256").hexdigest()[:16]


def _is_valid(request: HttpRequest, key: str) -> bool:
    return constant_time_compare(key, server_key()) or (
        constant_time_compare(key, local_key()) and _is_from_this_machine(request)
    )


def remember_key(request: HttpRequest, response: HttpResponse, key: str) -> None:
    if _is_valid(request, key):
        set_private_cookie(request, response, KEY_COOKIE, key, KEY_COOKIE_SECONDS)


def runs_the_server(request: HttpRequest) -> bool:
    """Whether a browser came by the address that `sns serve` prints, and may open every table."""
    return not settings.PUBLIC_URL and _is_valid(request, request.COOKIES.get(KEY_COOKIE, ""))


def may_try(request: HttpRequest) -> bool:
    """Whether to offer the forms that create a table. A passphrase is checked later."""
    return (
        bool(settings.PUBLIC_URL or settings.PASSPHRASE)
        or _is_from_this_machine(request)
        or runs_the_server(request)
        or tables_of(browser_of(request), as_gm=True).exists()
    )


def admit(request: HttpRequest) -> None:
    if not may_try(request):
        raise NotAdmitted(_("This browser cannot create tables."), 403)
    if settings.PASSPHRASE:
        _check_passphrase(request)
    if not NEW_TABLES.allows(request):
        reason = _("One address can create {limit} tables an hour. Try again later.")
        raise NotAdmitted(reason.format(limit=NEW_TABLES.limit), 429)


def _check_passphrase(request: HttpRequest) -> None:
    # Counted before it is compared, so that guesses sent all at once get no more tries.
    if not WRONG_PASSPHRASES.allows(request):
        raise NotAdmitted(_("Too many wrong passphrases. Try again in ten minutes."), 429)
    if not constant_time_compare(request.POST.get("passphrase", "").strip(), settings.PASSPHRASE):
        raise NotAdmitted(_("That is not the passphrase. Ask whoever runs this server."), 403)
    WRONG_PASSPHRASES.forget(request)


def _is_from_this_machine(request: HttpRequest) -> bool:
    """Whether the browser runs on this machine. A proxy that runs here does not count."""
    if any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers):
        return False
    own, peer = parse_ip(request.META["SERVER_NAME"]), parse_ip(request.META.get("REMOTE_ADDR", ""))
    if peer is None or not (peer.is_loopback or peer == own):
        return False
    # A forwarded port adds no header, but the browser names another address than it has reached.
    named = parse_ip(split_domain_port(request.get_host())[0])
    return named is None or named == own or named.is_loopback or named.is_unspecified
