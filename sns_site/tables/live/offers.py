"""Buttons that say beforehand what their command would cost, or why it would be refused."""

from msgspec.structs import replace

from sns_site.rules.actions.base import Action, Command, check_players_may_edit
from sns_site.rules.engine import Preview, preview
from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.refusals import Refused

from ..wording import reason, say_all
from .fragments import Button, encoded


def foresee(view: View, command: Command) -> Preview | Refused:
    return preview(view.state, command, view.viewer)


def cost_of(outcome: Preview | Refused) -> str:
    if isinstance(outcome, Refused):
        return reason(outcome)
    return say_all((*outcome.quote.details, *outcome.forecast), totals=True)


def offer(view: View, command: Command, label: str) -> Button:
    outcome = foresee(view, command)
    given = "" if isinstance(outcome, Refused) else encoded(command)
    return Button(label=label, command=given, hint=cost_of(outcome))


def plain_offer(view: View, command: Command, label: str, **looks: str) -> Button:
    """A button that has no cost to state, and is off if its command would be refused."""
    given = "" if isinstance(foresee(view, command), Refused) else encoded(command)
    return Button(label=label, command=given, **looks)


def obstacle_to(view: View, command: Command) -> str:
    outcome = foresee(view, command)
    return reason(outcome) if isinstance(outcome, Refused) else ""


def edit_obstacle(view: View) -> str:
    """Why this viewer cannot change their sheet or write down an item now."""
    try:
        if not view.viewer.gm:
            check_players_may_edit(view.state)
    except Refused as refusal:
        return reason(refusal)
    return ""


class PriceList:
    """For a long list of items. One fighter pays the same for one kind of action on any of them."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._outcomes: dict[tuple[type[Action], Id], Preview | Refused] = {}

    def offer(self, action: Action, label: str, effect: str = "") -> Button:
        key = type(action), action.who
        if key not in self._outcomes:
            self._outcomes[key] = foresee(self._view, action)
        outcome = self._outcomes[key]
        if isinstance(outcome, Refused):
            return Button(label=label, hint=reason(outcome))
        if self._view.state.fight:
            action = replace(action, turn=self._view.state.fighters[action.who].turn.id)
        hint = " · ".join(filter(None, (effect, cost_of(outcome))))
        return Button(label=label, command=encoded(action), hint=hint)
