"""The form and the tab of any action but an attack. Both follow from the action's `inputs`."""

from contextlib import suppress

from django.utils.translation import gettext as _

from sns_site.rules.actions.base import Action
from sns_site.rules.actions.inputs import ChoiceInput, Input, PointInput, TypedInput
from sns_site.rules.model.events import Event
from sns_site.rules.model.limits import Id
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.fields import field_for
from sns_site.tables.forms import CommandForm
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.wording import say, word

from .controls import Chip, Chips, Filling, Hidden, Tab


class DeclaredForm(CommandForm):
    """What is not in the data counts as the usual choice."""

    def __init__(self, action: type[Action], filling: Filling, turn: Id | None) -> None:
        self._action, self._who, self._turn = action, filling.fighter.id, turn
        chosen = {name: filling.typed.get(name, "") for name in filling.typed}
        self.inputs = list(action.inputs(filling.view.play(), filling.fighter, chosen))
        data = filling.typed.copy()
        for each in self.inputs:
            data.setdefault(each.name, _usual(each))
        super().__init__(data)
        for each in self.inputs:
            needed = isinstance(each, TypedInput) and each.usual is not None
            self.fields[each.name] = field_for(
                action, each.name, label=_(each.label), required=needed
            )

    def command(self) -> Action:
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in (None, "")
        }
        return self._action(who=self._who, turn=self._turn, **given)


def _usual(asked: Input) -> str:
    if isinstance(asked, TypedInput):
        return "" if asked.usual is None else str(asked.usual)
    return asked.offers[0].value if asked.offers else ""


def declared_tab(action: type[Action], filling: Filling) -> Tab:
    form, tab = DeclaredForm(action, filling, filling.fighter.turn.id), Tab(label=_(action.tab))
    folded = []
    for each in form.inputs:
        value = form.data[each.name]
        if not isinstance(each, TypedInput):
            tab.main += _choice(each, value)
            continue
        shortcuts = ((str(n), n, str(n) == value) for n in each.shortcuts)
        control = filling.input(each.name, form.fields[each.name], each.usual, *shortcuts)
        (tab.more if each.folded else tab.main).append(control)
        folded += [control.label] * each.folded
    tab.summary = " · ".join(folded)
    if not form.is_valid():
        tab.problem = form.complaint()
        return tab
    tab.command = form.command()
    with suppress(Refused):
        if caption := tab.command.caption(filling.view.play()):
            tab.label = say(caption)
    return tab


def _choice(asked: ChoiceInput | PointInput, chosen: str) -> list[Fragment]:
    chips = tuple(
        Chip(
            o.value,
            say(o.label) if isinstance(o.label, Event) else word(o.label),
            say(o.hint) if o.hint else "",
        )
        for o in asked.offers
    )
    # A choice that is no longer offered stays chosen, so that no other is made unasked.
    gone = [] if chosen in [chip.value for chip in chips] else [Hidden(((asked.name, chosen),))]
    return [*gone, Chips(asked.name, _(asked.label), chips, (chosen,))]
