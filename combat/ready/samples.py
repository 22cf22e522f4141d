"""Six ready characters for each setting. `tests.benchmarks.ready` measures their balance."""

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from combat.samples import armed
from inventory.samples import sample_items
from sns_site.rules.model.fighters import Fighter, Skill
from sns_site.rules.model.icons import Icon
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field
from sns_site.tables.sheets.scales import ATTRIBUTES, HEALTH, skill_scale, usual_character

PURSE = 40
_QUICK, _SLOW = ATTRIBUTES[Field.REFLEXES].strong, ATTRIBUTES[Field.REFLEXES].weak


class _Concept(Struct, frozen=True, kw_only=True):
    """How it differs from the blank sheet. Gear is named by its role among the sample items."""

    name: str
    icon: Icon
    ready: tuple[str, ...]
    pack: dict[str, int] = {}
    strong: tuple[Skill, ...]
    usual: tuple[Skill, ...] = ()
    weak: tuple[Skill, ...] = ()
    values: dict[str, int] = {}


def _steam() -> list[_Concept]:
    return [
        _Concept(
            name=_("Duellist"),
            icon=Icon.SABRE,
            ready=("blade", "shield", "clothing"),
            strong=(Skill.MELEE, Skill.ATHLETICS),
            weak=(Skill.RANGED,),
            values={"reflexes": _QUICK},
        ),
        _Concept(
            name=_("Gunslinger"),
            icon=Icon.REVOLVER,
            ready=("pistol", "clothing"),
            pack={"knife": 1},
            strong=(Skill.RANGED,),
            usual=(Skill.TRADE,),
            values={"reflexes": _QUICK},
        ),
        _Concept(
            name=_("Bruiser"),
            icon=Icon.AXE,
            ready=("heavy", "armour"),
            strong=(Skill.MELEE, Skill.UNARMED, Skill.DISCIPLINE),
            weak=(Skill.RANGED, Skill.DODGE),
            values={"reflexes": _SLOW, "health": HEALTH.strong},
        ),
        _Concept(
            name=_("Sharpshooter"),
            icon=Icon.RIFLE,
            ready=("rifle", "clothing"),
            pack={"knife": 1},
            strong=(Skill.RANGED,),
            weak=(Skill.MELEE, Skill.UNARMED),
            values={"health": HEALTH.weak},
        ),
        _Concept(
            name=_("Field surgeon"),
            icon=Icon.MEDIC,
            ready=("pistol", "armour"),
            pack={"tonic": 3},
            strong=(Skill.MEDICINE, Skill.DEXTERITY),
        ),
        _Concept(
            name=_("Engineer"),
            icon=Icon.MECHANIC,
            ready=("automatic", "armour"),
            pack={"grenade": 1, "tool_2": 1, "scrap": 2, "parts_a": 2},
            strong=(Skill.CRAFT, Skill.TECH, Skill.DEXTERITY),
            weak=(Skill.ATHLETICS,),
        ),
    ]


def _wasteland() -> list[_Concept]:
    return [
        _Concept(
            name=_("Road warrior"),
            icon=Icon.SABRE,
            ready=("blade", "shield", "armour"),
            strong=(Skill.MELEE,),
            weak=(Skill.RANGED,),
        ),
        _Concept(
            name=_("Drifter"),
            icon=Icon.HAT,
            ready=("double", "clothing"),
            pack={"knife": 1},
            strong=(Skill.RANGED, Skill.DODGE, Skill.TRADE),
        ),
        _Concept(
            name=_("Bruiser"),
            icon=Icon.HAMMER,
            ready=("heavy", "armour"),
            strong=(Skill.UNARMED,),
            weak=(Skill.RANGED, Skill.DODGE),
            values={"health": HEALTH.strong},
        ),
        _Concept(
            name=_("Hunter"),
            icon=Icon.RIFLE,
            ready=("rifle", "clothing"),
            pack={"knife": 1},
            strong=(Skill.RANGED,),
            weak=(Skill.MELEE, Skill.UNARMED),
            values={"health": HEALTH.weak},
        ),
        _Concept(
            name=_("Medic"),
            icon=Icon.MEDIC,
            ready=("pistol", "armour"),
            pack={"tonic": 3},
            strong=(Skill.MEDICINE, Skill.RANGED),
        ),
        _Concept(
            name=_("Tinkerer"),
            icon=Icon.MECHANIC,
            ready=("automatic", "armour"),
            pack={"grenade": 1, "tool_2": 1, "scrap": 2, "parts_a": 2},
            strong=(Skill.CRAFT, Skill.TECH),
        ),
    ]


def sample_characters(preset: Preset) -> list[Fighter]:
    """In the active language."""
    concepts = {"steam": _steam, "wasteland": _wasteland}[preset.setting]()
    return [_sheet(preset, concept) for concept in concepts]


def _sheet(preset: Preset, concept: _Concept) -> Fighter:
    blank, items = usual_character(preset, concept.name), sample_items(preset)
    levels = {
        skill.value: getattr(skill_scale(preset, skill), grade)
        for grade in ("weak", "usual", "strong")
        for skill in getattr(concept, grade)
        if skill in preset.skills
    }
    packed = (replace(items[role], count=count) for role, count in concept.pack.items())
    sheet = replace(
        blank,
        icon=concept.icon,
        skills=replace(blank.skills, **levels),
        items=(*armed(*(items[role] for role in concept.ready)), *packed),
        money=PURSE,
        **concept.values,
    )
    return replace(sheet, max_health=sheet.health)
