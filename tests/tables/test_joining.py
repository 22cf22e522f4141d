import pytest
from django.urls import reverse

from sns_site.rules import commands as c
from sns_site.tables.access import seating
from sns_site.tables.access.browsers import COOKIE
from sns_site.tables.access.seating import seat_of
from sns_site.tables.journal.snapshot import current
from sns_site.tables.models import Device, Role, SeatRequest
from tests.support.table import Table, enemy, hero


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
    assert Device.objects.get().browser not in cookie.value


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
    camp.gm.send("decide", SeatRequest.objects.get().pk, **answer)
    assert (is_seated(new), is_seated(old)) == (taken_over, not taken_over)


def test_a_seats_own_link_needs_no_approval_and_leaves_the_address_bar(camp):
    first, second = camp.player("Anna"), camp.browser()
    response = second.get(seat_of(camp.pk, Role.PLAYER, camp["Anna"].id).get_absolute_url())
    assert (response.url, is_seated(first), is_seated(second)) == (first.url("fight"), True, True)


def test_a_removed_player_is_out_and_their_link_dead_and_undo_changes_neither(camp):
    anna, link = camp.player("Anna"), seat_of(camp.pk, Role.PLAYER, camp["Anna"].id)
    camp.gm.press(c.Start())
    camp.gm.send("remove-device", anna.number)
    camp.gm.press(c.Undo())
    assert (is_seated(anna), anna.get(link.get_absolute_url()).status_code) == (False, 404)


def test_renewing_the_gms_link_keeps_only_this_browser(camp):
    other, old = camp.browser(Role.GM), seat_of(camp.pk, Role.GM).get_absolute_url()
    camp.gm.send("renew-link", "gm")
    assert (is_seated(camp.gm), is_seated(other), other.get(old).status_code) == (True, False, 404)


def test_renewing_a_players_link_keeps_those_whom_the_gm_names(camp):
    stranger, anna = camp.player("Anna"), camp.player("Anna")
    old = seat_of(camp.pk, Role.PLAYER, camp["Anna"].id)
    assert camp.gm.read("show-link", old.fighter).count('name="stay"') == 2
    camp.gm.send("renew-link", old.fighter, stay=anna.number)
    assert not is_seated(stranger)
    assert (is_seated(anna), camp.browser().get(old.get_absolute_url()).status_code) == (True, 404)


@pytest.mark.parametrize(("wish", "status"), [("closed", 403), ("renew", 404)])
def test_the_gm_closes_joining_or_renews_the_code(camp, wish, status):
    camp.gm.send("set-joining", joining=wish)
    assert join(camp, camp.browser(), name="Dora").status_code == status
    assert len(camp.state.fighters) == 3


def test_a_device_whose_character_is_gone_chooses_again_only_while_joining_is_open(camp):
    anna = camp.player("Anna")
    camp.gm.press(c.Remove(camp["Anna"].id))
    assert "Your character is not at the table." in anna.read("fight")
    for joining, status in (("closed", 403), ("open", 302)):
        camp.gm.send("set-joining", joining=joining)
        assert anna.post(anna.url("choose-again"), {"name": "Dora"}).status_code == status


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
    assert not SeatRequest.objects.exists()


def test_a_new_request_is_not_granted_by_the_answer_to_an_old_one(sit):
    camp = sit(Table("ticks", hero("Anna"), hero("Boris")))
    boris, _anna, new = camp.player("Boris"), camp.player("Anna"), camp.browser()
    join(camp, new, fighter=camp["Anna"].id)
    shown = SeatRequest.objects.get().pk
    join(camp, new, fighter=camp["Boris"].id)
    camp.gm.send("decide", shown, approve="on")
    assert (is_seated(new), is_seated(boris)) == (False, True)


def test_two_phones_that_ask_have_the_names_that_the_gm_sees(camp):
    camp.player("Anna")
    for name in ("Device 2 (iPhone)", "Device 3 (iPhone)"):
        phone = camp.browser()
        phone.defaults["HTTP_USER_AGENT"] = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)"
        join(camp, phone, fighter=camp["Anna"].id)
        assert name in phone.read("waiting")
    page = camp.gm.read("fight")
    for number in (2, 3):
        assert f"Device {number} (iPhone) asks to play Anna in place of Device 1." in page


