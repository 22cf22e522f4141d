"""Copying what another table has prepared: its enemies, encounters and catalogue."""

from collections.abc import Container
from functools import partial

from django.utils.translation import gettext as _

from inventory import catalogue
from inventory.comparison import ComparisonText, compare, fingerprint, preview
from inventory.labels import describe, item_name
from sns_site.rules.protocols import Preset, TimeUnit
from sns_site.tables.sheets.notes import copy_notes, text_of
from sns_site.tables.wording import word

from ..models import Encounter, Enemy, Group, settings_of
from ..pictures.keeping import copy_portraits
from .library import check_size, compared_values, sheet_summary
from .wording import encounter_values, line_up_text


class Copy:
    """Things are matched by name. One that differs is kept, unless `save` is told to replace it."""

    def __init__(self, source_id: str, target_id: str, unit: TimeUnit, *, same_clock: bool) -> None:
        self._source, self._target = source_id, target_id
        self._values = partial(encounter_values, unit=unit)
        self._line_up = partial(line_up_text, unit=unit)
        tables = (target_id, source_id)
        here, there = (Enemy.objects.filter(table=table) for table in tables)
        self._enemies = compare(here, there, str, lambda enemy: enemy.sheet)
        planned = Encounter.objects.prefetch_related("groups__enemy")
        ours, theirs = (planned.filter(table=table) for table in tables)
        groups = (group for encounter in theirs for group in encounter.groups.all())
        # Ticks are no rounds, so under another clock these come by hand.
        self.retimed = [group for group in groups if group.arrives and not same_clock]
        for group in self.retimed:
            group.arrives, group.waits = None, True
        self._encounters = compare(ours, theirs, str, self._values)
        self._items = catalogue.compare_items(*map(catalogue.items_of, tables))

    def previews(self, preset: Preset) -> dict[str, ComparisonText]:
        return {
            "enemies": preview(
                self._enemies, str, lambda each: sheet_summary(each.sheet), _enemy_values
            ),
            "encounters": preview(self._encounters, str, self._line_up, self._values),
            "items": catalogue.preview_items(self._items, partial(describe, preset=preset)),
        }

    def fingerprint(self) -> str:
        return fingerprint(
            self._items,
            [enemy.sheet for enemy in self._enemies.new],
            [(old.sheet, new.sheet) for old, new in self._enemies.differing],
            [(each.name, self._values(each)) for each in self._encounters.new],
            [(self._values(old), self._values(new)) for old, new in self._encounters.differing],
        )

    def save(self, replacing: Container[str]) -> None:
        """Call it in a transaction, since it may raise `CatalogueFull` or `LibraryFull`."""
        self._save_items(replace="items" in replacing)
        counterparts = self._save_enemies(replace="enemies" in replacing)
        self._save_encounters(counterparts, replace="encounters" in replacing)
        check_size(self._target)

    def _save_items(self, *, replace: bool) -> None:
        items = self._items.new + [new for _old, new in self._items.differing if replace]
        entries = catalogue.search(self._source, "")
        samples = set(entries.filter(sample=True).values_list("key", flat=True))
        for sample in (True, False):
            chosen = (item for item in items if (item.name.casefold() in samples) == sample)
            catalogue.store(self._target, chosen, sample=sample)

    def _save_enemies(self, *, replace: bool) -> dict[int, Enemy]:
        """This table's enemy for each of the other table's, by the latter's primary key."""
        found = self._enemies
        coming = found.new + [new for _old, new in found.differing if replace]
        copy_notes(self._source, self._target, (enemy.sheet for enemy in coming))
        copy_portraits(self._source, self._target, (enemy.sheet for enemy in coming))
        added = {enemy.pk: Enemy.of(self._target, enemy.sheet) for enemy in found.new}
        Enemy.objects.bulk_create(added.values())
        if replace:
            for old, new in found.differing:
                old.sheet = new.sheet
                old.save()
        return added | {theirs.pk: ours for ours, theirs in found.same + found.differing}

    def _save_encounters(self, counterparts: dict[int, Enemy], *, replace: bool) -> None:
        def copied(theirs: Encounter, pk: int | None = None) -> tuple[Encounter, Encounter]:
            return Encounter(pk, table_id=self._target, **settings_of(theirs, Encounter)), theirs

        found = self._encounters
        added = list(map(copied, found.new))
        Encounter.objects.bulk_create(ours for ours, _theirs in added)
        replaced = [copied(theirs, ours.pk) for ours, theirs in found.differing if replace]
        Encounter.objects.bulk_update((ours for ours, _theirs in replaced), Encounter.SETTINGS)
        Group.objects.filter(encounter__in=[ours for ours, _theirs in replaced]).delete()
        Group.objects.bulk_create(
            Group(encounter=ours, enemy=counterparts[group.enemy_id], **settings_of(group, Group))
            for ours, theirs in added + replaced
            for group in theirs.groups.all()
        )


def _enemy_values(enemy: Enemy) -> dict[str, str]:
    sheet = enemy.sheet
    values = compared_values(sheet) | {
        _("Token"): word(sheet.icon) if sheet.icon else "–",
        _("Notes"): text_of(enemy.table_id, sheet.gm_note) or "–",
    }
    return values | {
        f"{item_name(item)} · {label}": value
        for item in sheet.items
        for label, value in catalogue.item_values(item).items()
    }
