import msgspec
from django.db import models

from sns_site.rules.model.items import Item
from sns_site.tables.journal import storage
from sns_site.tables.models import Table

from .spreadsheet.sheets import MAX_ROWS

# A full catalogue must fit one file, or its export could not be imported.
MAX_ENTRIES = MAX_ROWS


class CatalogueEntry(models.Model):
    """A kind of item. What is handed out is a copy, which later edits leave alone."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="catalogue", db_index=False)
    # The name, folded for searching: SQLite itself ignores letter case only within ASCII.
    key = models.TextField()
    kind = models.CharField(max_length=20)
    sample = models.BooleanField(default=False)
    format = models.PositiveSmallIntegerField()
    data = models.JSONField()

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_entry_a_name")]

    def __str__(self) -> str:
        return self.item.name

    @classmethod
    def of(cls, table_id: str, item: Item, *, sample: bool) -> "CatalogueEntry":
        return cls(
            table_id=table_id,
            key=item.name.casefold(),
            kind=item.kind,
            sample=sample,
            format=storage.FORMAT,
            data=msgspec.to_builtins(item),
        )

    @property
    def item(self) -> Item:
        return storage.read_item(msgspec.json.encode(self.data), self.format)
