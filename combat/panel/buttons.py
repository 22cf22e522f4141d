"""The action form's buttons, each with what it would cost or why it is off."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.actions.attack import Attack
from sns_site.rules.actions.base import Action, tag_of
from sns_site.rules.actions.charge import Charge
from sns_site.rules.actions.reload import Reload
from sns_site.rules.engine import Preview
from sns_site.rules.model.limits import Id
from sns_site.rules.model.points import Point
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.live.fragments import encoded
from sns_site.tables.live.offers import foresee, obstacle_to
from sns_site.tables.wording import reason, say_all

from .attack import AttackTab
from .controls import Filling, Tab
from .walking import way_there


class Submit(Struct, frozen=True):
    """It sends the form for the action with the tag `value`, or else a whole `command`."""

    value: str
    label: str
    hint: str = ""
    allowed: bool = True
    confirm: str = ""
    key: str = ""
    name: str = "do"
    lands: int | None = None
    # Where on the field it would take the fighter.
    to: Point | None = None


def big_button(filling: Filling, tab: Tab, tag: str, outcome: Preview | Refused | None) -> Submit:
    """The tab's action or, if something else must come first, that."""
    if outcome is None:
        return Submit(tag, tab.label, tab.problem, allowed=False)
    hint, command = _hint(outcome), tab.command
    if isinstance(outcome, Preview):
        question = _("No action is left, so this attack fails and only risks wear. Roll it anyway?")
        quote, confirm = outcome.quote, question if outcome.quote.in_vain else ""
        return Submit(tag, tab.label, hint, confirm=confirm, lands=quote.lands, to=quote.to)
    if isinstance(command, Attack) and outcome.reason in (Reason.JAMMED, Reason.TOO_FEW_ROUNDS):
        reload = Reload(who=command.who, weapon=command.weapon, walk=command.walk, to=command.to)
        remedy = command_button(filling.view, _(Reload.tab), replace(reload, turn=command.turn))
        remedy = replace(remedy, hint=f"{hint} {remedy.hint}")
        return remedy if remedy.allowed else Submit(tag, tab.label, remedy.hint, allowed=False)
    if way := way_there(filling, tab, outcome):
        return command_button(filling.view, *way)
    return Submit(tag, tab.label, hint, allowed=False)


def _hint(outcome: Preview | Refused, *, brief: bool = False) -> str:
    """Without a walk that the field shows, and without a minimum that is none."""
    if isinstance(outcome, Refused):
        return reason(outcome)
    quote = outcome.quote
    cost = [each for each in quote.details if not (quote.to and each.kind is EventKind.WALKS)]
    forecast = [each for each in outcome.forecast if each.values != {"minimum": "0"}]
    return say_all(cost if brief and cost else cost + forecast, totals=True)


def command_button(view: View, label: str, command: Action, *, brief: bool = False) -> Submit:
    outcome = foresee(view, command)
    button = Submit(
        encoded(command), label, _hint(outcome, brief=brief), allowed=False, name="command"
    )
    if isinstance(outcome, Refused):
        return button
    return replace(button, allowed=True, lands=outcome.quote.lands, to=getattr(command, "to", None))


def side_buttons(filling: Filling, tab: Tab, offered: list[type[Action]]) -> Iterator[Submit]:
    """A tab's alternatives, or else the actions without a tab, which walk as the tab does.

    Who has attacked gets both, since the form then opens on a tab with alternatives.
    """
    view, fighter = filling.view, filling.fighter
    for label, command in tab.alternatives:
        yield command_button(view, label, command, brief=True)
    walk = ("walk", "to") if tab.may_walk else ("walk",)
    for action in () if tab.alternatives and not fighter.turn.attacked else offered:
        if action.button:
            shared = set(walk).intersection(action.__struct_fields__)
            way = {name: value for name in shared if (value := getattr(tab.command, name, None))}
            command = action(who=fighter.id, turn=fighter.turn.id, **way)
            yield command_button(view, _(action.button), command, brief=True)


def without_echo(big: Submit, sides: Iterable[Submit]) -> Iterator[Submit]:
    """A reason that the big button gives is not repeated on those beside it."""
    for side in sides:
        yield side if side.allowed or side.hint != big.hint else replace(side, hint="")


def charge_button(view: View, tab: Tab, chargers: tuple[Id, ...]) -> Iterator[Submit]:
    if not (chargers and isinstance(tab, AttackTab) and tab.draft.targets):
        return
    if target := view.state.fighters.get(tab.draft.targets[0]):
        label = _("All {count} attack {name}").format(count=len(chargers), name=target.name)
        obstacle = tab.problem or obstacle_to(view, tab.draft.charge(chargers))
        placed = view.state.fighters[chargers[0]].at is not None
        hint = obstacle or (_("Who is too far closes in") if placed else _("As set here"))
        yield Submit(tag_of(Charge), label, hint, allowed=not obstacle, key="g")
