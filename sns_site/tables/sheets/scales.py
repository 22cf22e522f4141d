"""What is weak, usual and strong for a character. The numbers are ours, not the games'."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from sns_site.rules.checks import skills_of
from sns_site.rules.model.fighters import Fighter, Skill, Skills
from sns_site.rules.model.house_rules import HouseRules, step_for
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field


class Scale(NamedTuple):
    weak: int
    usual: int
    strong: int

    def __str__(self) -> str:
        return _("Weak {weak}, usual {usual}, strong {strong}").format_map(self._asdict())


POOL, BONUS = Scale(4, 6, 8), Scale(1, 2, 3)
HEALTH = Scale(10, 14, 20)
ATTRIBUTES = {
    **dict.fromkeys((Field.MAX_HEALTH, Field.MAX_FOCUS), HEALTH),
    Field.REFLEXES: Scale(5, 7, 10),
    Field.DIE: Scale(4, 6, 8),
    Field.WITS: Scale(4, 6, 8),
}
# Only those who have learnt these have any.
TRADES = frozenset({Skill.CRAFT, Skill.TECH, Skill.TRADE, Skill.MEDICINE})


def skill_scale(preset: Preset, skill: Skill) -> Scale:
    return POOL if skills_of(preset, preset.new_state())[skill].is_pool else BONUS


def usual_character(preset: Preset, name: str = "") -> Fighter:
    """The blank sheet."""
    common = (skill for skill in preset.skills if skill not in TRADES)
    return Fighter(
        name=name,
        health=HEALTH.usual,
        focus=HEALTH.usual if Field.FOCUS in preset.fields else 0,
        reflexes=ATTRIBUTES[Field.REFLEXES].usual,
        die=ATTRIBUTES[Field.DIE].usual,
        wits=ATTRIBUTES[Field.WITS].usual,
        skills=Skills(**{skill.value: skill_scale(preset, skill).usual for skill in common}),
    )


def hint_for(preset: Preset, house: HouseRules, setting: Field | Skill) -> str:
    """What a sheet's field says of its values, if anything."""
    if isinstance(setting, Skill):
        scale = skill_scale(preset, setting)
        hint = _("Dice. {scale}") if scale is POOL else _("Added to the die. {scale}")
        return hint.format(scale=scale)
    if setting is Field.REFLEXES:
        scale = ATTRIBUTES[setting]
        costs = "/".join(str(step_for(house.base_ip, reflexes)) for reflexes in scale)
        return _("{scale}: base cost {costs} IP").format(scale=scale, costs=costs)
    if setting in (Field.DIE, Field.WITS):
        return _("Sides of the die. {scale}").format(scale=ATTRIBUTES[setting])
    return str(ATTRIBUTES.get(setting, ""))
