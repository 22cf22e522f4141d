"""How views answer: with a live page, a dialog, or a notice."""

import secrets
from collections.abc import Iterable, Mapping

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.html import escape
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from sns_site.rules.model.limits import Id
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.middleware import security_policy

from ..access.callers import Caller
from ..access.carrying import token_for
from ..forms import BaseForm, CommandForm
from ..live.fragments import Button
from ..live.pages import LivePage
from ..wording import reason

REFUSED = 422
FORM_DIALOG = "tables/form.html"
Context = Mapping[str, object]

get_or_post = require_http_methods(["GET", "POST"])


def live_page(
    caller: Caller,
    template: str,
    context: Context | None = None,
    *,
    subject: Id = "",
    public: bool = False,
) -> HttpResponse:
    scene = caller.scene(subject)
    # A new browser gets styles and scripts inside its first page, which saves it a round trip.
    nonce = secrets.token_urlsafe(16) if caller.is_new else ""
    frame = {
        "inline_nonce": nonce,
        "page": LivePage(caller.renderer, scene, public=public),
        "scene": scene,
        "table": caller.table,
        "carry": token_for(caller.request, caller.snapshot),
    }
    response = render(caller.request, template, {**frame, **(context or {})})
    response["Content-Security-Policy"] = security_policy(caller.request, nonce)
    return response


def done() -> HttpResponse:
    """Empties the notice or dialog that asked. The change itself arrives over the socket."""
    return HttpResponse()


def refresh() -> HttpResponse:
    """For changes to what a page shows outside its live regions."""
    return HttpResponse(headers={"HX-Refresh": "true"})


def notice(message: str, status: int = REFUSED) -> HttpResponse:
    """Say why, and leave the form as it is."""
    headers = {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"}
    return HttpResponse(escape(message), status=status, headers=headers)


def attachment(content: str | bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type, headers=headers)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def run(caller: Caller, form: CommandForm) -> HttpResponse:
    """Give a form's command. A refusal becomes a notice."""
    if not form.is_valid():
        return notice(form.complaint())
    try:
        caller.submit(form.command())
    except Refused as refusal:
        return notice(reason(refusal))
    return done()


def dialog(caller: Caller, template: str, context: Context, *, status: int = 200) -> HttpResponse:
    return render(caller.request, template, {"table": caller.table, **context}, status=status)


def form_dialog(
    caller: Caller,
    form: BaseForm,
    title: str,
    *,
    action: str = "",
    buttons: Iterable[Button] = (),
    template: str = FORM_DIALOG,
) -> HttpResponse:
    context = {"form": form, "title": title, "action": action, "buttons": list(buttons)}
    return dialog(caller, template, context, status=REFUSED if form.errors else 200)


def command_dialog(
    caller: Caller,
    form: CommandForm,
    title: str,
    *,
    action: str = "",
    buttons: Iterable[Button] = (),
    template: str = FORM_DIALOG,
) -> HttpResponse:
    """Show a form, or give its command. A refusal shows it again with the reason."""
    if form.is_valid():
        try:
            caller.submit(form.command())
        except Refused as refusal:
            form.refuse(reason(refusal))
        else:
            return done()
    return form_dialog(caller, form, title, action=action, buttons=buttons, template=template)
