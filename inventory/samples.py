"""Starter catalogues. The rule texts list no items, so all of these are sample values."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from sns_site.rules.model.items import Item, Kind, Material, Mode, RepairClass, Speed
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field

_SIMPLE, _COMPLEX = RepairClass.SIMPLE_WEAPON, RepairClass.COMPLEX_WEAPON


# By role. A round costs 1, and a plain outfit of sidearm, blade and coat about 150.
_PRICES = {
    **{"knuckles": 10, "knife": 15, "thrown": 12, "blade": 40, "long_blade": 60, "heavy": 70},
    **{"pistol": 80, "double": 70, "crossbow": 60, "rifle": 150, "automatic": 300, "hightech": 600},
    **{"grenade": 40, "ammo": 1, "bolts": 1, "cells": 4, "tonic": 25},
    **{"shield": 20, "clothing": 30, "armour": 100, "heavy_armour": 500},
    **{"tool_1": 20, "tool_2": 80, "tool_3": 250, "rope": 5, "device": 30},
    **{"scrap": 2, "cloth": 2, "leather": 4, "plating": 10, "parts_a": 8, "parts_b": 25},
}


def sample_items(preset: Preset) -> dict[str, Item]:
    """By their role, which the demos and sample enemies refer to, in the active language."""
    unpriced = _SETTINGS[preset.setting]() | _everywhere()
    items = {role: replace(item, price=_PRICES[role]) for role, item in unpriced.items()}
    if Field.BONUS in preset.fields:
        return items
    # Dice pools know no bonus, so there a weapon's whole edge is its damage.
    return {
        role: replace(item, damage=item.bonus + item.damage, bonus=0) if item.is_weapon else item
        for role, item in items.items()
    }


def _blade(name: str, speed: Speed, bonus: int, damage: int, *modes: Mode) -> Item:
    return Item(
        name=name,
        kind=Kind.MELEE,
        speed=speed,
        bonus=bonus,
        damage=damage,
        modes=frozenset({Mode.NORMAL, *modes}),
        range_step=5,
        repair=_SIMPLE,
    )


def _gun(
    name: str, speed: Speed, bonus: int, damage: int, *modes: Mode, load: tuple[int, str]
) -> Item:
    magazine, ammo = load
    return Item(
        name=name,
        kind=Kind.RANGED,
        speed=speed,
        bonus=bonus,
        damage=damage,
        modes=frozenset({Mode.NORMAL, *modes}),
        range_step=25 if speed is Speed.RIFLE else 10,
        magazine=magazine,
        ammo=ammo,
        repair=_COMPLEX,
    )


def _grenade(name: str, bonus: int, damage: int) -> Item:
    return Item(
        name=name,
        kind=Kind.GRENADE,
        speed=Speed.THROWN,
        bonus=bonus,
        damage=damage,
        modes=frozenset({Mode.GRENADE}),
    )


def _armour(name: str, protection: int, repair: RepairClass, material: str) -> Item:
    return Item(
        name=name, kind=Kind.ARMOUR, protection=protection, repair=repair, material=material
    )


def _part(name: str, material: str = "") -> Item:
    return Item(name=name, kind=Kind.PART, material=material or name)


def _steam() -> dict[str, Item]:
    cartridges, cells = _("Cartridges"), _("Aether cells")
    coil_gun = _gun(_("Coil carbine"), Speed.RIFLE, 3, 2, Mode.AIMED, Mode.TRIPLE, load=(9, cells))
    return {
        "knife": _blade(_("Dagger"), Speed.SHORT, 1, 0, Mode.AIMED, Mode.THROW),
        "blade": _blade(_("Sabre"), Speed.STANDARD, 2, 0, Mode.AIMED),
        "long_blade": _blade(_("Longsword"), Speed.BASTARD, 2, 1, Mode.AIMED),
        "heavy": _blade(_("Boarding axe"), Speed.TWO_HANDED, 2, 2),
        "thrown": _blade(_("Throwing knife"), Speed.THROWN, 1, 0, Mode.THROW),
        "pistol": _gun(_("Revolver"), Speed.PISTOL, 2, 1, Mode.AIMED, load=(6, cartridges)),
        "double": _gun(_("Twin pistol"), Speed.PISTOL, 1, 1, Mode.DOUBLE, load=(2, cartridges)),
        "rifle": _gun(
            _("Repeating rifle"), Speed.RIFLE, 3, 1, Mode.AIMED, Mode.SALVO, load=(8, cartridges)
        ),
        "automatic": _gun(
            _("Crank gun"), Speed.RIFLE, 2, 1, Mode.BURST, Mode.SALVO, Mode.HAIL,
            load=(18, cartridges),
        ),
        "hightech": replace(coil_gun, repair=RepairClass.HIGHTECH_WEAPON),
        "grenade": _grenade(_("Clockwork bomb"), 3, 2),
        "shield": Item(name=_("Buckler"), kind=Kind.SHIELD, bonus=1),
        "clothing": _armour(_("Padded greatcoat"), 1, RepairClass.CLOTHING, _("Cloth")),
        "armour": _armour(_("Leather cuirass"), 2, RepairClass.ARMOUR, _("Leather")),
        "heavy_armour": _armour(_("Steam harness"), 3, RepairClass.HIGHTECH_ARMOUR, _("Brass")),
        "tonic": Item(name=_("Healing tonic"), heal=4),
        "ammo": Item(name=cartridges, kind=Kind.AMMO),
        "cells": Item(name=cells, kind=Kind.AMMO),
        "plating": _part(_("Brass")),
        "device": Item(name=_("Pocket barometer"), material=_("Brass")),
    }  # fmt: skip


def _wasteland() -> dict[str, Item]:
    bullets, cells, circuits = _("Bullets"), _("Power cells"), _("Electronics")
    laser = _gun(_("Pulse laser"), Speed.RIFLE, 3, 2, Mode.AIMED, Mode.TRIPLE, load=(12, cells))
    return {
        "knife": _blade(_("Hunting knife"), Speed.SHORT, 1, 0, Mode.AIMED, Mode.THROW),
        "blade": _blade(_("Machete"), Speed.STANDARD, 2, 0, Mode.AIMED),
        "long_blade": _blade(_("Nail bat"), Speed.BASTARD, 2, 1),
        "heavy": _blade(_("Sledgehammer"), Speed.TWO_HANDED, 2, 2),
        "thrown": _blade(_("Rebar javelin"), Speed.THROWN, 2, 0, Mode.THROW),
        "pistol": _gun(_("Pipe pistol"), Speed.PISTOL, 2, 0, Mode.AIMED, load=(8, bullets)),
        "double": _gun(_("Sawn-off shotgun"), Speed.PISTOL, 2, 1, Mode.DOUBLE, load=(2, bullets)),
        "rifle": _gun(_("Hunting rifle"), Speed.RIFLE, 3, 1, Mode.AIMED, load=(5, bullets)),
        "automatic": _gun(
            _("Assault rifle"), Speed.RIFLE, 3, 0, Mode.AIMED, Mode.BURST, Mode.SALVO, Mode.HAIL,
            load=(30, bullets),
        ),
        "hightech": replace(laser, repair=RepairClass.HIGHTECH_WEAPON),
        "grenade": _grenade(_("Pipe bomb"), 3, 2),
        "shield": Item(name=_("Road sign shield"), kind=Kind.SHIELD, bonus=1),
        "clothing": _armour(_("Patched duster"), 1, RepairClass.CLOTHING, _("Cloth")),
        "armour": _armour(_("Road leathers"), 2, RepairClass.ARMOUR, _("Leather")),
        "heavy_armour": _armour(_("Servo armour"), 3, RepairClass.HIGHTECH_ARMOUR, circuits),
        "tonic": Item(name=_("Stimpack"), heal=4),
        "ammo": Item(name=bullets, kind=Kind.AMMO),
        "cells": Item(name=cells, kind=Kind.AMMO),
        "plating": _part(circuits),
        "device": Item(name=_("Broken radio"), material=circuits),
    }  # fmt: skip


def _everywhere() -> dict[str, Item]:
    crossbow = _gun(_("Crossbow"), Speed.RIFLE, 2, 2, Mode.AIMED, load=(1, _("Bolts")))
    return {
        "knuckles": Item(
            name=_("Knuckleduster"),
            kind=Kind.KNUCKLES,
            speed=Speed.UNARMED,
            bonus=1,
            modes=frozenset({Mode.NORMAL, Mode.AIMED}),
        ),
        "crossbow": replace(crossbow, repair=_SIMPLE),
        "bolts": Item(name=_("Bolts"), kind=Kind.AMMO),
        "tool_1": Item(name=_("Pocket tools"), kind=Kind.TOOL, level=1),
        "tool_2": Item(name=_("Toolbox"), kind=Kind.TOOL, level=2),
        "tool_3": Item(name=_("Precision tools"), kind=Kind.TOOL, level=3),
        "scrap": _part(_(Material.SCRAP.label), Material.SCRAP.value),
        "parts_a": _part(_(Material.PARTS_A.label), Material.PARTS_A.value),
        "parts_b": _part(_(Material.PARTS_B.label), Material.PARTS_B.value),
        "cloth": _part(_("Cloth")),
        "leather": _part(_("Leather")),
        "rope": Item(name=_("Rope"), material=_("Cloth")),
    }


_SETTINGS = {"steam": _steam, "wasteland": _wasteland}
