"""Result cards and the log's lines, as each viewer gets them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from sns_site.rules import commands as c
from sns_site.rules.model.events import Event, Term, add_up, event
from sns_site.rules.model.fighters import Answers
from sns_site.rules.model.items import Item, Kind, Mode
from sns_site.rules.visibility.health_records import told
from sns_site.rules.visibility.recollections import recollections
from sns_site.rules.visibility.view import events_for
from sns_site.rules.visibility.viewer import GM, Viewer
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.tables.journal.storage import pack, unpack_events
from sns_site.tables.live.log.entries import lines_of, summaries_of
from tests.support import table as rules
from tests.support.strategies import chances, examples, played_tables
from tests.support.table import armour, by_hand, enemy, gun, hero, sword

FROZEN = Path(__file__).parents[1] / "frozen"
PLAYER = Viewer()
GRENADE = Item(name="Grenade", kind=Kind.GRENADE, damage=3)


class Table(rules.Table):
    """Keeps what the journal adds to a step's events."""

    def attempt(self, *args, **fields):
        before = self.state
        outcome = super().attempt(*args, **fields)
        self.stored = self.events + recollections(before, self.state)
        return outcome

    def summaries(self, viewer=PLAYER):
        return summaries_of(events_for(self.stored, viewer))

    def result(self, viewer=PLAYER):
        return [each.result for each in self.summaries(viewer) if each.result][-1]

    def lines(self, viewer=PLAYER):
        return [(each.sentence, str(each.outcome or "")) for each in self.summaries(viewer)]


def duel(preset, *items, **sniper):
    clara = hero("Clara", gun(damage=2, bonus=1, range_step=30), *items, ranged=8, dodge=3)
    sniper = {"ranged": 6, "dodge": 2, "health": 50} | sniper
    return Table(preset, clara, enemy("Sniper", gun(), armour(1), **sniper)).start()


def faces(throw):
    return [(die.face, die.counts) for die in throw.dice]


@examples(25)
@given(st.integers(1, 20), st.integers(2, 6))
def test_a_pools_faces_are_those_that_made_its_successes(size, lowest):
    house = replace(rules.PRESETS["ticks"].house, lowest_success=lowest)
    table = Table("ticks", hero("Anna", dodge=size), house=house)
    (throw,) = table.do(c.Check, "Anna", skill="dodge").result().throws
    assert len(throw.dice) == size
    assert all(die.counts == (int(die.face) >= lowest) for die in throw.dice)
    assert throw.totals == (sum(die.counts for die in throw.dice),)


def test_real_dice_get_no_faces_unless_they_are_left_to_the_app():
    table = Table("ticks", hero("Anna", dodge=3))
    table.real_dice = by_hand(table, "Anna")

    def supplied(value):
        table.do(c.Check, "Anna", skill="dodge")
        cue = table.state.pending_rolls[0].cue
        return table.do(c.Supply(cue=cue, value=value)).result().throws[0]

    assert faces(supplied(2)) == [("", True), ("", True), ("", False)]
    assert [die.face.isdigit() for die in supplied(None).dice] == [True] * 3


def test_an_answers_card_tells_the_whole_shot():
    table = duel("ticks").do(c.AddCondition, "Sniper", name="Wall", cover=1)
    shot = table.attack("Clara", "Sniper", [6], weapon="Gun", distance=26).result()
    assert table.lines() == [("Clara attacks Sniper", "Attack · 4")]
    hit = table.answer("Sniper", "defend", defence=[1]).result()
    assert table.lines() == [("Clara hits Sniper", "Hit · 5")]
    assert (hit.who, hit.means, hit.hit) == ("Clara", ("Gun", "26 m"), ("Sniper",))
    assert hit.throws[0] == shot.throws[0]
    assert hit.throws[0].terms == ("−1 range", "−1 Wall")
    assert (hit.outcome.note, str(table.result(GM).outcome)) == ("before armour", "Hit · 4")


def test_two_open_attacks_are_each_recalled_by_their_own_answer():
    pair = hero("Clara", gun(), sword(), ranged=8, melee=8)
    table = Table("mixed", pair, enemy("Sniper", health=50), late_defence=True).start()
    table.attack("Clara", "Sniper", [5], weapon="Gun").attack(
        "Clara", "Sniper", [3], weapon="Sword"
    )
    answers = [table.answer("Sniper", "take").result() for _ in range(2)]
    assert [(r.means, faces(r.throws[0])) for r in answers] == [
        (("Gun",), [("5", True)]),
        (("Sword",), [("3", True)]),
    ]


def test_a_real_defence_on_the_round_clock_recalls_the_shot():
    table = duel("rounds")
    table.real_dice = by_hand(table, "Clara")
    table.attack("Sniper", "Clara", [2], weapon="Gun", distance=5)
    table.do(c.Supply(cue=table.state.pending_rolls[0].cue, value=6))
    assert table.lines() == [("Sniper attacks Clara", "Dodged")]
    assert table.result().means == ("Gun", "5 m")


