"""Weapons, armour and everything else that can be carried."""

import unicodedata
from functools import lru_cache

from msgspec.structs import force_setattr, replace

from ..wording.labels import Labelled, Word
from ..wording.labels import gettext_noop as _
from .house_rules import HouseRules
from .limits import (
    MAX_NUMBER,
    Id,
    Money,
    Name,
    Note,
    Number,
    OptionalName,
    PerFighter,
    Positive,
    Signed,
)
from .record import Record


class Kind(Labelled, stored_as="Kind"):
    MELEE = "melee", _("Melee weapon")
    KNUCKLES = "knuckles", _("Knuckles")
    RANGED = "ranged", _("Ranged weapon")
    GRENADE = "grenade", _("Grenade")
    ARMOUR = "armour", _("Armour")
    SHIELD = "shield", _("Shield")
    TOOL = "tool", _("Tool")
    PART = "part", _("Spare part")
    AMMO = "ammo", _("Ammunition")
    OTHER = "other", _("Other")


class Speed(Labelled, stored_as="Speed"):
    UNARMED = "unarmed", _("Unarmed")
    SHORT = "short", _("Short one-handed")
    STANDARD = "standard", _("Standard one-handed")
    BASTARD = "bastard", _("Hand-and-a-half")
    TWO_HANDED = "two_handed", _("Two-handed")
    PISTOL = "pistol", _("Pistol")
    RIFLE = "rifle", _("Rifle")
    THROWN = "thrown", _("Thrown weapon")


class Mode(Labelled, stored_as="Mode"):
    NORMAL = "normal", _("Normal")
    AIMED = "aimed", _("Aimed")
    BURST = "burst", _("Burst")
    SALVO = "salvo", _("Salvo")
    HAIL = "hail", _("Hail of bullets")
    DOUBLE = "double", _("Double shot")
    TRIPLE = "triple", _("Triple shot")
    THROW = "throw", _("Throw")
    GRENADE = "grenade", _("Grenade throw")


class RepairClass(Labelled, stored_as="RepairClass"):
    SIMPLE_WEAPON = "simple_weapon", _("Simple weapon")
    CLOTHING = "clothing", _("Reinforced clothing")
    ARMOUR = "armour", _("Normal armour")
    COMPLEX_WEAPON = "complex_weapon", _("Complex weapon")
    HIGHTECH_ARMOUR = "hightech_armour", _("High-tech armour")
    HIGHTECH_WEAPON = "hightech_weapon", _("High-tech weapon")


