"""Which pictures a table needs, and keeping their number bounded."""

from collections.abc import Iterable

from django.utils import timezone

from sns_site.rules.history import UNDO_DEPTH
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.limits import MAX_FIGHTERS
from sns_site.rules.model.state import State
from sns_site.tables.journal.snapshot import current
from sns_site.tables.sheets import stored_sheets

from .models import Picture, PictureUse

# So many pictures that are no longer in use are kept, since undo may bring them back.
SPARE = {PictureUse.PORTRAIT: UNDO_DEPTH + MAX_FIGHTERS, PictureUse.BACKDROP: 10}


def keys_in(state: State, stored: Iterable[Fighter] = ()) -> set[str]:
    keys = {sheet.portrait for sheet in (*state.fighters.values(), *stored)}
    return (keys | {state.backdrop.picture if state.backdrop else ""}) - {""}


def keep(table_id: str, pictures: Iterable[Picture]) -> None:
    """Save pictures that are about to be used. The table must be locked."""
    own = Picture.objects.filter(table=table_id)
    stored = (row.sheet for row in stored_sheets.all_of(table_id))
    in_use = keys_in(current(table_id).state, stored)
    own.filter(key__in=in_use).update(needed=timezone.now())
    for use, count in SPARE.items():
        unused = own.filter(use=use).exclude(key__in=in_use).order_by("-needed")
        own.filter(pk__in=list(unused.values_list("pk", flat=True)[count:])).only("pk").delete()
    Picture.objects.bulk_create(pictures, ignore_conflicts=True)


def copy_portraits(source_id: str, target_id: str, sheets: Iterable[Fighter]) -> None:
    """For sheets that are about to be copied to another table, which must be locked."""
    if keys := {sheet.portrait for sheet in sheets if sheet.portrait}:
        found = Picture.objects.filter(table=source_id, key__in=keys)
        keep(
            target_id,
            [Picture.of(target_id, PictureUse(each.use), bytes(each.webp)) for each in found],
        )
