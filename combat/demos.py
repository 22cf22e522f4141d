"""A fight for each preset that is ready to play."""

from msgspec.structs import replace

from inventory.samples import sample_items
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.protocols import Preset
from sns_site.rules.scenarios.files import Scenario, ScenarioStep, lay_table
from sns_site.rules.wording.event_kinds import Field

from .samples import (
    sample_deployment,
    sample_encounter,
    sample_fighter,
)

# So that the demo opens on the party's turn.
PARTY_ROLLS = {"Anna": [1], "Boris": [5], "Clara": [5]}


def demo_scenario(preset: Preset) -> Scenario:
    items = sample_items(preset)

    def hero(sheet: Fighter, pack: dict[str, int], **skills: int) -> Fighter:
        carried = tuple(replace(items[role], count=count) for role, count in pack.items())
        return replace(sheet, items=sheet.items + carried, skills=replace(sheet.skills, **skills))

    party = [
        hero(
            sample_fighter(preset, "Anna", 3, 20, 10, "blade", "clothing"),
            {"pistol": 1, "ammo": 12, "thrown": 3, "tonic": 1},
            trade=2,
        ),
        hero(
            sample_fighter(preset, "Boris", 3, 24, 6, "heavy", "armour"),
            {"grenade": 2, "tool_2": 1, "leather": 2, "scrap": 3, "tonic": 1},
            craft=3,
        ),
        hero(
            sample_fighter(preset, "Clara", 3, 18, 8, "automatic", "clothing"),
            {"knife": 1, "tool_2": 1, "parts_a": 2, "device": 1, "tonic": 2},
            tech=3,
            medicine=3 if Field.DIE in preset.fields else 8,
        ),
    ]
    (name, _groups), deployment = sample_encounter(preset), sample_deployment(preset)
    soldier, boss, shooter = (group.fighter.name for group in deployment.groups)
    rolls = PARTY_ROLLS | {f"{soldier} 1": [5], f"{soldier} 2": [6], boss: [6], shooter: [6]}
    start = ScenarioStep(deployment, rolls, expect=None, gm=True)
    return Scenario(name, lay_table(preset.new_state(), party, []), [start])
