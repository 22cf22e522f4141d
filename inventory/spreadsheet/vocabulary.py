"""The columns, and the words by which a file may name them and their values."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from django.conf import settings
from django.utils import translation

from sns_site.rules.wording.event_kinds import Field
from sns_site.rules.wording.labels import Labelled

FIELDS = (
    *(Field.NAME, Field.KIND, Field.SPEED, Field.BONUS, Field.DAMAGE, Field.MODES),
    *(Field.RANGE_STEP, Field.MAGAZINE, Field.AMMO, Field.PROTECTION, Field.MAX_WEAR),
    *(Field.REPAIR, Field.MATERIAL, Field.LEVEL, Field.BLAST, Field.HEAL, Field.GRANTS),
    *(Field.PRICE, Field.NOTE),
)
"""What describes a kind of item, as opposed to the state of one piece."""

T = TypeVar("T", bound=Labelled)

_PLAIN_LETTERS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LONGEST_TERM = 200


def fold(text: str) -> str:
    """The same for `High-Tech Rüstung`, `hightech_ruestung` and `HIGHTECH-RÜSTUNG`."""
    lowered = unicodedata.normalize("NFKC", text.strip()[:_LONGEST_TERM]).casefold()
    return re.sub(r"[\W_]+", "", lowered.translate(_PLAIN_LETTERS))


def translations(message: str) -> list[str]:
    found = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found.append(translation.gettext(message))
    return found


def spellings(members: Iterable[T]) -> dict[str, T]:
    return {
        fold(spelling): member
        for member in members
        for spelling in (member.value, *translations(member.label))
    }


@cache
def _headers() -> dict[str, Field]:
    return spellings(FIELDS)


def field_named(header: object) -> Field | None:
    return _headers().get(fold(header)) if isinstance(header, str) and header else None
