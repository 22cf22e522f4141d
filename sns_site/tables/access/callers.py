"""A seated browser's request to its table. Outsiders are told that there is no such table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from msgspec.structs import replace

from sns_site.rules.actions.base import Command
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.view import View
from sns_site.rules.visibility.viewer import Viewer
from sns_site.rules.wording.refusals import Reason, Refused

from ..journal.snapshot import KnownDevice, Snapshot, current
from ..journal.writing import locked, new_command_id, submit
from ..live.renderer import Renderer
from ..live.scene import Scene
from ..middleware import is_htmx
from ..models import Table
from ..sheets import stored_sheets
from ..signals import step_taken
from .browsers import browser_of, digest
from .rate_limits import count_command
from .seat_links import redeem
from .seating import confirm

P = ParamSpec("P")


@dataclass
class Caller:
    request: HttpRequest
    snapshot: Snapshot
    browser: str
    viewer: Viewer
    # Whether this is the browser's first page, by a seat's link.
    is_new: bool = False

    @property
    def table(self) -> str:
        return self.snapshot.table

    @property
    def device(self) -> KnownDevice:
        return self.snapshot.device(self.browser)

    @property
    def view(self) -> View:
        return self.scene().view

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(self.snapshot)

    def scene(self, subject: Id = "") -> Scene:
        return self.renderer.scene(self.viewer, subject)

    def played(self, who: Id) -> Fighter:
        """A fighter for whom this caller may act."""
        fighter = self.view.state.fighters.get(who)
        if fighter is None:
            raise Http404
        if not self.viewer.plays(fighter):
            raise PermissionDenied
        return fighter

    def open_sheet(self, who: Id) -> Fighter:
        """A fighter whose sheet this caller may see."""
        if who not in self.view.open_sheets:
            raise Http404
        return self.view.state.fighters[who]

    def submit(self, command: Command) -> None:
        count_command(self.table, self.browser)
        if self.viewer.gm and stored_sheets.is_stored(who := getattr(command, "who", "")):
            with locked(self.table) as table:
                self._check_seat(table)
                return stored_sheets.edit(self.table, table.state, who, command)
        command_id = tap_id(self.request) or new_command_id()

        def sequel(after: Snapshot) -> None:
            step_taken.send(Caller, caller=self, command=command, snapshot=after)

        return submit(
            self.table, self.viewer, command, command_id, self._check_seat_and_version, sequel
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the table and check the seat again, for views that give or take access."""
        with locked(self.table) as table:
            self._check_seat(table)
            yield

    def _check_seat(self, table: Snapshot) -> None:
        """Seats may have changed while this request waited for the lock."""
        if table.viewer(self.browser) != self.viewer:
            raise Http404

    def _check_seat_and_version(self, table: Snapshot) -> None:
        """In a quick series of undos, the page sends the version that it expects."""
        self._check_seat(table)
        if self.request.POST.get("at_version") not in (None, str(table.version)):
            raise Refused(Reason.STALE)


def tap_id(request: HttpRequest) -> str | None:
    """An id that is the same for every repetition of one POST, and for no other POST.

    A page gives each tap a nonce. Without scripts, the CSRF token serves, which Django masks
    afresh for every page.
    """
    if not (request.POST.get("nonce") or request.POST.get("csrfmiddlewaretoken")):
        return None
    files = [(file.name, file.size) for _field, sent in request.FILES.lists() for file in sent]
    return digest(f"{browser_of(request)} {request.path} {list(request.POST.lists())} {files}")


def seated(
    view: Callable[Concatenate[Caller, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def guarded(
        request: HttpRequest, table: str, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponseBase:
        try:
            snapshot = current(table)
        except Table.DoesNotExist:
            raise Http404 from None
        browser = browser_of(request)
        if is_new := snapshot.viewer(browser) is None and redeem(request, table):
            snapshot = current(table)
        viewer = snapshot.viewer(browser)
        if viewer is None:
            if snapshot.admits(browser) and request.method == "GET" and not is_htmx(request):
                return redirect("choose-again", table)
            raise Http404
        if stored := next(filter(stored_sheets.is_stored, kwargs.values()), None):
            snapshot = _showing(snapshot, viewer, str(stored))
        response = view(Caller(request, snapshot, browser, viewer, is_new), *args, **kwargs)
        # Not before the view: this write would earn the tap a receipt even if the view failed.
        if request.method == "POST" and snapshot.awaits_confirmation(browser):
            confirm(table, browser)
        return response

    return guarded


def _showing(snapshot: Snapshot, viewer: Viewer, stored: Id) -> Snapshot:
    """The table with a stored sheet in place of its fighters. Only the GM finds one."""
    if not (viewer.gm and (row := stored_sheets.row_of(snapshot.table, stored))):
        raise Http404
    return replace(snapshot, state=stored_sheets.state_for(row, snapshot.state))


def gm_only(
    view: Callable[Concatenate[Caller, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def guarded(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not caller.viewer.gm:
            raise PermissionDenied
        return view(caller, *args, **kwargs)

    return seated(guarded)
