"""The option, posts, the thread, and copies for a forum."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from combat.recap.transcripts import MARKUPS
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.viewer import Viewer
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.access.callers import Caller, gm_only, seated
from sns_site.tables.access.rate_limits import count_command
from sns_site.tables.journal.snapshot import current
from sns_site.tables.journal.writing import changing
from sns_site.tables.views.responses import (
    REFUSED,
    dialog,
    done,
    form_dialog,
    get_or_post,
    live_page,
    notice,
    posted,
)
from sns_site.tables.wording import reason

from . import forum
from .annex import Prose, prose_of, unpack
from .clerk import follow_if_needed
from .forms import CopyForm, CorrectionForm, PostForm, ReportForm, SettingsForm
from .models import Post, PostalTable
from .posts import add_post, is_posted
from .readers import ensure_readers, mark_of, raise_mark
from .thread import page_of


@get_or_post
@gm_only
def configure(caller: Caller) -> HttpResponse:
    was = _postal(caller)
    form = SettingsForm(posted(caller.request), was, caller.view)
    if not form.is_valid():
        return form_dialog(caller, form, _("Play by post"))
    values = form.cleaned_data
    if (values["by_post"], values["hours"]) != (was.by_post, was.hours):
        values |= {"hours_set": timezone.now(), "missed": 0}
    with changing(caller.table):
        PostalTable.objects.update_or_create(table_id=caller.table, defaults=values)
        follow_if_needed(caller.table)
    return done()


@require_POST
@seated
def write(caller: Caller) -> HttpResponse:
    characters = {} if caller.viewer.gm else {f.id: f for f in caller.view.played()}
    author = characters.get(caller.request.POST.get("author") or next(iter(characters), ""))
    if not (author or caller.viewer.gm):
        raise PermissionDenied
    if not unpack(caller.snapshot.annex).by_post:
        return notice(_("This table does not play by post."))
    form = PostForm(caller.request.POST)
    if not form.is_valid():
        return notice(form.complaint())
    count_command(caller.table, caller.browser)
    try:
        with caller.locked():
            add_post(caller, current(caller.table), form.cleaned_data["prose"], author)
    except Refused as refusal:
        return notice(reason(refusal))
    return done()


@get_or_post
@seated
def edit(caller: Caller, post: int) -> HttpResponse:
    """Its author corrects or removes a post, and the GM removes any."""
    row = Post.objects.filter(table=caller.table, pk=post)
    prose = next((each for each in prose_of(row) if each.is_for(caller.viewer)), None)
    if prose is None:
        raise Http404
    is_own, sent = prose.is_by(caller.viewer), posted(caller.request)
    if not (is_own or caller.viewer.gm):
        raise PermissionDenied
    if sent and "remove" in sent:
        with caller.locked(), changing(caller.table):
            row.delete()
        return done()
    form = CorrectionForm(sent, prose.text, secret=prose.secret) if is_own else None
    if form and form.is_valid():
        with caller.locked(), changing(caller.table):
            row.update(**_corrections(prose, form))
        return done()
    status = 200 if sent is None else REFUSED
    return dialog(caller, "combat/post/edit.html", {"form": form, "prose": prose}, status=status)


def _corrections(prose: Prose, form: CorrectionForm) -> dict[str, object]:
    text, now = form.cleaned_data["prose"], timezone.now()
    if form.cleaned_data.get("publish"):
        return {"text": text, "secret": False, "time": now, "corrected": None}
    return {"text": text, "corrected": prose.corrected if text == prose.text else now}


@require_GET
@seated
def thread(caller: Caller, before: int | None = None) -> HttpResponse:
    if not unpack(caller.snapshot.annex).by_post:
        return redirect("whole-log", caller.table)
    rows, older = page_of(caller.scene(), before)
    return live_page(caller, "tables/whole_log.html", {"rows": rows, "older": older})


@require_POST
@seated
def report(caller: Caller) -> HttpResponse:
    """A page says how far its reader has looked, read or copied."""
    form = ReportForm(caller.request.POST)
    if not form.is_valid():
        return notice(form.complaint())
    count_command(caller.table, caller.browser)
    readers = ensure_readers(caller)
    now = timezone.now()
    limits: dict[str, Any] = {"looked": caller.snapshot.version, "read": now, "copied": now}
    for mark, value in form.cleaned_data.items():
        if value is not None:
            raise_mark(readers, mark, min(value, limits[mark]))
    return done()


@require_GET
@seated
def progress(caller: Caller) -> HttpResponse:
    """How far this seat has read, and whether the page's draft has been posted."""
    read, draft = mark_of(caller, "read"), caller.request.GET.get("draft", "")
    posted = is_posted(caller.table, draft)
    return JsonResponse({"read": read, "now": timezone.now(), "posted": posted})


@require_GET
@seated
def copy(caller: Caller) -> HttpResponse:
    """`what` is new, or a round, step or post by its `number`.

    Opening the dialog copies, so `after` keeps what was new at first while it stays open.
    """
    postal, public = _postal(caller), caller.renderer.scene(Viewer()).view
    form = CopyForm(caller.request.GET)
    if not form.is_valid():
        return notice(form.complaint())
    what, number = form.cleaned_data["what"] or "new", form.cleaned_data["number"]
    markup = form.cleaned_data["markup"] or postal.markup
    after = form.cleaned_data["after"] or mark_of(caller, "copied")
    after = after or forum.before_latest_fight(caller.table)
    rounds = forum.last_round(caller.table) if Feature.ROUNDS in public.preset.offers else 0
    if what == "round":
        number = number or rounds
        excerpt = forum.of_round(caller.table, number) if rounds else forum.Excerpt([])
    elif what == "new":
        excerpt = forum.since(caller.table, after)
    else:
        excerpt = (forum.of_step if what == "step" else forum.of_post)(caller.table, number or 0)
    context = {
        "what": what,
        "number": number or "",
        "after": after,
        "rounds": range(rounds, 0, -1),
        "markup": markup,
        "markups": MARKUPS,
        "text": excerpt.pieces and forum.forum_text(excerpt, MARKUPS[markup], postal, public),
        "is_cut": excerpt.is_cut,
        # One action, copied alone, must not take those before it out of the next copy.
        "until": excerpt.until if what in ("new", "round") else None,
    }
    return dialog(caller, "combat/post/copy.html", context)


def _postal(caller: Caller) -> PostalTable:
    return PostalTable.objects.filter(pk=caller.table).first() or PostalTable()
