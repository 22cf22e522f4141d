"""Buttons that say beforehand what their command would cost, or why it would be refused."""

from sns_site.rules.commands import Command
from sns_site.rules.engine import Preview, preview
from sns_site.rules.refusals import Refused
from sns_site.rules.view import View

from ..words import reason, say_all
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
