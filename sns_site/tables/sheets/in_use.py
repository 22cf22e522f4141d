"""Which of a fighter's or an item's values a table's rules make use of."""

from collections.abc import Iterable

from sns_site.rules.model.fighters import Skill
from sns_site.rules.presets import PRESETS
from sns_site.rules.protocols import Preset
from sns_site.rules.wording.event_kinds import Field

FIGHTING_SKILLS = (Skill.MELEE, Skill.UNARMED, Skill.RANGED, Skill.DODGE)
_OPTIONAL = frozenset().union(*(preset.fields for preset in PRESETS.values()))


def used_fields(preset: Preset, fields: Iterable[Field]) -> list[Field]:
    return [field for field in fields if field in preset.fields or field not in _OPTIONAL]
