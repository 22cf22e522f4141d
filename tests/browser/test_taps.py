"""The connection fails before, during and after a tap. It counts once, and the page says so."""

import re

import pytest
from playwright.sync_api import expect

from sns_site.rules.actions.edit import Set
from sns_site.rules.actions.free_roll import RollDice
from sns_site.rules.actions.wait import Wait
from tests.support.remote import Remote

from .devices import LAPTOP, PHONE
from .network import Network
from .tables import blade, enemy, fight, hero, join_path

FIGHTERS = hero("Anna", blade(), reflexes=9), hero("Boris", blade()), enemy("Guard", reflexes=2)


@pytest.fixture
def network(server):
    with Network(server) as network:
        yield network


@pytest.fixture
def host(network):
    return network


@pytest.fixture
def links(server):
    return server.demo(fight("ticks", *FIGHTERS))


@pytest.fixture
def gm(device, links):
    return device(LAPTOP, links["gm"])


@pytest.fixture
def anna(device, links):
    return device(PHONE, links["players"]["Anna"])


def is_trying(device):
    device.sees("No answer yet", "#waiting")


def has_counted(device):
    device.sees("Your tap counted", "#notice")
    expect(device.page.locator("#waiting")).to_be_empty()
    expect(device.page.locator(".busy, .holding")).to_have_count(0)


def stays_at(device, version):
    device.wait_for_version(version)
    device.page.wait_for_timeout(400)
    assert device.version == version


@pytest.mark.parametrize("fault", ["refuse", "lose", "swallow", 502, 503, 504])
def test_a_tap_is_repeated_until_it_is_answered_and_counts_once(network, anna, fault):
    before = anna.version
    network.fail(fault)
    anna.tap("Attack with Sword")
    expect(anna.page.locator("body.busy")).to_be_visible()
    is_trying(anna)
    network.mend()
    has_counted(anna)
    stays_at(anna, before + 1)
    assert "Bad Gateway" not in anna.page.content()


def test_taps_during_a_cut_are_kept_in_order_or_told_off(network, gm):
    before = gm.version
    network.cut()
    gm.tap("Pause")
    is_trying(gm)
    gm.page.wait_for_timeout(700)
    gm.tap("Pause").sees("was not sent", "#waiting")
    gm.tap("Other controls").tap("Forbid taking cover").sees("(2)", "#waiting")
    network.mend()
    has_counted(gm)
    stays_at(gm, before + 2)
    gm.sees("Allow taking cover")


def test_a_tap_that_is_stale_by_the_time_it_arrives_is_refused(server, network, links, anna):
    network.cut()
    is_trying(anna.tap("Attack with Sword"))
    gm = Remote(server.port, links["gm"])
    gm.press(Wait(who=gm.id_of("Anna"), cost=4))
    network.mend()
    anna.sees("The table has moved on", "#notice").sees_ticks(Anna=5)
    expect(anna.page.locator("#waiting")).to_be_empty()


def test_the_same_roll_after_a_lost_answer_is_a_new_roll(network, gm):
    before = gm.version
    network.fail("lose")
    gm.open_dialog("More").open_dialog("Roll dice").tap("Roll").wait_for_version(before + 1)
    is_trying(gm)
    network.mend()
    has_counted(gm)
    gm.open_dialog("More").open_dialog("Roll dice").tap("Roll")
    stays_at(gm, before + 2)


@pytest.mark.parametrize("fault", [502, "truncate"])
def test_a_dialog_keeps_its_input_until_the_server_answers(network, gm, fault):
    gm.tap("Other controls").open_dialog("+ Marker").fill("What happens", "Fuse")
    network.fail(fault)
    is_trying(gm.tap("Add"))
    expect(gm.page.get_by_label("What happens")).to_have_value("Fuse")
    network.mend()
    gm.sees("This field is required", "dialog")
    expect(gm.page.get_by_label("What happens")).to_have_value("Fuse")


def test_a_dialog_opens_once_the_proxy_gets_through(network, gm):
    network.fail(504, "GET")
    is_trying(gm.tap("Other controls").tap("+ Marker"))
    expect(gm.page.locator("dialog")).to_be_hidden()
    network.mend()
    gm.sees("New marker", "dialog")


def test_a_late_answer_leaves_the_next_dialog_alone(network, gm):
    network.fail("lose")
    is_trying(gm.open_dialog("+ Fighter").tap("Guard"))
    gm.tap("Close").tap("Other controls").open_dialog("+ Marker").fill("What happens", "Fuse")
    network.mend()
    has_counted(gm)
    expect(gm.page.get_by_label("What happens")).to_have_value("Fuse")
    expect(gm.page.get_by_label("What happens")).to_be_visible()


def test_a_lost_answer_on_prepare_saves_one_encounter(network, gm):
    gm.tap("Prepare").open_dialog("New encounter").fill("Name", "Toll bridge")
    network.fail("lose")
    is_trying(gm.tap("Save"))
    gm.fill("Name", "Toll bridges").tap("Save")
    network.mend()
    gm.sees("Toll bridge", "main")
    has_counted(gm)
    assert gm.page.locator("main").inner_text().count("Toll bridge") == 1


def test_a_lost_answer_on_the_first_page_makes_one_table(network, device):
    gm = device(PHONE, "/")
    network.fail("lose")
    is_trying(gm.tap("Demo"))
    gm.tap("Demo")
    network.mend()
    expect(gm.page).to_have_url(re.compile("/t/"))
    has_counted(gm)
    expect(gm.open("/").page.locator(".tables > li")).to_have_count(1)


