import pytest

from tests.support.presets import all_presets


@pytest.fixture(autouse=True, scope="module")
def _every_pairing():
    """The rules' promises hold for all four pairings of clock and resolution."""
    with all_presets():
        yield
