"""Filling a table's library: with the samples, or from another table."""

from django.db import transaction
from django.utils.translation import gettext as _

from inventory import catalogue
from sns_site.rules.protocols import Preset
from sns_site.tables.models import Table

from .models import MAX_ENCOUNTERS, MAX_ENEMIES, Encounter, Enemy, Group
from .samples import sample_encounter, sample_enemies


class LibraryFull(Exception):
    def __init__(self) -> None:
        message = _("A table holds at most {enemies} library enemies and {encounters} encounters.")
        super().__init__(message.format(enemies=MAX_ENEMIES, encounters=MAX_ENCOUNTERS))


def check_size(table_id: str) -> None:
    """Call it inside the transaction that adds something."""
    enemies = Enemy.objects.filter(table=table_id).count()
    if enemies > MAX_ENEMIES or Encounter.objects.filter(table=table_id).count() > MAX_ENCOUNTERS:
        raise LibraryFull


def stock_library(table: Table, preset: Preset) -> None:
    enemies = {role: Enemy.of(table.pk, sheet) for role, sheet in sample_enemies(preset).items()}
    Enemy.objects.bulk_create(enemies.values())
    name, groups = sample_encounter(preset)
    encounter = Encounter.objects.create(table=table, name=name)
    Group.objects.bulk_create(
        Group(encounter=encounter, enemy=enemies[role], count=count, hidden=hidden)
        for role, count, hidden in groups
    )


@transaction.atomic
def copy_library(source_id: str, target_id: str) -> None:
    """Copy catalogue and enemies, each in place of one of the same name, and new encounters."""
    entries = list(catalogue.search(source_id, ""))
    for sample in (True, False):
        catalogue.store(target_id, (e.item for e in entries if e.sample == sample), sample=sample)

    present = {enemy.sheet.name: enemy for enemy in Enemy.objects.filter(table=target_id)}
    copies = {}
    for enemy in Enemy.objects.filter(table=source_id):
        copy = copies[enemy.pk] = present.pop(enemy.sheet.name, Enemy(table_id=target_id))
        copy.sheet = enemy.sheet
        copy.save()

    known = Encounter.objects.filter(table=target_id).values_list("name")
    for encounter in list(Encounter.objects.filter(table=source_id).exclude(name__in=known)):
        new = Encounter.objects.create(table_id=target_id, name=encounter.name)
        Group.objects.bulk_create(
            Group(encounter=new, enemy=copies[g.enemy_id], count=g.count, hidden=g.hidden)
            for g in encounter.groups.all()
        )
    check_size(target_id)
