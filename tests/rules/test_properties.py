from collections import Counter
from random import Random

import msgspec
from hypothesis import given
from msgspec.structs import replace

from sns_site.rules import commands as c
from sns_site.rules.actions.answer import Choice
from sns_site.rules.engine import Accepted, apply, preview
from sns_site.rules.history import Advance
from sns_site.rules.model.dice import Dice
from sns_site.rules.model.events import Event
from sns_site.rules.model.fighters import Side, Skills
from sns_site.rules.model.items import Kind, Mode
from sns_site.rules.model.state import State
from sns_site.rules.presets import PRESETS, any_command
from sns_site.rules.visibility.view import events_for, view_of
from sns_site.rules.visibility.viewer import GM, Viewer
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.rules.wording.refusals import Refused
from tests.support.strategies import (
    ALL_COMMANDS,
    GEAR_COMMANDS,
    SUPPLIES,
    chances,
    examples,
    played_tables,
    some_command,
    some_fighter,
    tables,
)
from tests.support.table import Table, sword

STEPS = 40
games = given(tables(), chances())


def play(table, chance, **choices):
    """Yield the state before each command, the command, who gave it, and its outcome."""
    for _ in range(STEPS):
        before = table.state
        command, actor = some_command(chance, before, **choices)
        yield before, command, actor, table.attempt(command, by=actor)


def round_trip(value, kind):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=kind)


def all_items(state):
    return [*state.stash, *(item for f in state.fighters.values() for item in f.items)]


def census(state):
    counts = Counter()
    for item in all_items(state):
        counts[item.name] += item.count
    return counts


def party_of(state):
    party = (who for who, f in state.fighters.items() if f.side is Side.PARTY and not f.hidden)
    return Viewer(fighters=frozenset(party))


