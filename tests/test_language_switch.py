import re

import pytest

from tests.support.seats import Browser
from tests.support.table import Table

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/import/", "/new/", "/demo/", "/t/nowhere/do/"])
def test_the_language_can_be_switched_after_a_refused_form(path):
    browser = Browser()
    refusal = browser.post(path)
    assert refusal.status_code >= 400
    form = re.search(r'<form class="languages".*?</form>', refusal.text, re.DOTALL)[0]
    fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
    page = browser.post("/language/", fields, headers={"Referer": path}, follow=True)
    assert (page.status_code, page["Content-Language"]) == (200, "de")


def test_switching_language_stays_on_a_refused_page_that_can_be_opened_again(sit):
    docks = sit(Table("ticks"))
    refusal = Browser().post(f"/j/{docks.table.code}/", {"name": ""})
    assert (refusal.status_code, 'name="next"' in refusal.text) == (422, False)
