"""What has been chosen in the action form, and the command that it stands for."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from sns_site.rules.commands import Attack, Charge, Command, Pass, Reload, Sprint, Task, Wait
from sns_site.rules.model.fighters import Aim
from sns_site.rules.model.items import Mode
from sns_site.rules.model.limits import MAX_FIGHTERS, Id
from sns_site.rules.model.state import Errand
from sns_site.tables.fields import field_for
from sns_site.tables.forms import UNREADABLE, BaseForm, CommandForm

ACTIONS = ("attack", "charge", "reload", "sprint", "wait", "task", "pass")
BARE_HANDS = "hands"
FROM_PACK = "pack"
NOBODY = "nobody"
SAME_TARGET = "same"
OWN_TASK = "own"
LATER_SHOTS = ("second_shot", "third_shot")


class Draft(Struct, frozen=True, kw_only=True):
    """None stands for a choice that has not been made."""

    who: Id
    turn: Id | None = None
    tab: str | None = None
    weapon: str | None = None
    thrown: Id | None = None
    mode: Mode | None = None
    aim: Aim | None = None
    targets: tuple[str, ...] = ()
    second_shot: str | None = None
    third_shot: str | None = None
    distance: int | None = None
    modifier: int | None = None
    defence_modifier: int | None = None
    walk: int | None = None
    metres: int | None = None
    wait: int | None = None
    listed: str | None = None
    errand: Errand | None = None
    name: str | None = None
    extra_ip: int | None = None
    actions: int | None = None
    chargers: tuple[Id, ...] = ()

    @property
    def weapon_id(self) -> Id | None:
        if self.weapon == FROM_PACK:
            return self.thrown
        return None if self.weapon == BARE_HANDS else self.weapon

    def attack(self) -> Attack:
        return Attack(
            who=self.who,
            turn=self.turn,
            weapon=self.weapon_id,
            targets=self._targets(),
            distance=self.distance or 0,
            mode=self.mode,
            aim=self.aim,
            modifier=self.modifier or 0,
            defence_modifier=self.defence_modifier or 0,
            walk=self.walk or 0,
        )

    def command(self, action: str) -> Command:
        common: dict[str, Any] = {"who": self.who, "turn": self.turn}
        walk, modifier = self.walk or 0, self.modifier or 0
        match action:
            case "attack":
                return self.attack()
            case "charge":
                target, like = self.targets[0], self.attack()
                return Charge(attackers=self.chargers, target=target, turn=self.turn, like=like)
            case "reload":
                return Reload(**common, weapon=self.weapon_id, walk=walk)
            case "sprint":
                return Sprint(**common, metres=self.metres or 0, modifier=modifier)
            case "wait":
                return Wait(**common, cost=self.wait or 0)
            case "task":
                return Task(
                    **common,
                    errand=self.errand,
                    name=self.name or "",
                    modifier=self.extra_ip or 0,
                    cost=1 if self.actions is None else self.actions,
                    listed=self.listed not in (None, OWN_TASK),
                    walk=walk,
                )
        return Pass(**common)

    def _targets(self) -> tuple[Id, ...]:
        if NOBODY in self.targets or not self.targets:
            return ()
        later = (shot for shot in (self.second_shot, self.third_shot) if shot)
        return self.targets + tuple(self.targets[0] if s == SAME_TARGET else s for s in later)


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> tuple[str, ...]:
        return tuple(value or ())[:MAX_FIGHTERS]


def _optional_id() -> forms.Field:
    return field_for(Attack, "weapon")


class DraftForm(BaseForm):
    actor = _optional_id()
    who = field_for(Attack, "who", required=True)
    turn = _optional_id()
    tab = _optional_id()
    weapon = _optional_id()
    thrown = _optional_id()
    mode = field_for(Attack, "mode", label=_("Mode"))
    aim = field_for(Attack, "aim", label=_("Aim"))
    targets = IdsField(required=False)
    second_shot = _optional_id()
    third_shot = _optional_id()
    distance = field_for(Attack, "distance", label=_("Distance in m"), required=False)
    modifier = field_for(Attack, "modifier", label=_("Modifier"), required=False)
    defence_modifier = field_for(
        Attack, "defence_modifier", label=_("Defence modifier"), required=False
    )
    walk = field_for(Attack, "walk", label=_("Walk in m"), required=False)
    metres = field_for(Sprint, "metres", label=_("Metres"), required=False)
    wait = field_for(Wait, "cost", label=_("IP"), required=False)
    listed = _optional_id()
    errand = field_for(Task, "errand")
    name = field_for(Task, "name", label=_("What"))
    extra_ip = field_for(Task, "modifier", label=_("IP modifier"), required=False)
    actions = field_for(Task, "cost", label=_("Actions"), required=False)
    chargers = IdsField(required=False)

    def __init__(self, data: QueryDict) -> None:
        # A tab sends a third of the fields, and copying and cleaning the rest is not free.
        needed = {name: f for name, f in self.base_fields.items() if f.required or name in data}
        self.base_fields = needed  # type: ignore[misc]
        super().__init__(data)

    def draft(self) -> Draft:
        """Whatever is valid so far."""
        self.is_valid()
        chosen = {name: self.cleaned_data.get(name) for name in Draft.__struct_fields__}
        values: dict[str, Any] = {k: v for k, v in chosen.items() if v is not None}
        return Draft(**{"who": "", **values})


class ActionForm(DraftForm, CommandForm):
    """A draft as it is submitted, with the button that says what to do."""

    do = forms.ChoiceField(
        choices=[(action, action) for action in ACTIONS],
        error_messages={"required": UNREADABLE, "invalid_choice": UNREADABLE},
    )

    def clean(self) -> None:
        action, tab = self.cleaned_data.get("do"), self.cleaned_data.get("tab")
        if tab and tab != self.data.get("shown_tab", tab):
            raise forms.ValidationError(
                _("The form had not caught up with your choice. Tap again.")
            )
        if action in ("attack", "charge") and not self.cleaned_data.get("targets"):
            raise forms.ValidationError(_("Choose a target."))

    def command(self) -> Command:
        return self.draft().command(self.cleaned_data["do"])
