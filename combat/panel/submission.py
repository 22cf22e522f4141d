"""Reading the action form once one of its buttons has been tapped."""

from django.http import QueryDict

from sns_site.rules.actions.attack import Attack
from sns_site.rules.actions.base import tag_of
from sns_site.rules.actions.charge import Charge
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.forms import ButtonForm, CommandForm

from .attack_form import AttackCommandForm
from .controls import Filling
from .declared import DeclaredForm


def submitted_form(view: View, sent: QueryDict) -> CommandForm:
    """Raises `Refused` for an action or a fighter that this table does not have."""
    if "command" in sent:
        return ButtonForm(sent)
    if sent.get("do") in (tag_of(Attack), tag_of(Charge)):
        return AttackCommandForm(sent)
    offered = {tag_of(each): each for each in view.preset.actions if each.tab or each.button}
    if (action := offered.get(sent.get("do", ""))) is None:
        raise Refused(Reason.OTHER_CLOCK)
    filling = Filling(view, view.state.fighter(sent.get("who", "")), sent)
    return DeclaredForm(action, filling, sent.get("turn") or None)
