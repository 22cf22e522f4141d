"""The table's rules, and its options."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sns_site.tables.access.callers import Caller, gm_only
from sns_site.tables.views.responses import command_dialog, get_or_post, posted

from ..forms.options import OptionsForm


@get_or_post
@gm_only
def options(caller: Caller) -> HttpResponse:
    form = OptionsForm(posted(caller.request), caller.view)
    return command_dialog(caller, form, _("Options"))
