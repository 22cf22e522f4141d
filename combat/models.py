"""What the GM prepares. It lies outside the state, and is copied when it comes into play."""

import msgspec
from django.db import models
from msgspec.structs import replace

from sns_site.rules.actions.join import Join
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import MAX_NAME
from sns_site.tables.journal import storage
from sns_site.tables.models import Table

MAX_ENEMIES = 500
MAX_ENCOUNTERS = 200
MAX_GROUPS = 20


class Enemy(models.Model):
    """An entry of the enemy library. It is read and written through `sheet`."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="enemies")
    format = models.PositiveSmallIntegerField()
    data = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.sheet.name

    @classmethod
    def of(cls, table_id: str, sheet: Fighter) -> "Enemy":
        enemy = cls(table_id=table_id)
        enemy.sheet = sheet
        return enemy

    @property
    def sheet(self) -> Fighter:
        return storage.read_fighter(msgspec.json.encode(self.data), self.format)

    @sheet.setter
    def sheet(self, sheet: Fighter) -> None:
        self.format, self.data = storage.FORMAT, msgspec.to_builtins(sheet)


class Encounter(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=MAX_NAME)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def joins(self) -> tuple[Join, ...]:
        return tuple(group.join() for group in self.groups.all())


class Group(models.Model):
    """So many of one enemy in an encounter. Hidden ones are its reinforcements."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="groups")
    enemy = models.ForeignKey(Enemy, models.RESTRICT, related_name="groups")
    count = models.PositiveSmallIntegerField(default=1)
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.count} × {self.enemy}"

    def join(self) -> Join:
        return Join(replace(self.enemy.sheet, hidden=self.hidden), self.count)
