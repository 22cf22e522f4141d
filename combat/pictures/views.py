"""Choosing a token, laying a picture under the field, and serving pictures."""

from contextlib import suppress

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from sns_site.rules.actions.looks import SetBackdrop, SetToken
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.icons import Icon
from sns_site.rules.model.limits import Id
from sns_site.rules.model.pictures import Backdrop
from sns_site.rules.names import stem_of
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.access.callers import Caller, gm_only, seated
from sns_site.tables.live.fragments import encoded
from sns_site.tables.live.tokens import Token, token_of
from sns_site.tables.views.responses import (
    dialog,
    done,
    get_or_post,
    notice,
    run,
)
from sns_site.tables.wording import reason, word

from .backdrop import BackdropPreview, laid, under_everyone
from .forms import PictureForm, PlacementForm, TokenForm
from .keeping import keep, keys_in
from .models import Picture, PictureUse

FOR_GOOD = "private, max-age=31536000, immutable"


@require_GET
@seated
def serve(caller: Caller, picture: str) -> HttpResponse:
    if not (caller.viewer.gm or picture in keys_in(caller.view.state)):
        raise Http404
    found = get_object_or_404(Picture, table=caller.table, key=picture)
    return HttpResponse(bytes(found.webp), "image/webp", headers={"Cache-Control": FOR_GOOD})


@get_or_post
@seated
def fighter_token(caller: Caller, who: Id) -> HttpResponse:
    fighter = caller.played(who)
    namesakes = _namesakes(caller, fighter)
    if caller.request.method == "GET":
        return _token_dialog(caller, fighter, namesakes)
    if not (form := TokenForm(caller.request)).is_valid():
        return notice(form.complaint())
    too = namesakes if form.cleaned_data["namesakes"] else ()
    try:
        with caller.locked():
            icon, portrait = (
                form.cleaned_data["icon"],
                _keep_upload(caller, form, PictureUse.PORTRAIT),
            )
            caller.submit(SetToken(who=who, icon=icon, portrait=portrait, too=too))
    except Refused as refusal:
        if refusal.reason is not Reason.NO_CHANGE:
            return notice(reason(refusal))
    return done()


def _namesakes(caller: Caller, fighter: Fighter) -> tuple[Id, ...]:
    def kind(each: Fighter) -> tuple[str, str]:
        return each.side, stem_of(each.joined_as or each.name)

    others = caller.view.state.fighters.values() if caller.viewer.gm else ()
    return tuple(each.id for each in others if each is not fighter and kind(each) == kind(fighter))


def _token_dialog(caller: Caller, fighter: Fighter, namesakes: tuple[Id, ...] = ()) -> HttpResponse:
    context = {
        "title": _("Token for {name}").format(name=fighter.name),
        "token": token_of(caller.table, fighter),
        "choices": [(word(icon), Token(fighter.side, icon)) for icon in Icon],
        "namesakes": len(namesakes),
    }
    return dialog(caller, "combat/pictures/token.html", context)


def _keep_upload(caller: Caller, form: PictureForm, use: PictureUse) -> str:
    """Its key, if there is one."""
    if (upload := form.cleaned_data["file"]) is None:
        return ""
    keep(caller.table, [new := Picture.of(caller.table, use, upload.webp)])
    return new.key


@get_or_post
@gm_only
def backdrop(caller: Caller) -> HttpResponse:
    """Its form asks for this again, with what has been typed, for a new preview."""
    request, present = caller.request, caller.view.state.backdrop
    if request.method == "GET":
        return _backdrop_dialog(caller, present)
    if present is None:
        return notice(reason(Refused(Reason.STALE)))
    form = PlacementForm(request.POST, present)
    return done() if form.is_valid() and not form.has_changed() else run(caller, form)


@require_POST
@gm_only
def upload_backdrop(caller: Caller) -> HttpResponse:
    form = PictureForm(caller.request, PictureUse.BACKDROP)
    if not (form.is_valid() and form.cleaned_data["file"]):
        return notice(form.complaint() or _("Choose a file first."))
    with caller.locked():
        key, state = _keep_upload(caller, form, PictureUse.BACKDROP), caller.view.state
        new = under_everyone(state, key, form.cleaned_data["file"].pixels)
        with suppress(Refused):  # It lies there already.
            caller.submit(SetBackdrop(new))
    return _backdrop_dialog(caller, new)


def _backdrop_dialog(caller: Caller, present: Backdrop | None) -> HttpResponse:
    form = present and PlacementForm(caller.request.GET or None, present)
    state = caller.view.state
    context = {
        "form": form,
        "preview": form and BackdropPreview.of(laid(caller.table, form.placed()), state),
        "removal": encoded(SetBackdrop()),
    }
    return dialog(caller, "combat/pictures/backdrop.html", context)
