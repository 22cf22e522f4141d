"""New tables, furnished with the samples that suit their rules."""

from django.db import transaction
from msgspec.structs import replace

from combat.demos import demo_scenario
from combat.preparation.library import stock_library
from combat.ready.stock import stock_ready
from inventory.catalogue import stock_samples
from sns_site.rules.model.state import State
from sns_site.rules.presets import PRESETS
from sns_site.rules.protocols import Preset
from sns_site.rules.scenarios.files import Scenario
from sns_site.tables.journal.scenarios import save_scenario
from sns_site.tables.models import Table


@transaction.atomic
def scenario_table(name: str, scenario: Scenario) -> Table:
    table = save_scenario(name, scenario)
    preset = PRESETS[scenario.state.rules]
    stock_samples(table, preset)
    stock_library(table, preset)
    stock_ready(table.pk, preset)
    return table


def empty_table(name: str, preset: Preset, like: State | None = None) -> Table:
    """With the house rules and options of the table that it is `like`, if there is one."""
    state = replace(preset.new_state(), options=like.options, house=like.house) if like else None
    return scenario_table(name, Scenario("", state or preset.new_state(), []))


def demo_table(preset: Preset) -> Table:
    scenario = demo_scenario(preset)
    return scenario_table(scenario.about, scenario)
