"""New tables, furnished with the samples that suit their rules."""

from django.db import transaction

from combat.demos import demo_scenario
from combat.library import stock_library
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
    return table


def empty_table(name: str, preset: Preset) -> Table:
    return scenario_table(name, Scenario("", State(rules=preset.name), []))


def demo_table(preset: Preset) -> Table:
    scenario = demo_scenario(preset)
    return scenario_table(scenario.about, scenario)
