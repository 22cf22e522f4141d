"""Whether cost stays flat as a campaign gets longer, and linear as a table gets larger."""

import statistics

from django.conf import settings
from django.db import connection

from sns_site.rules.actions.undo import Redo, Undo
from sns_site.rules.presets import PRESETS

from .actions import playing
from .rig import ms, running_server, seconds

ROUNDS = 60


def timings(server, first, second):
    """Action, undo and page load on two tables, in turns, so that noise falls on both alike."""
    found = {job: ([], []) for job in ("action", "undo", "page")}
    with playing(server, first) as one, playing(server, second) as other:
        for _ in range(ROUNDS):
            for side, act in enumerate((one, other)):
                gm = act.remotes["gm"]
                found["action"][side].append(act())
                found["undo"][side].append(act(Undo()))
                act(Redo())
                found["page"][side].append(seconds(lambda gm=gm: gm.request("GET", gm.home)))
    medians = {job: [statistics.median(side) for side in sides] for job, sides in found.items()}
    return "; ".join(f"{job} {ms(a)} → {ms(b)} ({b / a:.2f} ×)" for job, (a, b) in medians.items())


def database_megabytes():
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return settings.DATABASES["default"]["NAME"].stat().st_size / 1e6


def run():
    with running_server() as server:
        from .tables import Campaign

        rows = []
        for rules in PRESETS:
            before, young, old = database_megabytes(), Campaign(rules, 12), Campaign(rules, 12)
            old.play_to(10_000)
            size = f"database {database_megabytes() - before:.1f} MB"
            young.play_to(100)
            rows.append((f"Step 100 → 10,000, {rules}", f"{timings(server, young, old)}; {size}"))
            larger = timings(server, Campaign(rules, 12), Campaign(rules, 120))
            rows.append((f"12 → 120 fighters, {rules}", larger))
        fuller = timings(server, Campaign("mixed", 12, pack=36), Campaign("mixed", 12, pack=390))
        return [*rows, ("200 → 2,000 items, mixed", fuller)]
