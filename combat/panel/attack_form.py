"""What has been chosen in the attack tab, and the command that it stands for."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from sns_site.rules.actions.attack import Attack
from sns_site.rules.actions.base import Command, tag_of
from sns_site.rules.actions.charge import Charge
from sns_site.rules.model.fighters import Aim
from sns_site.rules.model.items import Mode
from sns_site.rules.model.limits import MAX_FIGHTERS, MAX_NAME, MAX_SHOTS, Id
from sns_site.rules.model.points import Point
from sns_site.tables.fields import field_for
from sns_site.tables.forms import CommandForm

BARE_HANDS = "hands"
FROM_PACK = "pack"
NOBODY = "nobody"
SAME_TARGET = "same"


class Draft(Struct, frozen=True, kw_only=True):
    """None stands for a choice that has not been made."""

    who: Id
    turn: Id | None = None
    weapon: str | None = None
    thrown: Id | None = None
    mode: Mode | None = None
    # The weapon that the form showed when that mode was chosen.
    mode_of: Id | None = None
    aim: Aim | None = None
    targets: tuple[str, ...] = ()
    later_shots: tuple[str, ...] = ()
    spot: Point | None = None
    # As typed where nothing is measured, or as the GM rules where it is.
    distance: int | None = None
    ruled_distance: int | None = None
    to: Point | None = None
    shown_at: Point | None = None
    modifier: int | None = None
    defence_modifier: int | None = None
    walk: int | None = None

    def attack(self) -> Attack:
        weapon = self.thrown if self.weapon == FROM_PACK else self.weapon
        return Attack(
            who=self.who,
            turn=self.turn,
            weapon=None if weapon == BARE_HANDS else weapon,
            targets=self._targets(),
            spot=self.spot,
            distance=self.ruled_distance if self.distance is None else self.distance,
            to=self.to,
            shown_at=self.shown_at,
            mode=self.mode,
            aim=self.aim,
            modifier=self.modifier or 0,
            defence_modifier=self.defence_modifier or 0,
            walk=self.walk or 0,
        )

    def charge(self, attackers: tuple[Id, ...]) -> Charge:
        return Charge(
            attackers=attackers, target=self.targets[0], turn=self.turn, like=self.attack()
        )

    def _targets(self) -> tuple[Id, ...]:
        if NOBODY in self.targets or not self.targets:
            return ()
        later = (self.targets[0] if shot == SAME_TARGET else shot for shot in self.later_shots)
        return (*self.targets, *later)


def shot_name(number: int) -> str:
    return f"shot_{number}"


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> tuple[str, ...]:
        return tuple(each[:MAX_NAME] for each in (value or ())[:MAX_FIGHTERS])


class AttackForm(CommandForm):
    who = field_for(Attack, "who", required=True)
    turn = field_for(Attack, "turn")
    weapon = field_for(Attack, "weapon")
    thrown = field_for(Attack, "weapon")
    mode = field_for(Attack, "mode", label=_("Mode"))
    mode_of = field_for(Attack, "weapon")
    aim = field_for(Attack, "aim", label=_("Aim"))
    targets = IdsField(required=False)
    distance = field_for(Attack, "distance", label=_("Distance in m"), required=False)
    ruled_distance = field_for(Attack, "distance", label=_("Overrule the distance"))
    spot = field_for(Attack, "spot", label=_("Spot"))
    to = field_for(Attack, "to", label=_("Where to"))
    shown_at = field_for(Attack, "shown_at")
    modifier = field_for(Attack, "modifier", label=_("Modifier"), required=False)
    defence_modifier = field_for(
        Attack, "defence_modifier", label=_("Defence modifier"), required=False
    )
    walk = field_for(Attack, "walk", label=_("Walk in m"), required=False)

    def draft(self) -> Draft:
        """Whatever is valid so far."""
        self.is_valid()
        chosen = {name: self.cleaned_data.get(name) for name in Draft.__struct_fields__}
        values: dict[str, Any] = {
            name: value for name, value in chosen.items() if value is not None
        }
        shots = (self.data.get(shot_name(number)) for number in range(2, MAX_SHOTS + 1))
        later = tuple(shot[:MAX_NAME] for shot in shots if shot)
        return Draft(**{"who": "", **values}, later_shots=later)


class AttackCommandForm(AttackForm):
    """A draft as it is submitted, by the big button or for all who can attack."""

    chargers = IdsField(required=False)

    def clean(self) -> None:
        at_a_spot = self.cleaned_data.get("spot") and self.data.get("do") != tag_of(Charge)
        if not (self.cleaned_data.get("targets") or at_a_spot):
            raise forms.ValidationError(_("Choose a target."))

    def command(self) -> Command:
        if self.data.get("do") != tag_of(Charge):
            return self.draft().attack()
        return self.draft().charge(self.cleaned_data["chargers"])