def test_generated_commands_are_mostly_accepted_and_of_every_kind():
    chance, accepted, games_played = Random(1), Counter(), 450
    for rules in list(PRESETS) * (games_played // len(PRESETS)):
        fighters = [some_fighter(chance) for _ in range(4)]
        table = Table(rules, *fighters, stash=SUPPLIES, late_defence=chance.random() < 0.5)
        for _, command, _, outcome in play(table, chance):
            accepted[type(command)] += isinstance(outcome, Advance)
    assert set(+accepted) == set(ALL_COMMANDS)
    assert accepted.total() > 0.7 * games_played * STEPS


@examples(60)
@games
def test_the_clock_never_goes_back(table, chance):
    for before, command, _, _ in play(table, chance):
        if before.fight and table.state.fight and not isinstance(command, c.Undo | c.Redo):
            assert table.now >= before.fight.now


@examples(60)
@games
def test_a_fight_never_hangs(table, chance):
    for _ in play(table, chance):
        state, view = table.state, table.view()
        if not (state.fight and state.standing):
            continue
        if view.waiting:
            ways_on = [c.Answer(who=view.waiting[0], choice=Choice.TAKE)]
        elif reached := [marker for marker in state.fight.markers if marker.reached]:
            ways_on = [c.RemoveMarker(reached[0].id)]
        elif view.due:
            ways_on = [c.Task(who=view.due[0])]
        else:
            ways_on = [c.NextRound(), *[c.StepClock()] * state.options.gm_advances]
        assert any(isinstance(apply(state, way, Dice(chance)), Accepted) for way in ways_on)


@examples(40)
@games
def test_undo_and_redo_restore_the_state_exactly(table, chance):
    for before, command, _, outcome in play(table, chance):
        if isinstance(outcome, Advance) and not isinstance(command, c.Undo | c.Redo):
            assert table.do(c.Undo()).state == replace(before, serial=outcome.state.serial)
            assert table.do(c.Redo()).state == outcome.state


@examples(40)
@games
def test_neither_a_refusal_nor_anything_else_touches_the_state_it_was_given(table, chance):
    stored = msgspec.msgpack.encode(table.state)
    for before, _, _, _ in play(table, chance):
        assert msgspec.msgpack.encode(before) == stored
        stored = msgspec.msgpack.encode(table.state)


@examples(60)
@games
def test_all_that_is_stored_can_be_read_again(table, chance):
    for _, command, _, _ in play(table, chance):
        assert round_trip(command, any_command()) == command
        assert round_trip(table.state, State) == table.state
        assert round_trip(table.events, tuple[Event, ...]) == table.events


@examples(40)
@games
def test_names_and_ids_stay_distinct(table, chance):
    for _ in play(table, chance):
        ids = [*table.state.fighters, *(item.id for item in all_items(table.state))]
        assert len(set(ids)) == len(ids)
        assert len({name.casefold() for name in table.names}) == len(table.names)


@examples(40)
@games
def test_a_preview_refuses_what_is_then_refused_and_all_else_is_logged(table, chance):
    for before, command, actor, outcome in play(table, chance):
        if isinstance(command, c.Undo | c.Redo):
            continue
        foreseen = preview(before, command, actor)
        if isinstance(outcome, Refused):
            assert getattr(foreseen, "reason", command) is outcome.reason
        else:
            assert not isinstance(foreseen, Refused)
            assert outcome.events


@examples(40)
@games
def test_moving_gear_makes_and_loses_nothing(table, chance):
    kinds = (*GEAR_COMMANDS, c.Undo, c.Redo, c.StepClock, c.NextRound, c.End, c.Start, c.Interrupt)
    at_first = census(table.state)
    for _ in play(table, chance, kinds=kinds):
        assert census(table.state) == at_first


@examples(40)
@games
def test_items_are_used_up_only_as_the_rules_say(table, chance):
    kinds = (*GEAR_COMMANDS, *(c.Attack, c.Answer, c.Repair, c.Salvage, c.Reload) * 2, c.NextRound)
    consumables = {"Rounds", "scrap", "parts_a"}
    for before, command, _, outcome in play(table, chance, kinds=kinds):
        lost, made = census(before) - census(table.state), census(table.state) - census(before)
        if isinstance(outcome, Advance) and isinstance(command, c.Salvage):
            item = before.item(command.holder, command.item)
            assert lost == {item.name: 1}
            assert made.pop("Rounds", 0) == (item.loaded if item.ammo else 0)
            assert len(made) == 1
            continue
        thrown = isinstance(command, c.Attack) and command.mode is Mode.GRENADE
        thrown = thrown and (command.targets or command.spot)
        assert lost.pop("Grenade", 0) == bool(thrown and isinstance(outcome, Advance))
        assert lost.keys() <= consumables
        assert not made


def with_other_secrets(state, viewer):
    """Reflexes and health stay: ticks and the word for health show something of them."""

    def rolled_again(items):
        return tuple(i if i.wear_known else replace(i, wear=int(not i.wear)) for i in items)

    def disguised(fighter):
        fighter = replace(fighter, items=rolled_again(fighter.items), gm_note="other")
        if fighter.hidden:
            fighter = replace(fighter, name=f"Secret {fighter.id}", health=77, max_health=99)
            fighter = replace(fighter, at=fighter.at and (700, -40))
        if fighter.hidden or not viewer.knows(fighter.keeper):
            items = (*fighter.items, sword(id=f"{fighter.id}+", kind=Kind.OTHER, equipped=False))
            skills = replace(fighter.skills, craft=9, tech=9, trade=9)
            exhaustion = fighter.exhaustion if state.house.exhaustion_penalty else 5
            fighter = replace(fighter, items=items, skills=skills, wits=19, exhaustion=exhaustion)
        if fighter.hidden:
            fighter = replace(fighter, skills=Skills(), die=20)
        return fighter

    fighters = {who: disguised(fighter) for who, fighter in state.fighters.items()}
    return replace(state, fighters=fighters, stash=rolled_again(state.stash), gm_note="other")


@examples(100)
@given(played_tables(), chances())
def test_secrets_make_no_difference_to_what_a_player_gets(table, chance):
    state, player = table.state, party_of(table.state)
    twin = with_other_secrets(state, player)
    assert view_of(state, player) == view_of(twin, player)

    kinds = (c.Attack, c.Answer, c.Task, c.Wait, c.Reload, c.Give, c.Take, c.Repair, c.StepClock)
    for seed in range(8):
        command, _ = some_command(chance, state, kinds)
        actor = player if getattr(command, "who", None) in player.fighters else GM
        in_a_blast = getattr(command, "spot", None)
        if in_a_blast or (actor is GM and _brings_secrets_into_play(state, command)):
            continue
        one, other = (_as_seen(each, command, seed, actor, player) for each in (state, twin))
        assert one == other


def _brings_secrets_into_play(state, command):
    if isinstance(command, c.Attack | c.Answer):
        involved = {command.who, *getattr(command, "targets", ())}
        return any(f.hidden for f in state.fighters.values() if f.id in involved)
    return isinstance(command, c.Repair)


def _as_seen(state, command, seed, actor, player):
    outcome = apply(state, command, Dice(Random(seed)), actor)
    if isinstance(outcome, Refused):
        return () if actor is GM else (outcome.reason, outcome.values)
    return events_for(outcome.events, player)


@examples(60)
@games
def test_a_players_view_never_mentions_a_fighter_who_was_always_hidden(table, chance):
    known = set()
    for before, *_ in play(table, chance):
        for state in (before, table.state):
            known |= {who for who, fighter in state.fighters.items() if not fighter.hidden}
        player = party_of(table.state)
        shown = repr((table.view(player), table.log(player)))
        assert not [who for who in table.state.fighters.keys() - known if repr(who) in shown]


@examples(60)
@games
def test_the_players_clock_goes_back_only_when_a_fighter_turns_up_behind_it(table, chance):
    for before, command, _, _ in play(table, chance):
        after = table.state
        if not (before.fight and after.fight) or isinstance(command, c.Undo | c.Redo | c.Set):
            continue
        appeared = any(happened.kind is EventKind.APPEARS for happened in table.events)
        assert appeared or after.fight.public_now >= before.fight.public_now


def rounds_at(state):
    loaded = (item.loaded * item.count for item in all_items(state) if item.ammo)
    return census(state)["Rounds"] + sum(loaded)


@examples(40)
@games
def test_loading_unloading_and_salvage_keep_every_round(table, chance):
    kinds = (*GEAR_COMMANDS, *(c.Reload, c.Unload, c.Salvage) * 3, c.NextRound, c.End, c.Start)
    for before, command, _, outcome in play(table, chance, kinds=kinds):
        salvaged = isinstance(command, c.Salvage) and isinstance(outcome, Advance)
        broken_up = salvaged and before.item(command.holder, command.item).name == "Rounds"
        assert rounds_at(table.state) == rounds_at(before) - broken_up
