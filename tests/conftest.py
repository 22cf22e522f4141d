import pytest

from tests.support.seats import Sitting


@pytest.fixture
def sit(db):
    """Save a `tests.rules.table.Table` to the database, and seat browsers at it."""
    return Sitting
