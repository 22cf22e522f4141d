"""The parts that the action form is made of."""

from django import forms
from django.http import QueryDict
from msgspec import Struct

from sns_site.rules.actions.base import Action
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.visibility.view import View
from sns_site.tables.fields import WholeNumberField
from sns_site.tables.live.fragments import Fragment

from ..odds.slots import slot_id


class Chip(Struct, frozen=True):
    value: str
    label: str
    hint: str = ""
    style: str = ""
    key: str = ""
    odds: str = ""


class Chips(Fragment, frozen=True):
    template = "combat/panel/chips.html"

    name: str
    legend: str
    chips: tuple[Chip, ...]
    chosen: tuple[str, ...]
    several: bool = False
    style: str = ""


class Select(Fragment, frozen=True):
    template = "combat/panel/select.html"

    name: str
    label: str
    options: tuple[tuple[str, str], ...]
    chosen: str


class Input(Fragment, frozen=True, kw_only=True):
    """`shortcuts` are buttons that fill it: label, value, and whether that applies now."""

    template = "combat/panel/input.html"

    id: str
    name: str
    label: str
    value: str
    kind: str
    shortcuts: tuple[tuple[str, int, bool], ...] = ()


class Hidden(Fragment, frozen=True):
    template = "combat/panel/hidden.html"

    values: tuple[tuple[str, str], ...]


class Tab(Struct, kw_only=True):
    """One kind of action: its controls, and their command or why there is none."""

    label: str = ""
    main: list[Fragment] = []
    more: list[Fragment] = []
    summary: str = ""
    command: Action | None = None
    problem: str = ""

    def slots(self, name: str) -> dict[str, str]:
        """For each of these chips that keeps room for odds, its value and the slot's id."""
        groups = (each for each in self.main + self.more if isinstance(each, Chips))
        chips = (chip for group in groups if group.name == name for chip in group.chips)
        return {chip.value: chip.odds for chip in chips if chip.odds}


class Filling(Struct, frozen=True):
    """Who fills in the form for whom, and what they have `typed`, valid or not."""

    view: View
    fighter: Fighter
    typed: QueryDict

    def slot(self, name: str, value: str) -> str:
        shown = self.view.state.options.odds
        return slot_id(self.fighter.turn.id, name, value) if shown else ""

    def input(
        self, name: str, field: forms.Field, usual: int | None, *shortcuts: tuple[str, int, bool]
    ) -> Input:
        number = field if isinstance(field, WholeNumberField) else None
        return Input(
            # A new turn gets new inputs, so that nothing typed is carried over.
            id=f"{name}-{self.fighter.turn.id}",
            name=name,
            label=str(field.label),
            value=self.typed.get(name, "" if usual is None else str(usual)),
            kind="text"
            if not number
            else "signed"
            if number.takes_signs and not shortcuts
            else "number",
            shortcuts=shortcuts,
        )
