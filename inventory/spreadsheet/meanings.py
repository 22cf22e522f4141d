"""What a file's columns and kinds stand for: as guessed, or as the GM says."""

from collections.abc import Iterator

from msgspec import Struct

from sns_site.rules.wording.event_kinds import Field

from .document import Document, Grid
from .sheets import HEADER_SEARCH
from .synonyms import Sort, likely_field, likely_sort
from .vocabulary import field_named


class Meanings(Struct, frozen=True, kw_only=True):
    # By the columns' keys. Several may be the note.
    fields: dict[str, Field | None]
    # By the folded values of the column of kinds. What is not listed is guessed.
    sorts: dict[str, Sort | None] = {}
    # The values of that column whose rows are left out.
    unwanted: frozenset[str] = frozenset()
    # For the rows that have no kind of their own.
    usual_sort: Sort | None = None
    others_into_note: bool = False
    unreadable_into_note: bool = False


def likely_fields(document: Document) -> dict[str, Field | None]:
    fields: dict[str, Field | None] = {}
    for grid in document.grids:
        fields = dict(_likely_fields(grid)) | fields
    return fields


def _likely_fields(grid: Grid) -> Iterator[tuple[str, Field | None]]:
    """By a column's own name, else by a synonym, else by what it holds."""
    fields = {column: field_named(column.header) for column in grid.columns}
    for column in grid.columns:
        guess = likely_field(column.header)
        if not fields[column] and (guess is Field.NOTE or guess not in fields.values()):
            fields[column] = guess
    if Field.NAME not in fields.values():
        for field, fits in ((Field.NAME, _is_words), (Field.KIND, likely_sort)):
            free = (c for c in grid.columns if not fields[c] and field not in fields.values())
            samples = ((column, grid.texts(column)[:HEADER_SEARCH]) for column in free)
            fitting = (
                c for c, texts in samples if 2 * sum(bool(fits(t)) for t in texts) > len(texts)
            )
            if first := next(fitting, None):
                fields[first] = field
    return ((column.key, field) for column, field in fields.items())


def _is_words(text: str) -> bool:
    return 2 * sum(map(str.isalpha, text)) > len(text)
