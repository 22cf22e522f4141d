"""What the lists of other games call columns and kinds. These are guesses, which the GM checks."""

import re
from functools import cache

from msgspec import Struct

from sns_site.rules.model.items import Kind, Speed
from sns_site.rules.wording.event_kinds import Field

from .vocabulary import field_named, fold, spellings


class Sort(Struct, frozen=True):
    """A kind, and for some weapons their class."""

    kind: Kind
    speed: Speed | None = None


SORTS = (
    *(Sort(Kind.MELEE, speed) for speed in (None, Speed.SHORT, Speed.BASTARD, Speed.TWO_HANDED)),
    Sort(Kind.MELEE, Speed.THROWN),
    *(Sort(Kind.RANGED, speed) for speed in (None, Speed.PISTOL, Speed.RIFLE)),
    *(Sort(kind) for kind in Kind if kind not in (Kind.MELEE, Kind.RANGED)),
)

_HEADERS = {
    synonym: field
    for field, synonyms in {
        Field.NAME: "item itemname weapon weaponname bezeichnung gegenstand waffe artikel ware",
        Field.KIND: "type itemtype weapontype category group typ kategorie gattung waffenart",
        Field.DAMAGE: "dmg dam basedamage waffenschaden",
        Field.MAGAZINE: "mag shots clip capacity schuss kapazitaet",
        Field.PROTECTION: "armour armor dr rs ruestungsschutz panzerung",
        Field.PRICE: "cost costs value kosten wert",
        Field.NOTE: "notes description comment notizen beschreibung bemerkung anmerkung",
    }.items()
    for synonym in synonyms.split()
}

# The first that fits counts, so `Pistol ammunition` is ammunition.
_SORTS = (
    ("ammo|munition|patrone", Sort(Kind.AMMO)),
    ("shield|schild", Sort(Kind.SHIELD)),
    ("armou?r|ruestung|panzerung", Sort(Kind.ARMOUR)),
    ("grenade|granate|explosive|sprengstoff|bomb", Sort(Kind.GRENADE)),
    ("pistol|revolver|handgun|sidearm|faustfeuer", Sort(Kind.RANGED, Speed.PISTOL)),
    (
        "rifle|gewehr|shotgun|flinte|[ck]arbine|karabiner|bow|bo(e)?gen",
        Sort(Kind.RANGED, Speed.RIFLE),
    ),
    ("throw|wurf", Sort(Kind.MELEE, Speed.THROWN)),
    ("ranged|fernkampf|firearm|schusswaffe|feuerwaffe|gun|armbru", Sort(Kind.RANGED)),
    ("knuckle|schlagring", Sort(Kind.KNUCKLES)),
    ("twohand|zweihae?nd|polearm|stangenwaffe", Sort(Kind.MELEE, Speed.TWO_HANDED)),
    ("knife|knives|dagger|messer|dolch", Sort(Kind.MELEE, Speed.SHORT)),
    ("melee|nahkampf|blade|klinge|sword|schwert|axe|ae?xt|club|keule|hieb", Sort(Kind.MELEE)),
    ("tool|werkzeug", Sort(Kind.TOOL)),
)


def likely_field(header: object) -> Field | None:
    """A unit in brackets does not count, as in `Cost (gp)`."""
    if not (isinstance(header, str) and header):
        return None
    bare = re.split(r"[(\[]", header, maxsplit=1)[0]
    return field_named(header) or field_named(bare) or _HEADERS.get(fold(bare))


def likely_sort(text: str) -> Sort | None:
    folded = fold(text)
    if kind := kind_names().get(folded):
        return Sort(kind)
    return next((sort for words, sort in _SORTS if re.search(words, folded)), None)


@cache
def kind_names() -> dict[str, Kind]:
    return spellings(Kind)
