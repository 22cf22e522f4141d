"""Scenario files: a table and a list of steps with their dice. See docs/scenarios.md."""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ..actions.add_item import AddItem
from ..actions.base import Action, Command
from ..actions.fight import Start, StepClock
from ..actions.join import Join
from ..actions.trade import Buy
from ..engine import Accepted, apply
from ..history import Advance, History, advance
from ..model.dice import Dice
from ..model.fighters import Fighter
from ..model.house_rules import HouseRules
from ..model.items import Item, usual_wear_of
from ..model.limits import MAX_FIGHTERS, MAX_ITEMS, Id
from ..model.record import Record
from ..model.state import STASH, Options, State
from ..model.trader import TRADER
from ..presets import PRESETS, any_command
from ..protocols import Preset
from ..visibility.viewer import GM, Viewer
from ..wording.refusals import Refused

MAX_STEPS = 20_000


class MalformedScenario(ValueError):
    """The file is no scenario. A step that the rules refuse is not malformed."""


class ScenarioStep(Struct, frozen=True):
    """The command names fighters and items; their ids are looked up when it is played."""

    command: Command
    rolls: dict[str, list[int]]
    expect: dict[str, Any] | None
    gm: bool


class Scenario(Struct, frozen=True):
    about: str
    state: State
    steps: list[ScenarioStep]


class Played(Struct, frozen=True):
    step: ScenarioStep
    command: Command
    outcome: Advance | Refused
    state: State


class _File(Record, frozen=True):
    rules: str
    about: str = ""
    options: Options = Options()
    house: dict[str, Any] = {}
    fighters: Annotated[list[Fighter], Meta(max_length=MAX_FIGHTERS)] = []
    stash: Annotated[list[Item], Meta(max_length=MAX_ITEMS)] = []
    steps: Annotated[list[dict[str, Any]], Meta(max_length=MAX_STEPS)] = []


class _Extras(Struct, frozen=True):
    rolls: dict[str, list[int]] = {}
    expect: dict[str, Any] | None = None
    gm: bool = False


def parse(text: str) -> Scenario:
    try:
        file = msgspec.json.decode(text, type=_File)
    except (msgspec.DecodeError, RecursionError) as error:
        raise MalformedScenario(str(error)) from None
    if file.rules not in PRESETS:
        raise MalformedScenario(f"`rules` must be one of {', '.join(PRESETS)}, not {file.rules!r}")
    steps = [_parse_step(number, raw) for number, raw in enumerate(file.steps, 1)]
    house = _house(PRESETS[file.rules], file.house)
    if house != HouseRules():
        file = _with_usual_wear(text, house)
    empty = State(rules=file.rules, options=file.options, house=house)
    return Scenario(file.about, lay_table(empty, file.fighters, file.stash), steps)


def _house(preset: Preset, given: dict[str, Any]) -> HouseRules:
    """In a table such as `weapon_ip`, the entries that are given replace the preset's."""
    usual = msgspec.to_builtins(preset.house)
    merged = {k: usual.get(k, {}) | v if isinstance(v, dict) else v for k, v in given.items()}
    try:
        house = msgspec.convert(usual | merged, HouseRules)
        house.check()
    except (msgspec.ValidationError, Refused, TypeError) as error:
        raise MalformedScenario(f"`house`: {error}") from None
    return house


def _with_usual_wear(text: str, house: HouseRules) -> _File:
    """Read the file again with its items fitted, or their wear would stop at the usual maximum."""
    plain = msgspec.json.decode(text)
    for item in chain(
        plain.get("stash", ()), *(f.get("items", ()) for f in plain.get("fighters", ()))
    ):
        item["usual_wear"] = usual_wear_of(item.get("kind"), house)
    return msgspec.convert(plain, _File)


def _parse_step(number: int, raw: dict[str, Any]) -> ScenarioStep:
    fields = {key: value for key, value in raw.items() if key not in _Extras.__struct_fields__}
    try:
        extras, command = msgspec.convert(raw, _Extras), msgspec.convert(fields, any_command())
    except msgspec.ValidationError as error:
        raise MalformedScenario(f"step {number}: {error}") from None
    return ScenarioStep(command, extras.rolls, extras.expect, extras.gm)


def lay_table(state: State, fighters: Iterable[Fighter], stash: Iterable[Item]) -> State:
    joins: list[Command] = [Join(fighter) for fighter in fighters]
    for command in joins + [AddItem(who=STASH, item=item) for item in stash]:
        outcome = apply(state, command, Dice(None))
        if isinstance(outcome, Refused):
            raise MalformedScenario(outcome)
        assert isinstance(outcome, Accepted)
        state = outcome.state
    return state


def play_through(scenario: Scenario, chance: Random) -> Iterator[Played]:
    history, state = History(), scenario.state
    states = {history.version: state}
    ids: dict[str, Id] = {}
    for step in scenario.steps:
        ids |= {fighter.name: who for who, fighter in state.fighters.items()}
        command = _with_ids(step.command, state, ids)
        actor = GM if step.gm else _actor(state, command)
        dice = Dice(chance, step.rolls)
        outcome = advance(history, state, command, dice, actor, states.__getitem__)
        if isinstance(outcome, Advance):
            history, state = outcome.history, outcome.state
            states[history.version] = state
            states = {version: states[version] for version in history.needed}
        yield Played(step, command, outcome, state)


def _actor(state: State, command: Command) -> Viewer:
    """The players act for the party, and the GM does everything else."""
    party = {who for who, f in state.fighters.items() if f.is_companion}
    is_players = isinstance(command, Action) and command.who in party
    return Viewer(fighters=frozenset(party)) if is_players else GM


def _with_ids(command: Command, state: State, ids: dict[str, Id]) -> Command:
    """A name that nothing bears is left as it is, for the rules to refuse."""
    named: dict[str, Any] = {}
    for field in ("who", "owner", "to", "target"):
        if (name := getattr(command, field, None)) in ids and not isinstance(command, StepClock):
            named[field] = ids[name]
    for field in ("targets", "attackers"):
        if names := getattr(command, field, ()):
            named[field] = tuple(ids.get(name, name) for name in names)
    if isinstance(command, Start):
        named["modifiers"] = {ids.get(name, name): by for name, by in command.modifiers.items()}
    command = replace(command, **named)

    holder = getattr(command, "owner", None) or getattr(command, "who", STASH)
    try:
        items = state.items_of(TRADER if isinstance(command, Buy) else holder)
    except Refused:
        items = ()
    for field in ("weapon", "item"):
        matches = items_named(items, getattr(command, field, None))
        if matches:
            command = replace(command, **{field: matches[0].id})
    return command


def items_named(items: tuple[Item, ...], name: object) -> list[Item]:
    """The stacks of this name: first what is equipped, last what is destroyed."""
    stacks = (item for item in items if item.name == name)
    return sorted(stacks, key=lambda item: (not item.equipped, item.destroyed))
