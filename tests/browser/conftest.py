import pytest
from playwright.sync_api import expect

from tests.support.server import Server

from .devices import LAPTOP, PHONE, Device, chromium

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    before = shared_server.errors
    yield shared_server
    assert shared_server.errors == before


# Playwright's event loop must be gone before other tests call `async_to_sync`.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def host(server):
    """What the devices connect to."""
    return server


@pytest.fixture
def device(browser, host):
    devices = []

    def new(kind, path, **options):
        devices.append(Device(browser, host, kind, **options))
        return devices[-1].open(path)

    yield new
    for each in devices:
        each.context.close()
    assert [fault for each in devices for fault in each.faults] == []


@pytest.fixture
def phone(device):
    return lambda path, **options: device(PHONE, path, **options)


@pytest.fixture
def laptop(device):
    return lambda path, **options: device(LAPTOP, path, **options)
