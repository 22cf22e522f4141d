from sns_site.rules.protocols import Preset
from sns_site.tables.models import MAX_READY, ReadyCharacter

from .samples import sample_characters


def stock_ready(table_id: str, preset: Preset) -> int:
    """Add the samples whose names the list lacks, as far as it has room. Returns how many."""
    names = [row.sheet.name for row in ReadyCharacter.objects.filter(table=table_id)]
    missing = [sheet for sheet in sample_characters(preset) if sheet.name not in names]
    rows = (ReadyCharacter.of(table_id, sheet) for sheet in missing[: MAX_READY - len(names)])
    return len(ReadyCharacter.objects.bulk_create(rows))
