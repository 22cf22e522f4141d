"""`python -m tests.frozen.freeze` saves today's format as a database and as exports."""

import gzip
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sns_site.cli.setup import open_data
from sns_site.rules.presets import PRESETS
from sns_site.rules.wording.event_kinds import Field
from tests.frozen.names import stored_names

HERE = Path(__file__).parent


def eventful_table(preset):
    """A demo in the middle of its fight, with a step undone and a real die awaited."""
    from sns_site.home.new_tables import demo_table
    from sns_site.rules import commands as c
    from sns_site.rules.visibility.viewer import GM
    from sns_site.tables.access import seating
    from sns_site.tables.journal import snapshot, writing

    table = demo_table(preset)
    anna, boris, clara, *_ = snapshot.current(table.pk).state.fighters.values()

    def give(*commands):
        for command in commands:
            writing.submit(table.pk, GM, command, writing.new_command_id())

    if Field.NEXT in preset.fields:
        give(c.Set(who=boris.id, next=1), c.Set(who=clara.id, next=1))
    give(
        c.AddCondition(who=anna.id, name="Blüte 🩸", duration=9),
        c.AddMarker("Bomb", 30, secret=True),
        c.Task(who=boris.id, name="Lock", cost=3),
        c.Attack(
            who=anna.id, weapon=anna.weapons[0].id, targets=(boris.id,), modifier=14, distance=0
        ),
        c.RollDice(),
        c.Undo(),
    )
    seat = seating.seat_of(table.pk, "gm")
    seating.sit_down(seat, "frozen")
    seating.set_real_dice(seat, real=True)
    give(c.Attack(who=clara.id, targets=(anna.id,), distance=0))
    return table


def freeze():
    with tempfile.TemporaryDirectory() as folder:
        assert "DATABASE_URL" not in os.environ, "this would write to that database"
        open_data(Path(folder))
        from django.db import connection

        from sns_site.tables.journal.storage import FORMAT
        from sns_site.transfer.writing import export_table

        for name, preset in PRESETS.items():
            text = "".join(export_table(eventful_table(preset).pk))
            (HERE / f"format-{FORMAT}-{name}.json").write_text(text + "\n")
        (HERE / f"format-{FORMAT}-names.txt").write_text("\n".join(stored_names()) + "\n")
        connection.close()
        with closing(sqlite3.connect(Path(folder, "tables.sqlite3"))) as database:
            database.execute("VACUUM")
        content = gzip.compress(Path(folder, "tables.sqlite3").read_bytes(), mtime=0)
        (HERE / f"format-{FORMAT}.sqlite3.gz").write_bytes(content)


if __name__ == "__main__":
    freeze()