class Material(Labelled, stored_as="Material"):
    """The parts that the rules name. Any other text is a material too."""

    SCRAP = "scrap", _("Scrap")
    PARTS_A = "parts_a", _("Weapon parts A")
    PARTS_B = "parts_b", _("Weapon parts B")


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """The same for `9 mm`, `9mm` and `9MM`."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def material_key(material: str) -> str:
    """The same for all spellings of one material."""
    return _MATERIAL_KEYS.get(plain_name(material), plain_name(material))


def material_name(material: str) -> str | Word:
    return _MATERIAL_WORDS.get(material, material)


_MATERIAL_WORDS = {material.value: material.word for material in Material}
# What people call these parts in either language, as `plain_name` writes it.
_MATERIAL_KEYS = {
    **dict.fromkeys(("scrap", "schrott"), Material.SCRAP),
    **dict.fromkeys(("parts_a", "weaponpartsa", "waffenteilea"), Material.PARTS_A),
    **dict.fromkeys(("parts_b", "weaponpartsb", "waffenteileb"), Material.PARTS_B),
}
WEAPON_KINDS = frozenset({Kind.MELEE, Kind.KNUCKLES, Kind.RANGED, Kind.GRENADE})
THROWING_MODES = frozenset({Mode.THROW, Mode.GRENADE})


class Item(Record, frozen=True, kw_only=True):
    name: Name
    kind: Kind = Kind.OTHER
    note: Note = ""
    speed: Speed = Speed.STANDARD
    bonus: Signed = 0
    damage: Signed = 0
    modes: frozenset[Mode] = frozenset({Mode.NORMAL})
    range_step: Positive = 10
    magazine: Number = 0
    ammo: OptionalName | None = None
    protection: Number = 0
    max_wear: Number = 0
    repair: RepairClass | None = None
    # If none is given, a part is made of what it is called, and anything else of scrap.
    material: OptionalName = ""
    level: Number = 0
    # A grenade's radius in metres. None is that of the house rules.
    blast: Number | None = None
    heal: Number = 0
    # The condition that using it gives, by its name in the table's list.
    grants: OptionalName = ""
    # Of one piece, when new.
    price: Money = 0

    id: Id = ""
    count: Positive = 1
    equipped: bool = False
    two_hands: bool = False
    loaded: Number = MAX_NUMBER
    jammed: bool = False
    wear: Number = 0
    wear_known: bool = True
    appraised_by: PerFighter[Id] = ()
    # The house rule on wear for its kind. `fitted` copies it here as the item comes to a table.
    usual_wear: Positive = 10

    def __post_init__(self) -> None:
        if not self.material:
            named = self.name if self.kind is Kind.PART else Material.SCRAP
            force_setattr(self, "material", str(_MATERIAL_KEYS.get(plain_name(named), named)))
        if self.loaded > self.magazine:
            force_setattr(self, "loaded", self.magazine)
        if self.wear and self.wear > self.wear_limit:
            force_setattr(self, "wear", self.wear_limit)
        if self.destroyed:
            force_setattr(self, "equipped", False)
            force_setattr(self, "wear_known", True)
        if self.equipped and not self.wear_known:
            force_setattr(self, "wear_known", True)
        if self.appraised_by and self.wear_known:
            force_setattr(self, "appraised_by", ())

    @property
    def title(self) -> str | Word:
        """Salvage names a new stack after its material, which may be one of the rules' own."""
        return material_name(self.name) if self.kind is Kind.PART else self.name

    @property
    def is_weapon(self) -> bool:
        return self.kind in WEAPON_KINDS

    @property
    def takes_a_hand(self) -> bool:
        return self.is_weapon or self.kind is Kind.SHIELD

    @property
    def can_be_equipped(self) -> bool:
        return self.takes_a_hand or self.kind is Kind.ARMOUR

    @property
    def can_be_used(self) -> bool:
        return bool(self.heal or self.grants) and not self.destroyed

    @property
    def can_be_reloaded(self) -> bool:
        return self.kind is Kind.RANGED or self.magazine > 0

    @property
    def needs_reloading(self) -> bool:
        return self.jammed or self.loaded < self.magazine

    @property
    def can_be_unloaded(self) -> bool:
        """A weapon that names no ammunition fills for nothing, and has no rounds to give back."""
        return bool(self.ammo and self.loaded)

    def is_ammunition_for(self, weapon: "Item") -> bool:
        loose = not (self.equipped or self.magazine)
        return loose and plain_name(self.name) == plain_name(weapon.ammo or "")

    @property
    def hands(self) -> int:
        """How many hands holding it takes (G2)."""
        always_two = self.speed in (Speed.TWO_HANDED, Speed.RIFLE)
        if self.kind is Kind.SHIELD:
            return 1
        return 2 if always_two or (self.speed is Speed.BASTARD and self.two_hands) else 1

    @property
    def wear_limit(self) -> int:
        """The wear that destroys it, or 0 for what never wears (W3, W4)."""
        if self.kind in (Kind.KNUCKLES, Kind.SHIELD):
            return 0
        if self.max_wear:
            return self.max_wear
        if self.kind is Kind.ARMOUR:
            return min(self.usual_wear * self.protection, MAX_NUMBER)
        return self.usual_wear if self.is_weapon else 0

    @property
    def shows_wear(self) -> bool:
        """A grenade is used up before its wear could matter."""
        return self.wear_limit > 0 and self.kind is not Kind.GRENADE

    @property
    def destroyed(self) -> bool:
        return 0 < self.wear == self.wear_limit

    @property
    def present_protection(self) -> int:
        """Its protection less what wear has cost (W4)."""
        if self.destroyed:
            return 0
        return max(0, self.protection - self.wear // self.usual_wear)


def usual_wear_of(kind: str, house: HouseRules) -> int:
    """What a weapon bears (W3), or what costs armour a point of protection (W4)."""
    return house.armour_wear if kind == Kind.ARMOUR else house.weapon_wear


def fitted(item: Item, house: HouseRules) -> Item:
    usual = usual_wear_of(item.kind, house)
    return item if item.usual_wear == usual else replace(item, usual_wear=usual)
