"""Turning notices on and off, and trying them. No address or key is ever sent back."""

from datetime import datetime

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST
from msgspec import Struct

from sns_site.tables.access.callers import Caller, gm_only, seated
from sns_site.tables.access.rate_limits import count_command
from sns_site.tables.forms import BaseForm
from sns_site.tables.journal.writing import changing
from sns_site.tables.models import Device
from sns_site.tables.views.responses import dialog, done, notice

from .. import background
from ..clerk import follow_if_needed
from ..models import Destination, Failure
from ..readers import ensure_readers, readers_of
from .forms import MentionForm, SubscriptionForm, WebhookForm
from .queue import BETWEEN_MESSAGES, TRIAL, enqueue_trial


class Standing(Struct, frozen=True, kw_only=True):
    """What may be shown of a destination."""

    is_on: bool = False
    is_testing: bool = False
    held_until: datetime | None = None
    delivered: datetime | None = None
    failed: datetime | None = None
    failure: str = ""


@require_GET
@seated
def overview(caller: Caller) -> HttpResponse:
    _check_plays(caller)
    return _overview(caller)


def _overview(caller: Caller) -> HttpResponse:
    from .push import public_server_key  # Its cryptography would slow every start.

    webhook, reader = _standing(_webhook(caller)), readers_of(caller).first()
    context = {
        "key": public_server_key() if settings.PUBLIC_URL else "",
        "push": _standing(_subscription(caller)),
        "webhook": webhook if caller.viewer.gm else Standing(is_on=webhook.is_on),
        "gm": caller.viewer.gm,
        "user": reader.discord_user if reader else "",
    }
    return dialog(caller, "combat/post/notices.html", context)


@require_POST
@seated
def push(caller: Caller) -> HttpResponse:
    _check_plays(caller)
    if not settings.PUBLIC_URL:
        return notice(_("Web Push needs a hosted server with https."))
    device = Device.objects.get(table=caller.table, browser=caller.browser)
    return _change(caller, _subscription(caller), SubscriptionForm(caller.request.POST), device)


@require_POST
@gm_only
def webhook(caller: Caller) -> HttpResponse:
    return _change(caller, _webhook(caller), WebhookForm(caller.request.POST), None)


@require_POST
@seated
def mention(caller: Caller) -> HttpResponse:
    _check_plays(caller)
    form = MentionForm(caller.request.POST)
    if not form.is_valid():
        return notice(form.complaint())
    ensure_readers(caller).update(discord_user=form.cleaned_data["user"])
    return done()


def _change(
    caller: Caller, present: QuerySet[Destination], form: BaseForm, device: Device | None
) -> HttpResponse:
    """Test a destination, turn it off, or replace it by the one that the form gives."""
    count_command(caller.table, caller.browser)
    sent = caller.request.POST
    if "test" in sent:
        with caller.locked():
            if destination := present.exclude(address="").first():
                enqueue_trial(destination)
                transaction.on_commit(background.wake)
    elif "off" in sent or form.is_valid():
        with caller.locked(), changing(caller.table):
            present.delete()
            if "off" not in sent:
                Destination.objects.create(
                    table_id=caller.table,
                    device=device,
                    language=get_language() or settings.LANGUAGE_CODE,
                    not_before=timezone.now(),
                    **form.cleaned_data,
                )
            follow_if_needed(caller.table)
    else:
        return notice(form.complaint())
    return _overview(caller)


def _check_plays(caller: Caller) -> None:
    if not (caller.viewer.gm or caller.viewer.fighters):
        raise PermissionDenied


def _subscription(caller: Caller) -> QuerySet[Destination]:
    return Destination.objects.filter(table=caller.table, device__browser=caller.browser)


def _webhook(caller: Caller) -> QuerySet[Destination]:
    return Destination.objects.filter(table=caller.table, device=None)


def _standing(destinations: QuerySet[Destination]) -> Standing:
    if not (found := destinations.first()):
        return Standing()
    is_held = found.not_before > timezone.now() + BETWEEN_MESSAGES
    return Standing(
        is_on=bool(found.address),
        is_testing=not is_held and found.notices.filter(cue=TRIAL).exists(),
        held_until=found.not_before if is_held else None,
        delivered=found.delivered,
        failed=found.failed,
        failure=_failure_in_words(found),
    )


def _failure_in_words(destination: Destination) -> str:
    words: dict[str, str] = {
        Failure.UNREACHABLE: _("The server could not make a secure connection to the service."),
        Failure.UNANSWERED: _("The service did not answer, so the notice may be lost."),
        Failure.BUSY: _("The service asked for a pause."),
        Failure.FAULT: _("The service had a fault."),
        Failure.GONE: _("The service no longer knows this address. Turn notices on again."),
        Failure.REFUSED: _("The service refused the notice."),
    }
    status = f" (HTTP {destination.status})" if destination.status else ""
    return words.get(destination.failure, "") + status
