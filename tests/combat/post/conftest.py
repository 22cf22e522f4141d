from datetime import timedelta

import pytest
from django.utils import timezone

from .games import Game
from .receivers import Receiver, stand_in


@pytest.fixture(autouse=True)
def receiver(tmp_path, monkeypatch):
    """Every test here has one, so that none can reach a real service."""
    with Receiver(tmp_path) as receiver:
        stand_in(receiver.origin, receiver.certificate, monkeypatch.setattr)
        yield receiver


@pytest.fixture
def game(db, monkeypatch, settings):
    """Makes a `Game`, whose clock the test moves."""
    settings.PUBLIC_URL = "https://sns.example.org"
    monkeypatch.setattr(Game, "ahead", timedelta())
    real_now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: real_now() + Game.ahead)
    return Game
