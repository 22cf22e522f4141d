"""The short dialogs around a fight."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from sns_site.rules.actions.answer import Answer, Choice
from sns_site.rules.actions.base import Command
from sns_site.rules.actions.fight import Start
from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.actions.join import Join
from sns_site.rules.actions.marker import AddMarker
from sns_site.rules.actions.undo import Supply
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import MAX_TICK
from sns_site.rules.model.state import Fight
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Option
from sns_site.tables.fields import Change, field_for, setting_field
from sns_site.tables.forms import CommandForm

from .sheets import has_field

_WHEN = {"tick": _("At tick"), "round": _("In round")}


class MarkerForm(CommandForm):
    name = field_for(AddMarker, "name", label=_("What happens"))
    at = field_for(AddMarker, "at", counter=True, help_text=_("+5 is five from now."))
    secret = field_for(AddMarker, "secret", label=_("Secret"))

    def __init__(self, data: QueryDict | None, view: View) -> None:
        super().__init__(data)
        self._fight = view.state.fight or Fight()
        self.fields["at"].label = _WHEN[view.preset.clock.unit]

    def command(self) -> Command:
        marker = AddMarker(**self.cleaned_data)
        now = self._fight.now_for(secret=marker.secret) if isinstance(marker.at, Change) else 0
        return replace(marker, at=max(0, min(now + marker.at, MAX_TICK)))


class RollForm(CommandForm):
    count = field_for(RollDice, "count", label=_("Dice"), initial=1)
    sides = field_for(RollDice, "sides", label=_("Sides"), initial=6)
    modifier = field_for(RollDice, "modifier", label=_("Modifier"), initial=0)
    name = field_for(RollDice, "name", label=_("What for"))
    pool = field_for(RollDice, "pool")
    secret = field_for(RollDice, "secret", label=_("Secret"))

    def __init__(self, data: QueryDict | None, view: View, roller: Fighter | None) -> None:
        house, pools = view.state.house, Feature.POOLS in view.preset.offers
        super().__init__(data, initial={"pool": True, "sides": house.pool_die} if pools else {})
        label = _("Count successes ({lowest} or more)")
        self.fields["pool"].label = label.format(lowest=house.lowest_success)
        self._who = roller.id if roller else None
        if roller:
            del self.fields["secret"]

    def command(self) -> Command:
        return RollDice(who=self._who, **self.cleaned_data)


class SupplyForm(CommandForm):
    """For dice with too many faces to give each a button."""

    value = field_for(Supply, "value", label=_("Result"), required=True)

    def __init__(self, data: QueryDict | None, cue: str) -> None:
        super().__init__(data)
        self._cue = cue

    def command(self) -> Command:
        return Supply(cue=self._cue, **self.cleaned_data)


class AnswerForm(CommandForm):
    """An answer with modifiers."""

    choice = field_for(Answer, "choice", label=_("Answer"), initial=Choice.DEFEND)
    modifier = field_for(Answer, "modifier", label=_("Defence modifier"), initial=0)
    check_modifier = field_for(
        Answer, "check_modifier", label=_("Discipline or Dexterity modifier"), initial=0
    )

    def __init__(self, data: QueryDict | None, **subject: Any) -> None:
        super().__init__(data)
        self._subject = subject

    def command(self) -> Command:
        return Answer(**self._subject, **self.cleaned_data)


class StartForm(CommandForm):
    """The ground, who is surprised, and modifiers on fighters' start ticks."""

    surprised = field_for(Start, "surprised", label=_("Surprised"))
    opening = setting_field(Start, Option.OPENING)
    field = field_for(Start, "field", label=_("On a field"))
    has_cover = field_for(Start, "has_cover", label=_("There is cover to take"), initial=True)

    def __init__(self, data: QueryDict | None, view: View) -> None:
        state = view.state
        super().__init__(
            data, initial={"field": has_field(state), "opening": state.options.opening}
        )
        self.advanced = ticks = set[str]()
        for fighter in state.standing if Feature.TICKS in view.preset.offers else ():
            label = _("{name}: start tick +").format(name=fighter.name)
            self.fields[fighter.id] = field_for(Join, "modifier", label=label, required=False)
            ticks.add(fighter.id)

    def command(self) -> Command:
        values = self.cleaned_data.items()
        modifiers = {who: by for who, by in values if by and who in self.advanced}
        return Start(modifiers, **{key: v for key, v in values if key not in self.advanced})