@pytest.mark.parametrize(
    ("happening", "told"),
    [
        (lambda camp: camp.gm.send("remove-device", 1), "Anna is free now"),
        (lambda camp: camp.gm.press(c.Remove(camp["Anna"].id)), "no longer at the table"),
        (lambda camp: camp.gm.press(c.Set(who=camp["Anna"].id, hidden=True)), "no longer at the"),
        (lambda camp: camp.gm.send("decide", SeatRequest.objects.get().pk), "The GM has declined"),
    ],
)
def test_a_waiting_phone_is_told_what_has_happened(camp, happening, told):
    camp.player("Anna")
    new = camp.browser()
    join(camp, new, fighter=camp["Anna"].id)
    happening(camp)
    assert told in new.read("waiting")
    assert not is_seated(new)


def test_a_waiting_phone_does_not_learn_a_new_code(camp):
    camp.player("Anna")
    new = camp.browser()
    join(camp, new, fighter=camp["Anna"].id)
    camp.gm.send("set-joining", joining="renew")
    assert current(camp.pk).code not in new.read("waiting")
    assert new.get(new.url("choose-again")).status_code == 404


def test_only_so_many_devices_can_wait(camp):
    camp.player("Anna")
    asking = range(seating.MAX_REQUESTS + 1)
    answers = [join(camp, camp.browser(), fighter=camp["Anna"].id).status_code for _ in asking]
    assert answers == [302] * seating.MAX_REQUESTS + [422]


def test_a_character_that_is_given_back_is_free_and_has_a_new_link(camp):
    wrong, link = camp.player("Anna"), seat_of(camp.pk, Role.PLAYER, camp["Anna"].id)
    wrong.send("give-back", link.fighter)
    assert wrong.get(wrong.url("fight")).url == wrong.url("choose-again")
    assert not is_seated(wrong)
    assert camp.browser().get(link.get_absolute_url()).status_code == 404
    assert join(camp, camp.browser(), fighter=link.fighter).url == wrong.url("fight")
    made = wrong.post(wrong.url("choose-again"), {"name": "Dora"})
    assert made.url.startswith(wrong.url("sheet"))


def test_the_gms_browser_takes_no_character(camp):
    gm, anna = camp.gm, camp["Anna"].id
    assert join(camp, gm, fighter=anna).url == gm.url("fight")
    join(camp, gm, name="Dora")
    gm.get(seat_of(camp.pk, Role.PLAYER, anna).get_absolute_url(), follow=True)
    camp.player("Anna").get(seat_of(camp.pk, Role.GM).get_absolute_url(), follow=True)
    assert (current(camp.pk).taken, len(camp.state.fighters)) == (set(), 3)


def test_one_device_makes_only_so_many_characters_even_if_it_gives_them_back(camp):
    guest = camp.browser()
    for number in range(seating.MAX_CHARACTERS_PER_DEVICE):
        join(camp, guest, name=f"Twin{number}")
        assert guest.send("give-back", camp[f"Twin{number}"].id).status_code == 302
    assert "One device can make 6 characters" in join(camp, guest, name="Dora").text
    camp.gm.press(c.Remove(camp["Twin0"].id))
    assert join(camp, guest, name="Dora").status_code == 302


def test_many_browsers_cannot_fill_the_table_either(camp, monkeypatch):
    monkeypatch.setattr(seating, "MAX_PARTY_FOR_GUESTS", 3)
    answers = [join(camp, camp.browser(), name="Dora").status_code for _ in range(3)]
    assert answers == [302, 302, 422]


def test_a_newcomer_in_a_fight_gets_their_own_seat_although_the_gm_rolls_real_dice(camp):
    camp.gm.press(c.Start())
    camp.gm.send("set-dice", "gm", real="on")
    dora = camp.browser()
    join(camp, dora, name="Dora")
    seats = current(camp.pk).viewer(dora.identity).fighters
    assert [camp.state.fighters[who].name for who in seats] == ["Dora"]
