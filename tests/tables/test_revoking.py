"""Access ends with its revocation, also for a request that was under way."""

import pytest

from sns_site.rules.actions.free_roll import RollDice
from sns_site.tables.access import approvals, callers, seat_links, seating
from sns_site.tables.journal.snapshot import current
from sns_site.tables.models import Role
from tests.support.table import Table, hero


@pytest.fixture
def table(sit):
    return sit(Table("ticks", hero("Anna")))


@pytest.mark.parametrize(
    "ask",
    [
        lambda gm, anna: gm.press(RollDice()),
        lambda gm, anna: gm.get(gm.url("show-link", "gm")),
        lambda gm, anna: gm.send("renew-link", "gm"),
        lambda gm, anna: gm.send("remove-device", 2),
        lambda gm, anna: gm.send("set-dice", anna, real="on"),
        lambda gm, anna: gm.send("set-joining", joining="closed"),
        lambda gm, anna: gm.send("decide", 1, approve="on"),
    ],
)
def test_a_gm_who_is_revoked_after_the_first_check_gets_nothing(table, monkeypatch, ask):
    gm, anna, stamps = table.gm, table["Anna"].id, []

    def check_and_then_revoke(table_id):
        monkeypatch.undo()
        checked = current(table_id)
        approvals.renew_link(seating.seat_of(table_id, Role.GM), staying=[])
        stamps.append(current(table_id).stamp)
        return checked

    monkeypatch.setattr(callers, "current", check_and_then_revoke)
    assert ask(gm, anna).status_code == 404
    assert [current(table.pk).stamp] == stamps


def test_a_link_that_is_renewed_while_it_is_opened_seats_nobody(table, monkeypatch):
    seat, sit_down = seating.seat_of(table.pk, Role.PLAYER, table["Anna"].id), seating.sit_down

    def revoke_and_then_sit(*arguments):
        approvals.renew_link(seat, staying=[])
        return sit_down(*arguments)

    monkeypatch.setattr(seat_links, "sit_down", revoke_and_then_sit)
    assert table.browser().get(seat.get_absolute_url(), follow=True).status_code == 404
    assert current(table.pk).held_seats == ()


@pytest.mark.parametrize("wish", ["closed", "renew"])
def test_joining_that_ends_while_a_character_is_chosen_seats_nobody(table, monkeypatch, wish):
    gm, claim = table.gm, seating.claim

    def close_and_then_claim(*arguments):
        gm.send("set-joining", joining=wish)
        return claim(*arguments)

    monkeypatch.setattr(seating, "claim", close_and_then_claim)
    response = table.browser().post(f"/j/{table.table.code}/", {"fighter": table["Anna"].id})
    assert (response.status_code, current(table.pk).taken) == (422, set())
