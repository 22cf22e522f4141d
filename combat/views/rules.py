"""The table's rules, and its options."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from sns_site.tables.views.responses import command_dialog, get_or_post, posted
from sns_site.tables.visits import Visit, gm_only

from ..forms.options import OptionsForm


@get_or_post
@gm_only
def options(visit: Visit) -> HttpResponse:
    form = OptionsForm(posted(visit.request), visit.view)
    return command_dialog(visit, form, _("Options"))
