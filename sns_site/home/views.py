"""The first page, and the tables that start from it."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from sns_site.rules.model.fighters import Side
from sns_site.rules.model.icons import Icon
from sns_site.rules.presets import PRESETS
from sns_site.tables.access import seating
from sns_site.tables.access.browsers import browser_of, kind_of
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.journal.snapshot import current
from sns_site.tables.journal.writing import changing
from sns_site.tables.live.tokens import Token
from sns_site.tables.models import Role, Seat, Table
from sns_site.tables.views.responses import REFUSED, get_or_post, posted

from . import new_tables
from .admission import NotAdmitted, admit, may_try, remember_key, runs_the_server
from .forms import NameForm, TableForm
from .table_list import listed

View = Callable[[HttpRequest], HttpResponse]

SHOWCASE = (
    Token(Side.PARTY, Icon.REVOLVER),
    Token(Side.ENEMIES, Icon.GUARD, "1"),
    Token(Side.PARTY, Icon.AXE),
    Token(Side.ENEMIES, Icon.GUARD, "2"),
    Token(Side.ENEMIES, Icon.CAPTAIN),
)


def admitted(view: View) -> View:
    """For views that create a table."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        try:
            admit(request)
        except NotAdmitted as refusal:
            return refuse(request, str(refusal), refusal.status)
        return view(request)

    return guarded


@require_safe
def first_page(request: HttpRequest) -> HttpResponse:
    if (key := request.GET.get("key", request.GET.get("local"))) is not None:
        response = redirect("home")  # Gets the key out of the address bar.
        remember_key(request, response, key)
        return response
    return _first_page(request, TableForm(request), 200)


@require_POST
@admitted
def new_table(request: HttpRequest) -> HttpResponse:
    form = TableForm(request, request.POST)
    if not form.is_valid():
        return _first_page(request, form, REFUSED)
    name = form.cleaned_data["name"] or _("New table")
    preset, like = PRESETS[form.cleaned_data["rules"]], form.cleaned_data["like"]
    return take_charge(
        request, new_tables.empty_table(name, preset, like and current(like.pk).state)
    )


@require_POST
@admitted
def demo(request: HttpRequest) -> HttpResponse:
    form = TableForm(request, request.POST)
    if not form.is_valid():
        return _first_page(request, form, REFUSED)
    return take_charge(request, new_tables.demo_table(PRESETS[form.cleaned_data["rules"]]))


@get_or_post
@gm_only
def rename(caller: Caller) -> HttpResponse:
    form = NameForm(posted(caller.request), initial={"name": caller.snapshot.name})
    if not form.is_valid():
        context = {"form": form, "setting": caller.view.preset.setting}
        return render(
            caller.request, "rename.html", context, status=REFUSED if form.errors else 200
        )
    with caller.locked(), changing(caller.table):
        Table.objects.filter(pk=caller.table).update(name=form.cleaned_data["name"])
    return redirect("home")


def refuse(request: HttpRequest, problem: str, status: int = REFUSED) -> HttpResponse:
    """Show the first page again, with the problem in the form that was sent."""
    return _first_page(request, TableForm(request, initial=request.POST.dict()), status, problem)


def _first_page(
    request: HttpRequest, form: TableForm, status: int, problem: str = ""
) -> HttpResponse:
    browser, other_gm_seats = browser_of(request), _other_gm_seats(request)
    tables = seating.tables_of(browser)
    context = {
        "form": form,
        "presets": PRESETS.values(),
        "cast": SHOWCASE,
        "tables": tables,
        "run_by_you": set(seating.tables_of(browser, as_gm=True).values_list("pk", flat=True)),
        "other_gm_seats": other_gm_seats,
        "listed": listed({*tables, *(seat.table for seat in other_gm_seats)}),
        "may_create": may_try(request),
        "asks_passphrase": bool(settings.PASSPHRASE),
        "refusal": problem,
    }
    return render(request, "home.html", context, status=status)


def _other_gm_seats(request: HttpRequest) -> QuerySet[Seat]:
    """A browser keeps its seats for each address apart, so a new address finds none of them."""
    if not runs_the_server(request):
        return Seat.objects.none()
    others = Table.objects.exclude(pk__in=seating.tables_of(browser_of(request), as_gm=True))
    seats = Seat.objects.filter(role=Role.GM, table__in=others)
    return seats.select_related("table").order_by("-table__played")


def take_charge(request: HttpRequest, table: Table) -> HttpResponse:
    seating.sit_down(seating.seat_of(table.pk, Role.GM), browser_of(request), kind_of(request))
    return redirect(table)
