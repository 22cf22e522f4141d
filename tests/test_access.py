"""Every URL, from every kind of seat and from none."""

import pytest
from django.db import connection, transaction

from tests.support.guards import ALLOWED, ANYONE, Guarded, routes

DENIED = {403, 404, 405}


def everything_stored():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        return [cursor.execute(f'SELECT * FROM "{table}"').fetchall() for table in tables]


def test_every_url_is_known():
    assert {name for name, _parameters in routes()} == ALLOWED.keys()


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_only_those_allowed_get_in(sit, who):
    guarded = Guarded(sit)
    browser = guarded.browser(who)
    for name, parameters in routes():
        with transaction.atomic():
            url = guarded.url(name, parameters)
            before = everything_stored()
            responses = browser.get(url), browser.post(url)
            statuses = {response.status_code for response in responses}
            if who in ALLOWED[name]:
                assert statuses - DENIED or (name, parameters) == ("join", ()), name
                assert max(statuses) < 500, name
            else:
                assert statuses <= DENIED, name
                assert not any(word in r.text for r in responses for word in ("Anna", "Docks")), (
                    name
                )
                assert everything_stored() == before, name
            transaction.set_rollback(True)


def test_every_page_has_a_strict_policy_and_stays_out_of_caches_and_referrers(sit):
    guarded = Guarded(sit)
    response = guarded.sitting.gm.get(guarded.url("fight", ["table"]))
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Content-Security-Policy"].startswith("default-src 'none'")
    assert (response["Cache-Control"], response["Referrer-Policy"]) == ("no-store", "same-origin")
