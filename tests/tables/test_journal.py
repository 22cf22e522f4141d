from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import DatabaseError, connection

from sns_site.rules import history
from sns_site.rules.commands import Join, Redo, Remove, Undo
from sns_site.rules.refusals import Refused
from sns_site.rules.state import State
from sns_site.rules.viewer import GM
from sns_site.tables import journal
from sns_site.tables.models import Checkpoint
from sns_site.tables.snapshot import current
from tests.rules.table import hero


@pytest.fixture
def table(transactional_db):
    return journal.open_table("Docks", State(rules="ticks"))


def give(table, command, command_id=None):
    return journal.submit(table.pk, GM, command, command_id or journal.new_command_id())


def standing(table):
    saved = current(table.pk)
    return saved.version, sorted(fighter.name for fighter in saved.state.fighters.values())


def test_a_command_id_makes_one_step_even_after_it_was_undone(table):
    for _ in range(2):
        give(table, Join(hero("Anna")), "once")
    assert standing(table) == (1, ["Anna"])
    give(table, Undo())
    give(table, Join(hero("Anna")), "once")
    assert standing(table) == (2, [])


def test_states_past_the_undo_depth_are_dropped_and_the_log_stays(table, monkeypatch):
    monkeypatch.setattr(history, "UNDO_DEPTH", 2)
    monkeypatch.setattr(journal, "STEPS_A_PRUNING", 5)
    for name in "ABCDE":
        give(table, Join(hero(name)))
    kept = table.checkpoints.values_list("version", flat=True)
    assert sorted(kept) == [3, 4, 5]
    assert table.steps.filter(events__isnull=False).count() == 5
    give(table, Undo())
    give(table, Undo())
    with pytest.raises(Refused):
        give(table, Undo())
    give(table, Redo())
    assert standing(table) == (8, list("ABCD"))


def test_commands_from_many_threads_all_count_once(table):
    def join(name):
        try:
            give(table, Join(hero(name)), name)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(join, sorted("ABCDEFGHIJKL" * 3)))
    assert standing(table) == (12, list("ABCDEFGHIJKL"))


def test_a_step_that_fails_half_way_is_neither_saved_nor_shown(table, monkeypatch):
    def fail(*arguments, **options):
        raise DatabaseError

    published = []
    monkeypatch.setattr(journal, "publish", published.append)
    with pytest.raises(Refused):
        give(table, Remove("nobody"))
    with monkeypatch.context() as patch:
        patch.setattr(Checkpoint, "save", fail)
        with pytest.raises(DatabaseError):
            give(table, Join(hero("Anna")), "retried")
    assert (table.steps.count(), table.checkpoints.count(), published) == (0, 1, [])
    give(table, Join(hero("Anna")), "retried")
    assert [snapshot.version for snapshot in published] == [1]
