"""Preparing encounters, and bringing in what the GM has prepared."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from sns_site.rules.actions.base import Command
from sns_site.rules.actions.fight import Deploy, Start
from sns_site.rules.actions.join import Join
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import MAX_FIGHTERS, MAX_TICK
from sns_site.rules.model.points import MAX_METRES, Point, distance, is_on_field
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.event_kinds import Field, Option
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.fields import Change, PointField, WholeNumberField, field_for, setting_field
from sns_site.tables.forms import BaseForm, CommandForm
from sns_site.tables.sheets.notes import NoteField
from sns_site.tables.sheets.stored_sheets import SheetReason
from sns_site.tables.wording import reason

from ..models import Encounter, Enemy, Group, settings_of
from .library import told_apart
from .wording import PARTY, places_text

_GONE = {"invalid_choice": _("That is no longer in the library.")}
_ARRIVES = {"tick": _("Arrives at tick"), "round": _("Arrives in round")}


class PlacesField(forms.Field):
    """Points, with semicolons between them."""

    def prepare_value(self, value: Any) -> Any:
        return places_text(value) if isinstance(value, tuple) else value

    def to_python(self, value: str | None) -> tuple[Point, ...]:
        points = tuple(filter(None, map(PointField().to_python, (value or "").split(";"))))
        if len(points) > MAX_FIGHTERS:
            raise forms.ValidationError(reason(Refused(Reason.TOO_MANY, limit=MAX_FIGHTERS)))
        return points


class GroupForm(BaseForm):
    """Who comes, how many, where and when."""

    advanced = ("places",)

    enemy = forms.ModelChoiceField(
        Enemy.objects.none(), label=_("Enemy"), empty_label=None, error_messages=_GONE
    )
    count = field_for(Join, "count", label=_("How many"), initial=1)
    distance = WholeNumberField(
        label=_("Metres from the party"),
        help_text=_("Empty: with the others."),
        min_value=0,
        max_value=MAX_METRES,
        required=False,
    )
    arrives = WholeNumberField(
        help_text=_("Empty: at once."), min_value=1, max_value=MAX_TICK, required=False
    )
    waits = field_for(Join, "waits", label=_("Waits until you bring it in"))
    hidden = setting_field(Fighter, Field.HIDDEN, label=_("Hidden from the players"))
    places = PlacesField(
        label=_("Places"),
        help_text=_("One for each, in metres ahead of the party and aside: 20, 5; −8, 0"),
        required=False,
    )

    def __init__(self, data: QueryDict | None, table_id: str, view: View, group: Group) -> None:
        points = group.points
        shown = {"places": points, "distance": distance(PARTY, points[0]) if points else None}
        super().__init__(
            data, initial=settings_of(group, Group) | shown | {"enemy": group.enemy_id}
        )
        self._group = group
        self.fields["arrives"].label = _ARRIVES[view.preset.clock.unit]
        field = self.fields["enemy"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Enemy.objects.filter(table=table_id)
        if group.pk:
            field.choices = [(each.pk, each.label) for each in told_apart(field.queryset)]

    def clean_enemy(self) -> Enemy:
        enemy: Enemy = self.cleaned_data["enemy"]
        check_can_fight(enemy.sheet)
        return enemy

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if data["arrives"] and data["waits"]:
            self.add_error("arrives", _("Give a time, or let it wait for you, but not both."))
        # Places that were typed count before the distance, which the form took from the old ones.
        places, metres = data.get("places", ()), data.get("distance")
        if places == self._group.points and metres != self.initial["distance"]:
            places = () if metres is None else _shifted(places, metres)
        if not all(map(is_on_field, places)):
            self.add_error(None, reason(Refused(Reason.OFF_THE_FIELD, metres=MAX_METRES)))
        data["places"] = [list(point) for point in places[: data["count"]]]

    def group(self) -> Group:
        for name in ("enemy", *Group.SETTINGS):
            setattr(self._group, name, self.cleaned_data[name])
        return self._group


def _shifted(places: tuple[Point, ...], metres: int) -> tuple[Point, ...]:
    """The same formation in the same direction, with its first so far from the party."""
    if not (places and (before := distance(PARTY, places[0]))):
        return ((metres, 0), *((x + metres, y) for x, y in places[1:]))
    dx, dy = (round(each * (metres - before) / before) for each in places[0])
    return tuple((x + dx, y + dy) for x, y in places)


class SummonForm(GroupForm, CommandForm):
    """A group for the board. In a fight, its time may be given as a change such as +5."""

    def __init__(self, data: QueryDict | None, table_id: str, view: View) -> None:
        super().__init__(data, table_id, view, Group())
        fight = view.state.fight
        self._now = fight.now if fight else 0
        del self.fields["places"]
        if not (fight.opening is not None if fight else view.state.options.field):
            del self.fields["distance"]
        self.fields["arrives"] = field_for(
            Join,
            "arrives",
            counter=True,
            label=self.fields["arrives"].label,
            help_text=_("+5 is five from now."),
        )

    def clean_arrives(self) -> int | None:
        at: int | None = self.cleaned_data["arrives"]
        if isinstance(at, Change):
            at = min(self._now + at, MAX_TICK)
        if at is not None and at < self._now:
            raise forms.ValidationError(
                _("That time has passed. It is {now} now.").format(now=self._now)
            )
        return at

    def command(self) -> Command:
        return self.group().join()


class DeployForm(CommandForm):
    encounter = forms.ModelChoiceField(Encounter.objects.none(), error_messages=_GONE)

    def __init__(self, data: QueryDict | None, table_id: str) -> None:
        super().__init__(data)
        field = self.fields["encounter"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Encounter.objects.filter(table=table_id)
        field.label = ""

    def clean_encounter(self) -> Deploy:
        """As its command, so that the groups that are checked are those that come."""
        encounter: Encounter = self.cleaned_data["encounter"]
        deploy = encounter.deploy()
        if not deploy.groups:
            raise forms.ValidationError(_("This encounter has no enemies yet. Add some first."))
        for group in deploy.groups:
            check_can_fight(group.fighter)
        return deploy

    def command(self) -> Command:
        deploy: Deploy = self.cleaned_data["encounter"]
        return deploy


class EncounterForm(BaseForm):
    name = field_for(Fighter, "name", label=_("Name"))
    surprised = field_for(Start, "surprised", label=_("Surprised"))
    field = forms.NullBooleanField(
        label=_("Field"),
        widget=forms.Select(
            choices=[
                (None, _("As usual")),
                (True, _("With a field")),
                (False, _("Without a field")),
            ]
        ),
    )
    opening = field_for(
        Start, "opening", label=_(Option.OPENING.label), help_text=_("Empty: as the table has it.")
    )
    has_cover = field_for(Start, "has_cover", label=_("There is cover to take"))
    notes = NoteField(
        label=_("Notes"), help_text=_("Only you see them."), widget=forms.Textarea({"rows": 4})
    )

    def __init__(self, data: QueryDict | None, encounter: Encounter) -> None:
        super().__init__(data, initial=settings_of(encounter, Encounter))
        self._encounter = encounter

    def encounter(self) -> Encounter:
        surprised = self.cleaned_data["surprised"]
        for name, value in (self.cleaned_data | {"surprised": str(surprised or "")}).items():
            setattr(self._encounter, name, value)
        return self._encounter


def check_can_fight(sheet: Fighter) -> None:
    if sheet.spent:
        raise forms.ValidationError(reason(Refused(SheetReason.SPENT, name=sheet.name)))
