"""The odds beside icepool, and all of one form's odds. `python -m tests.benchmarks.odds`"""

import json
import os
from functools import partial
from statistics import median
from time import process_time

import django
from django.http import QueryDict

from sns_site.rules.model.fighters import Aim, Answers
from sns_site.rules.model.items import Mode
from sns_site.rules.odds.reckoner import Reckoner, hit_chance
from tests.rules.odds import oracle
from tests.support.table import Table, armour, enemy, gun, hero, sword

REPEATS = 25
POOLS = [(6, 4), (12, 8), (20, 20)]
CONTESTS = [
    (8, Mode.NORMAL, None),
    (8, Mode.BURST, Aim.WEAK_SPOT),
    (8, Mode.TRIPLE, Aim.LIMB),
    (8, Mode.GRENADE, None),
    (8, Mode.SALVO, None),
    (8, Mode.HAIL, None),
    (20, Mode.HAIL, None),
]
FORMS = [("rounds", 10, 7), ("mixed", 20, 7), ("ticks", 20, 7), ("rounds", 10, 149)]


def milliseconds(*jobs):
    """The median CPU time of each. They take turns, so that a busy machine slows all alike."""
    times = [[] for _ in jobs]
    for _ in range(REPEATS):
        for job, taken in zip(jobs, times, strict=True):
            start = process_time()
            job()
            taken.append(1000 * (process_time() - start))
    return [median(taken) for taken in times]


def beside_icepool(question, effect, *arguments):
    view, command = question(*arguments)

    def ours():
        return Reckoner(view).attack(command).effect

    assert ours() == effect(*arguments)
    mine, theirs = milliseconds(ours, partial(effect, *arguments))
    return f"{mine:.2f} ms, icepool {theirs:.2f} ms: {theirs / mine:.1f} times as fast"


def whole_form(rules, dice, count):
    """A gun with every mode, set to its costliest, and targets of which no two are alike."""

    from combat.odds.figures import draft_figures
    from combat.panel.controls import Filling

    level = dice if rules == "ticks" else 3
    sheet = {"die": dice, "health": 20, "answers": Answers.DEFEND}
    foes = (
        enemy(f"Foe {n}", sword(), armour(2), dodge=level - n % 3, craft=n, **sheet)
        for n in range(count)
    )
    table = Table(rules, hero("Al", gun(bonus=2), die=dice, ranged=level), *foes).start()
    al, view, query = table["Al"], table.view(), QueryDict(mutable=True)
    query.update({"who": al.id, "turn": al.turn.id, "targets": table.id("Foe 0")})
    query.update({"mode": "hail", "mode_of": al.items[0].id, "distance": "10"})

    def fill():
        hit_chance.cache_clear()
        figures = draft_figures(Filling(view, al, query))
        json.dumps(figures)
        return figures

    filled = [bool(texts) for texts in fill().values()]
    return f"{milliseconds(fill)[0]:.1f} ms for {sum(filled)} of {len(filled)} slots"


def run() -> list[tuple[str, str]]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    pools = partial(beside_icepool, oracle.pool_question, oracle.pool_effect)
    contest = partial(beside_icepool, oracle.contest_question, oracle.contest_effect)
    return [
        *((f"Odds, {a} against {d} dice", pools(a, d)) for a, d in POOLS),
        *((f"Odds, d{s} {m} at {a or 'torso'}", contest(s, m, a)) for s, m, a in CONTESTS),
        *((f"One form, {r} with {d}, {n} targets", whole_form(r, d, n)) for r, d, n in FORMS),
    ]


if __name__ == "__main__":
    for label, figure in run():
        print(f"{label}: {figure}")