@pytest.mark.parametrize("preset", ["ticks", "mixed"])
def test_an_enemys_rolls_are_totals_whatever_its_dice(preset):
    def seen(die, pool):
        table = duel(preset, die=die, ranged=pool if preset == "ticks" else 6)
        table.attack("Sniper", "Clara", [4], weapon="Gun")
        assert not table.view(PLAYER).state.fight.attacks[0].told
        shot = table.summaries()
        table.answer("Clara", "defend", defence=[1])
        assert table.result(GM).throws[0].dice
        return shot, table.summaries()

    assert seen(6, 5) == seen(12, 9)
    assert seen(6, 5)[1][0].result.throws[0].dice == ()


def test_a_secret_condition_is_a_term_without_a_name():
    table = duel("rounds").do(c.AddCondition, "Clara", name="Curse", attack=-2, secret=True)
    table.attack("Clara", "Sniper", [5], [1], weapon="Gun")
    assert table.result().throws[0].terms == ("d6", "+8 Ranged", "−2", "+1 Gun")
    assert "−2 Curse" in table.result(GM).throws[0].terms


@pytest.mark.parametrize("preset", ["ticks", "rounds", "mixed"])
def test_a_hidden_fighter_in_a_blast_leaves_no_trace(preset):
    def seen(*targets):
        guard = enemy("Guard", health=50, dodge=2, answers=Answers.DEFEND)
        cast = hero("Anna", GRENADE, melee=6), guard, replace(guard, name="Imp", hidden=True)
        rolls = {"attack": [5], "defence": [1, 1]}
        table = Table(preset, *cast).start()
        return table.do(
            c.Attack, "Anna", weapon="Grenade", targets=targets, rolls=rolls
        ).summaries()

    assert seen("Guard", "Imp") == seen("Guard")


def test_a_salvo_is_one_line_with_a_die_for_each_shot():
    table = Table("rounds", hero("Clara", gun()), enemy("Sniper", health=50)).start()
    table.attack("Clara", "Sniper", [6, 2], [1], weapon="Gun", mode=Mode.SALVO, distance=20)
    _round, summary = table.summaries()
    assert faces(summary.result.throws[0]) == [("6", True), ("2", False)]
    assert (len(summary.result.throws[0].totals), summary.outcome.text) == (2, "Hit")


def test_a_jam_and_a_dud_are_events_of_their_own():
    table = duel("rounds", GRENADE).attack("Clara", "Sniper", [1], [1], [6], weapon="Gun")
    assert table.result().mishaps == ("Clara: Gun jams",)
    assert table.summaries()[-1].alarms == (("Gun jammed", "Clara: Gun jams"),)
    assert table.summaries()[-1].spoken.endswith("before armour. Clara: Gun jams")
    dud = (
        table.do(c.NextRound()).attack("Clara", "Sniper", [1], wear=[6], weapon="Grenade").result()
    )
    assert (dud.outcome.text, dud.mishaps) == ("Dud", ("Clara: Grenade is a dud",))


def test_a_counter_belongs_to_the_attack_that_it_answers():
    guard = enemy("Guard", sword(), melee=6, answers=Answers.DEFEND)
    table = Table("ticks", hero("Anna", sword(), melee=3), guard, counter=True).start()
    result = table.attack("Anna", "Guard", [1], [4], weapon="Sword").result()
    assert table.lines() == [("Anna attacks Guard", "Parried")]
    assert (result.notes, result.hit) == (("Guard hits Anna: 3 damage",), ("Anna",))


def test_each_attacker_of_a_charge_gets_a_line_with_its_own_outcome():
    guards = [enemy(name, unarmed=level) for name, level in (("Brute", 9), ("Runt", 1))]
    anna = hero("Anna", unarmed=4, health=50, answers=Answers.DEFEND)
    table = Table("ticks", anna, *guards).start()
    charge = c.Charge(attackers=(table.id("Brute"), table.id("Runt")), target=table.id("Anna"))
    table.do(charge, rolls={"attack": [5, 1], "defence": [2, 2]})
    assert table.lines() == [("Brute attacks Anna", "Hit · 3"), ("Runt attacks Anna", "Parried")]


def test_checks_and_aid_have_cards():
    table = Table("rounds", hero("Anna", medicine=3), hero("Boris", health=2, max_health=9))
    table.do(c.Check, "Anna", skill="medicine", threshold=8, rolls={"check": [4]})
    assert (table.result().outcome.text, table.result().means) == ("Failed", ("Medicine",))
    rolls = {"check": [1], "opposing": [6]}
    table.do(c.Check, "Anna", skill="medicine", target="Boris", rolls=rolls)
    assert table.lines() == [("Boris wins against Anna, 6 to 4", "Wins")]
    assert [throw.label for throw in table.result().throws] == ["Boris", "Anna"]
    table.do(c.FirstAid, "Anna", target="Boris")
    assert table.lines() == [("Anna gives Boris first aid", "Healed · 3")]


