"""What the GM prepares. It lies outside the state, and is copied when it comes into play."""

from typing import Any

from django.db import models
from msgspec.structs import replace

from sns_site.rules.actions.fight import Deploy, Start
from sns_site.rules.actions.join import Join
from sns_site.rules.model.fighters import Side
from sns_site.rules.model.limits import MAX_NAME
from sns_site.rules.model.points import Point
from sns_site.tables.models import MAX_NOTE_TEXT, StoredSheet, Table

MAX_ENEMIES = 500
MAX_ENCOUNTERS = 200
MAX_GROUPS = 20


class Enemy(StoredSheet):
    """An entry of the enemy library."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="enemies")

    class Meta:
        ordering = ["pk"]


class Encounter(models.Model):
    """Enemies that come in together, and how their fight starts. Null is as the table has it."""

    # What a copy or an export takes along, besides the groups.
    SETTINGS = ("name", "notes", "surprised", "field", "opening", "has_cover")

    table = models.ForeignKey(Table, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=MAX_NAME)
    notes = models.TextField(max_length=MAX_NOTE_TEXT, blank=True, default="")
    surprised = models.CharField(max_length=20, blank=True, default="")
    field = models.BooleanField(null=True)
    opening = models.PositiveSmallIntegerField(null=True)
    has_cover = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def deploy(self) -> Deploy:
        start = Start(
            surprised=Side(self.surprised) if self.surprised else None,
            field=self.field,
            opening=self.opening,
            has_cover=self.has_cover,
        )
        return Deploy(tuple(group.join() for group in self.groups.select_related("enemy")), start)


class Group(models.Model):
    """So many of one enemy in an encounter. The fields mean what they do in `Join`."""

    SETTINGS = ("count", "hidden", "places", "arrives", "waits")

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="groups")
    enemy = models.ForeignKey(Enemy, models.RESTRICT, related_name="groups")
    count = models.PositiveSmallIntegerField(default=1)
    hidden = models.BooleanField(default=False)
    places = models.JSONField(default=list)
    arrives = models.PositiveIntegerField(null=True)
    waits = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.count} × {self.enemy}"

    @property
    def points(self) -> tuple[Point, ...]:
        return tuple((x, y) for x, y in self.places)

    def join(self) -> Join:
        sheet = replace(self.enemy.sheet, hidden=self.hidden)
        return Join(sheet, self.count, arrives=self.arrives, waits=self.waits, places=self.points)


def settings_of(row: object, model: type[Encounter | Group]) -> dict[str, Any]:
    """The values that make a row what it is, from a row or from its exported form."""
    return {name: getattr(row, name) for name in model.SETTINGS}
