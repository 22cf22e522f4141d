"""Who may create a table."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from sns_site.tables.throttle import NEW_TABLES, WRONG_PASSPHRASES


class NotAdmitted(Exception):
    """Carries the reason, in the visitor's language."""

    def __init__(self, reason: str, status: int) -> None:
        super().__init__(reason)
        self.status = status


def admit(request: HttpRequest) -> None:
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
