import pytest
from ifaddr import IP, Adapter

from tests.support.seats import Sitting


@pytest.fixture
def sit(db):
    """Save a `tests.rules.table.Table` to the database, and seat browsers at it."""
    return Sitting


@pytest.fixture
def plug_in(monkeypatch):
    """Give this machine other network adapters, each a name and an address."""

    def plug_in(*adapters):
        found = [Adapter("{GUID}", name, [IP(ip, 24, name)]) for name, ip in adapters]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)

    return plug_in
