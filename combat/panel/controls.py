"""The parts that the action form is made of."""

from collections.abc import Mapping

from msgspec import Struct

from sns_site.rules.model.fighters import Fighter
from sns_site.rules.visibility.view import View
from sns_site.tables.live.fragments import Fragment

from ..odds.slots import slot_id
from .draft import Draft, DraftForm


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
    """One kind of action: its controls, the draft as they show it, and its button's label."""

    draft: Draft
    label: str
    main: list[Fragment] = []
    more: list[Fragment] = []
    summary: str = ""
    problem: str = ""

    def slots(self, name: str) -> dict[str, str]:
        """For each of these chips that keeps room for odds, its value and the slot's id."""
        groups = (each for each in self.main + self.more if isinstance(each, Chips))
        chips = (chip for group in groups if group.name == name for chip in group.chips)
        return {chip.value: chip.odds for chip in chips if chip.odds}


class Sitting(Struct, frozen=True):
    """Who fills in the form for whom, and the text that they typed, valid or not."""

    view: View
    fighter: Fighter
    typed: Mapping[str, str]

    def slot(self, name: str, value: str) -> str:
        shown = self.view.state.options.odds
        return slot_id(self.fighter.turn.id, name, value) if shown else ""

    def input(self, name: str, value: int | str | None, *shortcuts: tuple[str, int, bool]) -> Input:
        field = DraftForm.base_fields[name]
        signed = (getattr(field, "min_value", 0) or 0) < 0 and name not in ("metres", "wait")
        return Input(
            # A new turn gets new inputs, so that nothing typed is carried over.
            id=f"{name}-{self.fighter.turn.id}",
            name=name,
            label=str(field.label),
            value=self.typed.get(name, "" if value is None else str(value)),
            kind="text" if name == "name" else "signed" if signed else "number",
            shortcuts=shortcuts,
        )
