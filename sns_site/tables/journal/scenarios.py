"""Turning a scenario into a live table."""

from random import SystemRandom

from django.db import transaction

from sns_site.rules.history import Advance
from sns_site.rules.scenarios.files import Scenario, play_through

from ..models import Table
from .snapshot import load
from .writing import new_command_id, open_table, record


@transaction.atomic
def save_scenario(name: str, scenario: Scenario) -> Table:
    """Save a scenario with its accepted steps in the undo history."""
    table = open_table(name, scenario.state)
    snapshot = load(table.pk)
    for played in play_through(scenario, SystemRandom()):
        if isinstance(played.outcome, Advance):
            snapshot = record(snapshot, played.outcome, new_command_id())
    return table
