import pytest

from sns_site.home import admission
from sns_site.tables.access import rate_limits
from sns_site.tables.models import Table


@pytest.mark.parametrize("path", ["/new/", "/demo/", "/import/"])
def test_every_way_to_a_new_table_asks_for_the_passphrase(db, client, settings, path):
    settings.PASSPHRASE = "open sesame"
    response = client.post(path, {"rules": "ticks", "passphrase": "guess"})
    assert response.status_code == 403
    assert response.content.count(b"That is not the passphrase") == 1
    assert not Table.objects.exists()


def test_new_tables_are_limited_for_each_network(db, client, monkeypatch):
    client.get("/", {"key": admission.server_key()})
    limit = rate_limits.AddressLimit("table", 2, rate_limits.NEW_TABLES.period)
    monkeypatch.setattr(admission, "NEW_TABLES", limit)
    addresses = ("2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:1::1")
    made = [client.post("/new/", {"rules": "ticks"}, REMOTE_ADDR=a).status_code for a in addresses]
    assert made == [302, 302, 429, 302]


def test_a_browser_that_has_used_up_its_commands_regains_fifty_a_second(monkeypatch):
    for second, commands in ((0, 2000), (1, 50), (3600, 2000)):
        monkeypatch.setattr(rate_limits, "monotonic", lambda now=second: now)
        for _ in range(commands):
            rate_limits.count_command("table", "hasty")
        with pytest.raises(rate_limits.TooManyCommands):
            rate_limits.count_command("table", "hasty")
        rate_limits.count_command("table", "other")
        rate_limits.count_command("other", "hasty")
