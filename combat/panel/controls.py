"""The parts that the action form is made of."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.actions.base import Action
from sns_site.rules.field import point_text
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import Id
from sns_site.rules.model.points import Point
from sns_site.rules.visibility.view import View
from sns_site.tables.fields import WholeNumberField
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.live.tokens import Token, token_of

from ..odds.slots import slot_id


class Chip(Struct, frozen=True):
    value: str
    label: str
    hint: str = ""
    style: str = ""
    key: str = ""
    odds: str = ""
    token: Token | None = None
    # How far it is, and what it takes to get there.
    way: str = ""
    # The fighter whose token on the field stands for it, if that is not its value.
    about: Id = ""
    # What the big button says once this is chosen, so that it need not wait for the server.
    says: str = ""


class Chips(Fragment, frozen=True):
    template = "combat/panel/chips.html"

    name: str
    legend: str
    chips: tuple[Chip, ...]
    chosen: tuple[str, ...]
    several: bool = False
    style: str = ""
    # Tells it from other chips of its name.
    element: str = ""


class Shortcuts(Fragment, frozen=True):
    """Buttons that look like chips, and fill the input with the id `fills`."""

    template = "combat/panel/shortcuts.html"

    fills: str
    legend: str
    chips: tuple[Chip, ...]
    chosen: str
    style: str = ""


class Remark(Fragment, frozen=True):
    template = "combat/panel/remark.html"

    text: str
    is_warning: bool = False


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


class Sketch(Struct, frozen=True, kw_only=True):
    """What the picture of the field draws of a form. A tap on its ground fills `picks`."""

    picks: str = ""
    targets: tuple[Id, ...] = ()
    # How far the fighter may go, and where to.
    farthest: int = 0
    to: Point | None = None
    spot: Point | None = None
    blast: int = 0


class Tab(Struct, kw_only=True):
    """One kind of action: its controls, and their command or why there is none."""

    label: str = ""
    main: list[Fragment] = []
    more: list[Fragment] = []
    summary: str = ""
    command: Action | None = None
    problem: str = ""
    # Further actions of its kind, each on a button of its own.
    alternatives: list[tuple[str, Action]] = []
    # Whether the command's `to` is a walk on the field that may be left out.
    may_walk: bool = False
    sketch: Sketch = Sketch()
    # What must be read before the big button is tapped, and so never scrolls away.
    remark: Remark | None = None


def point_value(point: Point | None) -> str:
    return point_text(point) if point else ""


class Filling(Struct, frozen=True):
    """Who fills in the form for whom, and what they have `typed`, valid or not."""

    view: View
    fighter: Fighter
    typed: QueryDict
    # Only tokens need it.
    table: str = ""

    def token(self, fighter: Fighter) -> Token:
        return token_of(self.table, fighter)

    def point_input(self, name: str, field: forms.Field, point: Point | None) -> Input:
        """What was typed stays, unless it is empty."""
        value = self.typed.get(name) or point_value(point)
        label = _("{label} (you: {point})").format(
            label=field.label, point=point_value(self.fighter.at)
        )
        return Input(
            id=f"{name}-{self.fighter.turn.id}", name=name, label=label, value=value, kind="point"
        )

    def slot(self, name: str, value: str) -> str:
        shown = self.view.state.options.odds
        return slot_id(self.fighter.turn.id, name, value) if shown else ""

    def input(
        self, name: str, field: forms.Field, usual: int | None, *shortcuts: tuple[str, int, bool]
    ) -> Input:
        kind = "text"
        if isinstance(field, WholeNumberField):
            kind = "signed" if field.takes_signs and not shortcuts else "number"
        return Input(
            # A new turn gets new inputs, so that nothing typed is carried over.
            id=f"{name}-{self.fighter.turn.id}",
            name=name,
            label=str(field.label),
            value=self.typed.get(name, "" if usual is None else str(usual)),
            kind=kind,
            shortcuts=shortcuts,
        )