def test_a_plain_form_shows_its_refusal_and_works_again(network, device):
    gm = device(PHONE, "/")
    file = {"name": "table.json", "mimeType": "application/json", "buffer": b"[]"}
    gm.page.locator("[type=file]").set_input_files(file)
    network.fail(502)
    is_trying(gm.tap("Import the table"))
    network.mend()
    expect(gm.page.locator(".import .problem")).to_be_in_viewport()
    gm.tap("Demo")
    expect(gm.page).to_have_url(re.compile("/t/"))


def test_a_file_that_changed_on_disk_is_named_and_not_retried(device, tmp_path):
    gm, file = device(PHONE, "/"), tmp_path / "table.json"
    file.write_text("{}")
    gm.page.locator("[type=file]").set_input_files(file)
    file.unlink()
    gm.tap("Import the table").sees("Choose it again", "#notice")


def test_a_proxy_that_turns_a_tap_away_is_not_asked_again(network, anna):
    network.fail(413)
    anna.tap("Attack with Sword").sees("too large", "#notice")
    expect(anna.page.locator(".busy, .holding")).to_have_count(0)


@pytest.mark.parametrize("fault", ["refuse", "swallow"])
def test_the_big_button_follows_a_tab_that_the_server_has_not_seen(network, anna, fault):
    before = anna.version
    network.fail(fault, "GET")
    anna.tap("Wait", "#panel")
    expect(anna.page.locator("#act b")).to_have_text("Wait")
    anna.page.locator("#act").dblclick()
    is_trying(anna)
    assert anna.version == before
    network.mend()
    anna.sees("Anna waits", "#log")
    stays_at(anna, before + 1)


def test_a_held_tap_is_not_passed_on_to_a_later_choice(network, anna):
    before = anna.version
    network.fail("refuse", "GET")
    anna.tap("Wait", "#panel").page.locator("#act").click()
    anna.tap("Sprint", "#panel").sees("Not sent", "#notice")
    network.mend()
    anna.sees("Sprint 5 m", "#act")
    stays_at(anna, before)


@pytest.mark.parametrize(("gap", "latency"), [(0, 0), (120, 0), (120, 300)])
def test_five_quick_taps_on_undo_or_redo_are_five_steps(server, links, gm, gap, latency):
    other = Remote(server.port, links["gm"])
    for health in range(1, 8):
        other.press(Set(who=other.id_of("Anna"), health=health))
    gm.sees("7/500", "#board")
    speeds = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    line = gm.context.new_cdp_session(gm.page)
    line.send("Network.enable")
    line.send("Network.emulateNetworkConditions", speeds | {"latency": latency})
    for button, health in (("Undo", 2), ("Redo", 7)):
        before, box = gm.version, gm.find(button).bounding_box()
        for _ in range(5):
            gm.page.mouse.click(box["x"] + 20, box["y"] + 20)
            gm.page.wait_for_timeout(gap)
        stays_at(gm, before + 5)
        gm.sees(f"{health}/500", "#board")


def test_a_series_of_undos_takes_back_nothing_if_its_first_is_stale(server, network, links, gm):
    other = Remote(server.port, links["gm"])
    other.press(RollDice())
    gm.sees("d6", "#log")
    before = gm.version
    network.cut()
    gm.tap("Undo").tap("Undo").sees("(2)", "#waiting")
    other.press(RollDice())
    network.mend()
    gm.sees("The table has moved on", "#notice")
    stays_at(gm, before + 1)


def test_a_lost_answer_to_a_catalogue_import_is_good_news_only_once_it_is_saved(network, gm):
    gm.open(gm.page.url.removeprefix(gm.origin) + "catalogue/").open_dialog("Import")
    file = {"name": "items.csv", "mimeType": "text/csv", "buffer": b"name,kind\nHalberd,melee\n"}
    network.fail("lose")
    gm.page.locator("[type=file]").set_input_files(file)
    is_trying(gm)
    network.mend()
    gm.sees("Halberd", "#preview")
    expect(gm.page.locator("#notice")).to_be_empty()
    network.fail("lose")
    is_trying(gm.tap("Import 1 item"))
    network.mend()
    has_counted(gm)
    gm.sees("Halberd", "main")


def test_a_series_of_undos_stops_at_a_step_that_came_between(server, network, links, gm):
    other = Remote(server.port, links["gm"])
    for health in (1, 2):
        other.press(Set(who=other.id_of("Anna"), health=health))
    gm.sees("2/500", "#board")
    before = gm.version
    network.fail("lose")
    gm.tap("Undo").wait_for_version(before + 1)
    gm.tap("Undo").sees("(2)", "#waiting")
    other.press(Set(who=other.id_of("Boris"), health=77))
    network.mend()
    gm.sees("The table has moved on", "#notice").sees("77/500", "#board")
    stays_at(gm, before + 2)


def test_a_lost_answer_to_joining_makes_one_character(network, device, gm):
    newcomer = device(PHONE, join_path(gm)).fill("Name", "Dora")
    network.fail("lose")
    is_trying(newcomer.tap("Play"))
    network.mend()
    has_counted(newcomer)
    expect(newcomer.page.locator("[data-own]")).to_have_count(1)
    expect(gm.page.locator('[data-fighter^="Dora"]')).to_have_count(1)


def test_a_page_that_reloads_itself_waits_for_its_tap(network, device, gm, anna):
    rival = device(PHONE, join_path(gm)).tap("Anna")
    expect(rival.page).to_have_url(re.compile("/waiting/"))
    network.fail("refuse")
    rival.page.locator("main form button").last.click()
    rival.page.wait_for_timeout(2500)
    is_trying(rival)
    network.mend()
    has_counted(rival)
    expect(gm.page.locator("#requests")).to_be_empty()
