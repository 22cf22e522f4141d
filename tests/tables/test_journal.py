from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import DatabaseError, connection, transaction
from hypothesis import given

from sns_site.rules import history
from sns_site.rules.actions.join import Join, Remove
from sns_site.rules.actions.undo import Redo, Undo
from sns_site.rules.model.state import State
from sns_site.rules.visibility.viewer import GM
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.journal import writing
from sns_site.tables.journal.rows import append_step
from sns_site.tables.journal.snapshot import current, load
from tests.support.strategies import chances, examples, some_command, tables
from tests.support.table import hero


@pytest.fixture
def table(transactional_db):
    return writing.open_table("Docks", State(rules="ticks"))


def give(table, command, command_id=None):
    return writing.submit(table.pk, GM, command, command_id or writing.new_command_id())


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
    monkeypatch.setattr(writing, "STEPS_BETWEEN_PRUNINGS", 5)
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
    def save_and_fail(*arguments, **options):
        append_step(*arguments, **options)
        raise DatabaseError

    published = []
    monkeypatch.setattr(writing, "publish", lambda _table, snapshot: published.append(snapshot))
    with pytest.raises(Refused):
        give(table, Remove("nobody"))
    with monkeypatch.context() as patch:
        patch.setattr(writing, "append_step", save_and_fail)
        with pytest.raises(DatabaseError):
            give(table, Join(hero("Anna")), "retried")
    assert (table.steps.count(), table.checkpoints.count(), published) == (0, 1, [])
    give(table, Join(hero("Anna")), "retried")
    assert [snapshot.version for snapshot in published] == [1]


@pytest.mark.django_db(transaction=True)
@examples(12)
@given(tables(), chances())
def test_the_kept_snapshot_is_always_what_the_database_holds(laid, chance):
    table = writing.open_table("Docks", laid.state)
    for _ in range(40):
        command, actor = some_command(chance, current(table.pk).state)
        with suppress(Refused):
            writing.submit(table.pk, actor, command, writing.new_command_id())
        assert current(table.pk) == load(table.pk)


def test_a_snapshot_that_was_rolled_back_is_not_kept(table):
    before = load(table.pk)
    with transaction.atomic():
        give(table, Join(hero("Ghost")))
        assert standing(table) == (1, ["Ghost"])
        transaction.set_rollback(True)
    # As another worker would: the same revision, and this one is not told.
    writing.take_step(before, GM, Join(hero("Anna")), "elsewhere")
    assert standing(table) == (1, ["Anna"])
