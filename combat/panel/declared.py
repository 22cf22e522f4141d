"""The form and the tab of any action but an attack. Both follow from the action's `inputs`."""

from contextlib import suppress

from django.utils.translation import gettext as _
from msgspec.structs import replace

from combat.panel.controls import Shortcuts
from sns_site.rules.actions.base import Action
from sns_site.rules.actions.inputs import ChoiceInput, Input, Offer, PointInput, TypedInput
from sns_site.rules.field import measured
from sns_site.rules.model.limits import Id
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.fields import field_for
from sns_site.tables.forms import CommandForm
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.wording import in_metres, say, word

from .controls import Chip, Chips, Filling, Hidden, Sketch, Tab, point_value
from .walking import destination_chip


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
    if isinstance(asked, PointInput):
        return point_value(asked.offers[0].point) if asked.offers else ""
    return asked.offers[0].value if asked.offers else ""


def declared_tab(action: type[Action], filling: Filling) -> Tab:
    form, tab = DeclaredForm(action, filling, filling.fighter.turn.id), Tab(label=_(action.tab))
    if form.is_valid():
        tab.command = form.command()
        with suppress(Refused):
            if caption := tab.command.caption(filling.view.play()):
                tab.label = say(caption)
    else:
        tab.problem = form.complaint()
    for each in form.inputs:
        if isinstance(each, ChoiceInput):
            _add_choice(filling, tab, each, form.data[each.name])
        elif isinstance(each, PointInput):
            _add_point(filling, tab, each, form)
        else:
            _add_entry(filling, tab, each, form)
    return tab


def _add_choice(filling: Filling, tab: Tab, asked: ChoiceInput, chosen: str) -> None:
    fighters = filling.view.state.fighters

    def chip(offer: Offer) -> Chip:
        plain = Chip(offer.value, word(offer.label), say(offer.hint) if offer.hint else "")
        if (fighter := fighters.get(offer.value)) is None:
            return plain
        metres = measured(filling.fighter, fighter)
        way = in_metres(metres) if metres else ""
        return replace(plain, token=filling.token(fighter), way=way)

    chips = tuple(map(chip, asked.offers))
    # A choice that is no longer offered stays chosen, so that no other is made unasked.
    if chosen not in [each.value for each in chips]:
        tab.main.append(Hidden(((asked.name, chosen),)))
    style = "targets" if any(each.token for each in chips) else ""
    tab.main.append(Chips(asked.name, _(asked.label), chips, (chosen,), style=style))
    if chosen in fighters and chosen != filling.fighter.id:
        tab.sketch = replace(tab.sketch, targets=(chosen,))


def _add_point(filling: Filling, tab: Tab, asked: PointInput, form: DeclaredForm) -> None:
    if asked.offers is None:
        tab.may_walk = True
        return
    point = form.cleaned_data.get(asked.name)
    entry = filling.point_input(asked.name, form.fields[asked.name], point)
    chips = tuple(destination_chip(filling, place) for place in asked.offers if place.fighter)
    if chips:
        tab.main.append(Shortcuts(entry.id, _(asked.label), chips, point_value(point), "targets"))
    for place in asked.offers:
        if tab.command and not place.fighter and place.point != point:
            tab.alternatives.append((_("Away"), replace(tab.command, **{asked.name: place.point})))
    _fold(tab, entry, _("Another point"))
    tab.sketch = Sketch(picks=entry.id, to=point, farthest=asked.farthest or 0)


def _add_entry(filling: Filling, tab: Tab, asked: TypedInput, form: DeclaredForm) -> None:
    shortcuts = ((str(n), n, str(n) == form.data[asked.name]) for n in asked.shortcuts)
    entry = filling.input(asked.name, form.fields[asked.name], asked.usual, *shortcuts)
    if asked.folded:
        _fold(tab, entry, entry.label)
    else:
        tab.main.append(entry)


def _fold(tab: Tab, control: Fragment, name: str) -> None:
    tab.more.append(control)
    tab.summary = " · ".join(filter(None, (tab.summary, name)))
