import pytest

from sns_site.tables import allowance


def test_a_seat_that_has_used_up_its_commands_regains_them(monkeypatch):
    monkeypatch.setattr(allowance, "monotonic", lambda: 0)
    for _ in range(allowance.COMMANDS_AT_ONCE):
        allowance.count_command("table", "hasty")
    with pytest.raises(allowance.TooManyCommands):
        allowance.count_command("table", "hasty")
    allowance.count_command("table", "other")
    monkeypatch.setattr(allowance, "monotonic", lambda: 1)
    allowance.count_command("table", "hasty")
