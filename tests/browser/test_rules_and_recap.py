import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.server import scenario


def beside(device, page):
    return device.open(f"/t/{device.page.url.split('/')[4]}/{page}/")


def test_saved_options_show_at_once(server, laptop, phone):
    links = server.demo()
    gm = beside(laptop(links["gm"]), "rules")
    anna = beside(phone(links["players"]["Anna"]), "rules")
    gm.open_dialog("Change").tap("Late defence").do("Save")
    for device in (gm, anna):
        expect(device.page.locator(".settings dd").first).to_have_text("on")


@pytest.mark.parametrize("page", ["rules", "recap"])
def test_it_fits_a_phone_in_german(server, phone, page):
    links = server.demo(scenario("mixed-basics"))
    device = beside(phone(links["gm"], locale="de-DE"), page)
    assert device.page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
    found = Axe().run(device.page).response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
