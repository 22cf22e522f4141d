import pytest
from django.urls import reverse

from sns_site.rules import commands as c
from sns_site.tables.browsers import COOKIE
from sns_site.tables.models import Occupant, Role
from sns_site.tables.seating import seat_of
from tests.rules.table import Table, enemy, hero


@pytest.fixture
def camp(sit):
    return sit(Table("ticks", hero("Anna"), hero("Spy", hidden=True), enemy("Guard")))


def join(camp, browser, **data):
    url = reverse("join", args=[camp.table.code])
    browser.get(url)
    return browser.post(url, data)


def is_seated(browser):
    return browser.get(browser.url("fight")).status_code == 200


def test_the_code_offers_only_the_visible_party(camp):
    page = camp.browser().get(reverse("join", args=[camp.table.code])).content.decode()
    assert ("Anna" in page, "Spy" in page, "Guard" in page) == (True, False, False)


@pytest.mark.parametrize("name", ["Spy", "Guard"])
def test_the_code_leads_to_no_other_character(camp, name):
    stranger = camp.browser()
    assert join(camp, stranger, fighter=camp[name].id).status_code == 422
    assert not is_seated(stranger)


def test_a_seat_lasts_a_year_in_a_cookie_that_is_not_stored(camp):
    cookie = join(camp, camp.browser(), fighter=camp["Anna"].id).cookies[COOKIE]
    assert (cookie["max-age"], cookie["httponly"]) == (365 * 24 * 3600, True)
    assert Occupant.objects.get().browser not in cookie.value


def test_two_players_with_one_name_get_two_characters(camp):
    for _ in range(2):
        join(camp, camp.browser(), name="Dora")
    assert camp["Dora"].id != camp["Dora 2"].id


def test_a_form_sent_twice_makes_one_character(camp):
    player = camp.browser()
    for _ in range(2):
        assert join(camp, player, name="Dora", nonce="once").status_code == 302
    assert len(camp.state.fighters) == 4


def test_a_bad_name_is_kept_with_its_reason(camp):
    response = join(camp, camp.browser(), name="x" * 81)
    assert response.status_code == 422
    assert "at most 80 characters" in response.text
    assert "x" * 81 in response.text


@pytest.mark.parametrize(("answer", "taken_over"), [({"approve": "on"}, True), ({}, False)])
def test_an_occupied_character_needs_the_gms_word(camp, answer, taken_over):
    old, new = camp.player("Anna"), camp.browser()
    assert join(camp, new, fighter=camp["Anna"].id).url == new.url("waiting")
    assert not is_seated(new)
    camp.gm.send("decide", Occupant.objects.get(approved=False).pk, **answer)
    assert (is_seated(new), is_seated(old)) == (taken_over, not taken_over)


def test_a_seats_own_link_needs_no_approval_and_leaves_the_address_bar(camp):
    first, second = camp.player("Anna"), camp.browser()
    response = second.get(seat_of(camp.pk, Role.PLAYER, camp["Anna"].id).get_absolute_url())
    assert (response.url, is_seated(first), is_seated(second)) == (first.url("fight"), True, True)


def test_a_removed_player_is_out_and_their_link_dead_and_undo_changes_neither(camp):
    anna, link = camp.player("Anna"), seat_of(camp.pk, Role.PLAYER, camp["Anna"].id)
    camp.gm.press(c.Start())
    camp.gm.send("remove-player", camp["Anna"].id)
    camp.gm.press(c.Undo())
    assert (is_seated(anna), anna.get(link.get_absolute_url()).status_code) == (False, 404)


def test_renewing_the_gms_link_keeps_only_this_browser(camp):
    other, old = camp.browser(Role.GM), seat_of(camp.pk, Role.GM).get_absolute_url()
    camp.gm.send("renew-link", "gm")
    assert (is_seated(camp.gm), is_seated(other), other.get(old).status_code) == (True, False, 404)


def test_renewing_a_players_link_leaves_the_player_seated(camp):
    anna, old = camp.player("Anna"), seat_of(camp.pk, Role.PLAYER, camp["Anna"].id)
    camp.gm.send("renew-link", camp["Anna"].id)
    assert (is_seated(anna), camp.browser().get(old.get_absolute_url()).status_code) == (True, 404)


@pytest.mark.parametrize(("wish", "status"), [("closed", 403), ("renew", 404)])
def test_the_gm_closes_joining_or_renews_the_code(camp, wish, status):
    camp.gm.send("set-joining", joining=wish)
    assert join(camp, camp.browser(), name="Dora").status_code == status
    assert len(camp.state.fighters) == 3


def test_a_seat_whose_character_is_gone_chooses_again_even_if_joining_is_closed(camp):
    anna = camp.player("Anna")
    camp.gm.send("set-joining", joining="closed")
    assert anna.get(anna.url("choose-again")).status_code == 403
    camp.gm.press(c.Remove(camp["Anna"].id))
    assert "Your character is not at the table." in anna.read("fight")
    assert anna.post(anna.url("choose-again"), {"name": "Dora"}).status_code == 302


def test_after_ten_wrong_codes_even_the_right_one_must_wait(camp):
    guesser, right = camp.browser(), reverse("join", args=[camp.table.code])
    assert {guesser.get(f"/j/00000{n}/").status_code for n in range(10)} == {404}
    assert guesser.get(right).status_code == 429
    assert guesser.get(right, REMOTE_ADDR="127.0.0.2").status_code == 200


def test_the_first_page_lists_only_this_browsers_tables(camp, sit):
    sit(Table("ticks"), name="Elsewhere")
    page = camp.player("Anna").get("/").text
    assert ("Docks" in page, "Elsewhere" in page) == (True, False)


def test_a_request_can_be_withdrawn(camp):
    camp.player("Anna")
    new = camp.browser()
    join(camp, new, fighter=camp["Anna"].id)
    assert new.post(new.url("waiting")).url == "/"
    assert not Occupant.objects.filter(approved=False).exists()
