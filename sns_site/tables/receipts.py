"""A POST counts once, however often it arrives, and every repetition is told that it counted.

A command's `Step` carries its tap's id, and needs nothing more. Any other write gets a `Receipt`
in its own transaction. The middleware watches the request's statements for that, so views need
not know of it, and one that only reads takes no lock.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from .access.callers import tap_id
from .middleware import Handler, is_htmx
from .models import Attempt, Receipt, Step
from .views.errors import error_page
from .views.responses import done, refresh

KEPT_FOR = timedelta(days=1)  # A page repeats a tap for an hour at most.
MAX_RECEIPTS = 100_000
# A receipt that stays unanswered for longer was left by a worker that died.
LONGEST_WRITE = timedelta(seconds=5)
LONGEST_UPLOAD = timedelta(minutes=5)
WAIT_SECONDS = 2.0


class Repeated(Exception):
    """Stops a view before it writes what an earlier copy of its request has written."""


class CountOnceMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        tap = tap_id(request)
        if tap is None:
            return self.get_response(request)
        # Looking first spares an upload a second reading. An action cannot afford the query.
        if request.FILES and (earlier := _earlier_answer(request, tap)):
            return earlier
        with Writes(tap).watched() as writes:
            response = self.get_response(request)
        if response.status_code >= 500:
            return response
        if writes.as_step or writes.receipt:
            # The write stands even if this fails, and the page must hear so.
            with suppress(DatabaseError):
                _note_answer(writes, response)
        elif earlier := _earlier_answer(request, tap):
            return earlier
        return done() if response.status_code >= 400 and _is_step(request, tap) else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _under_way(request) if isinstance(error, Repeated) else None


class Writes:
    """Watches a request's statements, and saves a receipt with its first write."""

    def __init__(self, tap: str) -> None:
        self.tap = tap
        self.as_step = False
        self.receipt: Receipt | None = None
        self._committed = False
        self._until_answered = ExitStack()

    @contextmanager
    def watched(self) -> Iterator["Writes"]:
        with self._until_answered, connection.execute_wrapper(self._execute):
            yield self

    def _execute(self, execute: Callable[..., Any], sql: str, params: Any, *rest: Any) -> Any:
        if self.as_step or self._committed or not _has_effect(sql):
            return execute(sql, params, *rest)
        if Step._meta.db_table in sql and self.tap in (params or ()):
            result = execute(sql, params, *rest)
            self.as_step = True
            return result
        # One that we saved earlier may have been rolled back since.
        if not (self.receipt and Receipt.objects.filter(pk=self.receipt.pk, tap=self.tap).exists()):
            self._save_receipt()
        return execute(sql, params, *rest)

    def _save_receipt(self) -> None:
        if not connection.in_atomic_block:
            self._until_answered.enter_context(transaction.atomic())
        try:
            with transaction.atomic():
                self.receipt = Receipt.objects.create(tap=self.tap)
        except IntegrityError:
            self.receipt = None
            raise Repeated from None
        transaction.on_commit(lambda: setattr(self, "_committed", True))


def _has_effect(sql: str) -> bool:
    """Whether a statement writes anything but a receipt or a rate limit's count."""
    writes = sql.lstrip().upper().startswith(("INSERT", "UPDATE", "DELETE"))
    return writes and not any(model._meta.db_table in sql for model in (Attempt, Receipt))


def _note_answer(writes: Writes, response: HttpResponseBase) -> None:
    """Save how the view answered and where it redirected to, but not the content."""
    location = response.get("Location") or response.get("HX-Redirect", "")
    is_empty = isinstance(response, HttpResponse) and not response.content
    is_done = is_empty and not (location or response.has_header("HX-Refresh"))
    refused = response.status_code >= 400
    if writes.receipt is None and (is_done or refused):
        return
    answer = Receipt.Answer.DONE if is_done else Receipt.Answer.LOAD
    with transaction.atomic():
        receipt = writes.receipt or Receipt.objects.get_or_create(tap=writes.tap)[0]
        own = Receipt.objects.filter(pk=receipt.pk, tap=writes.tap)
        if refused:
            own.delete()
        else:
            own.update(answer=answer, location=location)
        expired = Q(created__lt=timezone.now() - KEPT_FOR)
        Receipt.objects.filter(expired | Q(pk__lte=receipt.pk - MAX_RECEIPTS)).delete()


def _earlier_answer(request: HttpRequest, tap: str) -> HttpResponseBase | None:
    receipts, deadline = Receipt.objects.filter(tap=tap), time.monotonic() + WAIT_SECONDS
    longest = LONGEST_UPLOAD if request.FILES else LONGEST_WRITE
    while receipt := receipts.first():
        if receipt.answer or timezone.now() - receipt.created > longest:
            return _replay(request, receipt)
        if time.monotonic() > deadline:
            return _under_way(request)
        time.sleep(0.05)
    return None


def _replay(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    if receipt.answer == Receipt.Answer.DONE:
        return done()
    if receipt.location:
        return HttpResponseRedirect(receipt.location)
    response = refresh() if is_htmx(request) else redirect("home")
    if not receipt.answer:
        response["Sns-Answer"] = "unknown"  # The view may have had more to write.
    return response


def _is_step(request: HttpRequest, tap: str) -> bool:
    table = request.resolver_match.kwargs.get("table") if request.resolver_match else None
    return bool(table) and Step.objects.filter(table=table, command_id=tap).exists()


def _under_way(request: HttpRequest) -> HttpResponse:
    advice = _("Reload this page in a moment. Nothing will count twice.")
    response = error_page(request, 409, _("The server is still working on it"), advice)
    response["Sns-Answer"] = "pending"  # The page asks again.
    return response
