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


def offer(view: View, command: Command, label: str, *, hint: str = "", style: str = "") -> Button:
    outcome = foresee(view, command)
    if isinstance(outcome, Refused):
        return Button(label=label, hint=reason(outcome), style=style)
    hint = " · ".join(filter(None, (hint, cost_of(outcome))))
    return Button(label=label, command=encoded(command), hint=hint, style=style)