def test_a_free_pool_lights_its_successes_without_the_modifier():
    roll = c.RollDice(name="Luck", count=3, pool=True, modifier=2)
    result = Table("ticks").do(roll, rolls={"free": [2, 6, 5]}).result()
    assert faces(result.throws[0]) == [("6", True), ("5", True), ("2", False)]
    assert (result.means, result.outcome.text) == (("Luck", "3d6"), "4")


def test_like_events_share_a_line():
    table = Table("ticks", hero("Anna")).start().do(c.Join(enemy("Guard"), 5))
    assert table.lines() == [("Guard 1 joins", "and 4 more")]


def test_whoever_goes_down_among_many_has_a_line_that_says_so():
    healths = {"Ada": 9, "Ben": 9, "Cem": 2, "Dora": 2, "Eli": 9}
    table = Table("ticks", *(hero(name, health=health) for name, health in healths.items()))
    table.do(c.Afflict(targets=tuple(map(table.id, healths)), health=-2))
    assert [(each.who, str(each.outcome or ""), each.alarms) for each in table.summaries()] == [
        ("Ada", "and 1 more", ()),
        ("Cem", "", (("down", "Cem is down"),)),
        ("Dora", "", (("down", "Dora is down"),)),
        ("Eli", "", ()),
    ]


@examples(60)
@given(played_tables())
def test_every_event_is_in_exactly_one_fold(table):
    for viewer in (GM, PLAYER):
        events = table.log(viewer)
        folded = [line for each in summaries_of(events) for line in each.lines]
        assert sorted(folded, key=repr) == sorted(lines_of(events), key=repr)


@examples(60)
@given(chances())
def test_events_in_any_order_and_with_any_values_can_be_summed_up(chance):
    """An imported log is checked only for the blanks of its sentences."""
    table = duel("ticks").attack("Clara", "Sniper", [6], weapon="Gun").answer("Sniper", "defend")
    found = [*table.stored, *(d for each in table.stored for d in each.details)]
    found += duel("rounds").attack("Clara", "Sniper", [1], [1], [6], weapon="Gun").stored
    found += table.do(c.RollDice(pool=True)).stored
    found += table.do(c.Check, "Clara", skill="dodge", target="Sniper").stored
    found += [Event(EventKind.USES, dict.fromkeys(("who", "whom", "item"), "Clara"))]
    values = [value for each in found for value in each.values.values()]

    def damaged(happened):
        changed = {k: chance.choice(values) for k in happened.values if chance.random() < 0.3}
        changed.pop("sentence", None)
        details = tuple(chance.sample(found, 3)) if chance.random() < 0.3 else happened.details
        return replace(happened, values=happened.values | changed, details=details)

    events = [damaged(each) for each in chance.choices(found, k=12)]
    assert sum(len(each.lines) for each in summaries_of(events)) == len(told(events))


def test_the_newest_result_stays_on_top_until_it_is_undone(sit):
    table = sit(duel("rounds"))
    clara = table.player("Clara")
    table.gm.press(c.RollDice(name="First omen"))
    table.gm.press(c.RollDice(name="Second omen"))
    table.gm.press(c.NextRound())
    assert "Second omen" in clara.read("log").split('class="newest past"')[1].split("<ol")[0]
    table.gm.press(c.Undo())
    table.gm.press(c.Undo())
    for reader in (clara, table.gm):
        card = reader.read("log").split('class="newest')[1].split("<ol")[0]
        assert ("First omen" in card, "Second omen" in card) == (True, False)


def test_a_card_does_not_outlast_its_fight(sit):
    table = sit(duel("rounds"))
    table.gm.press(c.RollDice(name="Omen"))
    assert 'class="result' in table.gm.read("fight")
    table.gm.press(c.End())
    assert 'class="result' not in table.gm.read("fight")


@pytest.mark.parametrize("preset", ["ticks", "rounds", "mixed"])
def test_every_attack_of_format_1_has_a_card(preset):
    export = json.loads((FROZEN / f"format-1-{preset}.json").read_bytes())
    steps = (pack(step["events"]) for step in export["log"] if step.get("events"))
    summaries = (each for step in steps for each in summaries_of(unpack_events(step, 1)))
    attacks = [each for each in summaries if " attacks " in each.sentence]
    assert attacks
    assert all(each.result.means and each.result.throws[0].totals for each in attacks)


def test_an_answer_of_format_1_has_a_card_without_the_shot():
    """Its pool has no faces, and stands with the answer."""
    pool = event(EventKind.POOL, dice=add_up(None, Term(3)))
    defends = event(EventKind.DEFENDS, pool, event(EventKind.SUCCESSES, sum=1), who="Anna")
    (summary,) = summaries_of([defends, event(EventKind.HITS, who="Guard", whom="Anna", damage=5)])
    (defence,) = summary.result.throws
    assert (summary.sentence, str(summary.outcome)) == ("Guard hits Anna", "Hit · 5")
    assert (defence.label, faces(defence)) == ("Defence", [("", True), ("", False), ("", False)])
