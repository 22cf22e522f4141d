"""Odds by brute force: the real engine, played once for every way in which the dice can fall."""

from fractions import Fraction
from math import comb

from sns_site.rules import commands as c
from sns_site.rules.engine import Accepted, apply
from sns_site.rules.model.dice import Dice, NeedsRoll
from sns_site.rules.odds.reckoner import Effect
from sns_site.rules.wording.event_kinds import EventKind


def outcomes(state, command, rolled_again=(), ignored=(), given=None):
    """Each outcome with its chance.

    A 6 in the rolls named `rolled_again` would branch for ever, so it is checked to ask for the
    same roll once more, and then left out. Rolls that are `ignored` take one result only.
    """
    given = given or {}
    outcome = apply(state, command, Dice(None, given))
    if not isinstance(outcome, NeedsRoll):
        assert isinstance(outcome, Accepted), outcome
        yield Fraction(1), outcome
        return
    roll, fallen = outcome.roll, outcome.fallen

    def with_result(result):
        return {**fallen, roll.name: [*fallen.get(roll.name, ()), result]}

    if roll.name in ignored:
        ways = {roll.results[0]: 1}
    elif roll.pool is not None:
        bad, dice = roll.lowest_success - 1, roll.pool
        ways = {
            n: comb(dice, n) * (roll.sides - bad) ** n * bad ** (dice - n) for n in roll.results
        }
    else:
        ways = dict.fromkeys(roll.results, 1)
    if roll.name in rolled_again:
        assert apply(state, command, Dice(None, with_result(6))).roll == roll
        del ways[6]
    for result, count in ways.items():
        for chance, final in outcomes(state, command, rolled_again, ignored, with_result(result)):
            yield chance * Fraction(count, sum(ways.values())), final


def effect_of(played, names):
    hit = damage = down = 0
    for chance, outcome in played:
        blows = [
            event.values["damage"]
            for event in outcome.events
            if event.kind in (EventKind.HITS, EventKind.STUNS) and event.values["whom"] in names
        ]
        hit += chance * bool(blows)
        damage += chance * sum(blows)
        down += chance * any(f.down for f in outcome.state.fighters.values() if f.name in names)
    return Effect(hit, damage, down)


def chance_of(played, *kinds, who=None):
    def happens(event):
        return event.kind in kinds and who in (None, event.values.get("who"))

    return sum(chance for chance, outcome in played if any(map(happens, outcome.events)))


def attack_of(table, targets=("Bo",), **fields):
    """By Al, with the first thing that he carries."""
    weapon = table["Al"].items[0].name if table["Al"].items else None
    return table.command(c.Attack, "Al", targets=targets, **{"weapon": weapon} | fields)
