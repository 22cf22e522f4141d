"""The end of a fight, with all that follows it."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sns_site.rules.actions.fight import End
from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.live.fragments import Button, encoded
from sns_site.tables.views.responses import command_dialog, get_or_post, posted

from ..aftermath import verdict
from ..forms.aftermath import WrapUpForm


@get_or_post
@gm_only
def wrap_up(caller: Caller) -> HttpResponse:
    state, form = caller.view.state, WrapUpForm(posted(caller.request), caller.view)
    if state.fight is None:
        return command_dialog(caller, form, _("After the fight"), action=_("Clear the board"))
    only_end = Button(
        label=_("Only end it"), hint=_("Everyone stays, with their gear."), command=encoded(End())
    )
    title = verdict(state) or _("End the fight")
    return command_dialog(
        caller, form, title, action=_("End and clear the board"), buttons=[only_end]
    )
