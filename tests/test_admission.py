"""Who may create a table on a server without a passphrase."""

import logging

import pytest
from django.test import Client

from sns_site.home.admission import server_key
from sns_site.server.logs import DiscreetFormatter
from sns_site.tables.models import Table
from tests.support.table import Table as Laid
from tests.support.table import hero

LAPTOP = {"SERVER_NAME": "192.168.1.5", "HTTP_HOST": "192.168.1.5:8000"}
PHONE = LAPTOP | {"REMOTE_ADDR": "192.168.1.9"}
LOOPBACK = {"SERVER_NAME": "127.0.0.1", "REMOTE_ADDR": "127.0.0.1", "HTTP_HOST": "localhost:8000"}


def creates(client, **where):
    """Whether it can make a table. The first page must agree."""
    offered, before = "Create the table" in client.get("/", **where).text, Table.objects.count()
    statuses = [
        client.post(path, {"rules": "ticks"}, **where).status_code
        for path in ("/import/", "/new/", "/demo/")
    ]
    assert statuses == ([422, 302, 302] if offered else [403] * 3)
    assert Table.objects.count() == before + 2 * offered
    return offered


@pytest.mark.parametrize(
    ("where", "allowed"),
    [
        (LOOPBACK, True),
        (LOOPBACK | {"REMOTE_ADDR": "::ffff:127.0.0.1", "HTTP_HOST": "[::1]"}, True),
        (LAPTOP | {"REMOTE_ADDR": "192.168.1.5"}, True),
        (PHONE, False),
        (PHONE | {"HTTP_HOST": "localhost"}, False),
        (PHONE | {"HTTP_X_FORWARDED_FOR": "127.0.0.1"}, False),
        (LOOPBACK | {"HTTP_X_FORWARDED_FOR": "192.168.1.9"}, False),
        (LOOPBACK | {"HTTP_FORWARDED": "for=192.168.1.9"}, False),
        (LOOPBACK | {"HTTP_HOST": "192.168.1.5:9000"}, False),
    ],
)
def test_only_the_machine_itself_needs_nothing_more(db, where, allowed):
    assert creates(Client(), **where) == allowed


def test_others_can_join_and_are_told_how_to_get_more(db):
    page = Client().get("/", **PHONE).text
    assert ("Join a table" in page, "To create or import a table" in page) == (True, True)


@pytest.mark.parametrize(
    ("key", "allowed"),
    [(server_key(), True), ("", False), ("ä", False)],
    ids=["right", "empty", "wrong"],
)
def test_the_printed_address_lets_a_phone_create_tables(db, key, allowed):
    phone = Client()
    assert phone.get("/", {"key": key}, **PHONE).url == "/"
    assert creates(phone, **PHONE) == allowed


def test_a_gm_may_create_more_and_a_player_may_not(sit):
    camp = sit(Laid("ticks", hero("Anna")))
    assert (creates(camp.gm, **PHONE), creates(camp.player("Anna"), **PHONE)) == (True, False)


def test_a_passphrase_serves_from_anywhere(db, settings):
    settings.PASSPHRASE = "open sesame"
    sent = Client().post("/new/", {"rules": "ticks", "passphrase": "open sesame"}, **PHONE)
    assert sent.status_code == 302


def test_the_key_stays_out_of_the_log():
    record = logging.makeLogRecord({"msg": f"GET http://host/?key={server_key()}"})
    assert DiscreetFormatter().format(record) == "GET http://host/?key=[secret]"
