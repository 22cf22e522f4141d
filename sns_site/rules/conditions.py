"""Giving and ending conditions, and those that a table lists (E)."""

from collections.abc import Callable

from msgspec.structs import replace

from .model.conditions import (
    LIMBS,
    Condition,
    ConditionNumbers,
    ListedCondition,
    Usual,
    condition_name,
)
from .model.events import GM_ONLY, Event, event
from .model.fighters import Fighter
from .model.house_rules import HouseRules
from .model.items import plain_name
from .model.limits import MAX_LISTED, Id
from .model.state import Options, State
from .play import Play
from .protocols import Feature, Preset
from .stacks import change_item
from .wording.event_kinds import EventKind
from .wording.refusals import Reason, Refused


def listed_conditions(preset: Preset, state: State) -> tuple[ListedCondition, ...]:
    """Cover is always the one that fighters take, whose number is a house rule."""
    return taken_cover(preset, state.house), *own_conditions(preset, state.options)


def own_conditions(preset: Preset, options: Options) -> tuple[ListedCondition, ...]:
    """The table's own list, or else the usual one for its clock."""
    if options.conditions is not None:
        return options.conditions
    short = 10 if Feature.TICKS in preset.offers else 1
    return (
        ListedCondition(name=Usual.PRONE.word, attack=-1, defence=-1, cover=1, ends_on_move=True),
        ListedCondition(name=Usual.DAZED.word, attack=-1, ip=2, duration=short),
        ListedCondition(name=Usual.HELD.word, attack=-2, defence=-2),
        ListedCondition(name=Usual.BLEEDING.word, health=-1),
        ListedCondition(name=Usual.BURNING.word, health=-2, duration=3 * short),
    )


def check_list(conditions: tuple[ListedCondition, ...]) -> None:
    """No name stands twice, and none is one of those that the rules define."""
    taken = {plain_name(usual) for usual in (Usual.COVER, *LIMBS)}
    for condition in conditions:
        if (key := plain_name(condition.key)) in taken:
            raise Refused(Reason.LISTED_ALREADY, name=condition.name)
        taken.add(key)


def listed_as(preset: Preset, state: State, key: str) -> ListedCondition:
    """The listed condition that an item grants, or else one that is only a name."""
    listed = listed_conditions(preset, state)
    named = (each for each in listed if plain_name(each.key) == plain_name(key))
    return next(named, ListedCondition(name=condition_name(key)))


def taken_cover(preset: Preset, house: HouseRules) -> ListedCondition:
    cover = house.cover_pools if Feature.POOLS in preset.offers else house.cover_contest
    return ListedCondition(name=Usual.COVER.word, cover=cover, ends_on_move=True)


def afflict(play: Play, who: Id, listed: ListedCondition, *, secret: bool = False) -> None:
    """Give a condition. Its time counts from now, or from the next fight's start (E2)."""
    fighter, fight = play.state.fighters[who], play.state.fight
    # Cover does not add up (E3).
    others = tuple(
        each for each in fighter.conditions if not each.name == listed.name == Usual.COVER.word
    )
    if len(others) >= MAX_LISTED:
        raise Refused(Reason.TOO_MANY, limit=MAX_LISTED)
    since = max(fight.now_for(secret=secret or fighter.hidden) if fight else 0, 1)
    until = since + listed.duration if listed.duration else None
    numbers = {name: getattr(listed, name) for name in ConditionNumbers.__struct_fields__}
    condition = Condition(id=play.new_id(), since=since, until=until, secret=secret, **numbers)
    play.change_fighter(who, conditions=(*others, condition))
    ends = event(EventKind.UNTIL, time=until) if until else None
    play.log(about_condition(EventKind.EFFECT_STARTS, fighter, condition, ends))
    if condition.is_limb:
        _lose_limb(play, play.state.fighters[who])


def _lose_limb(play: Play, fighter: Fighter) -> None:
    """What no longer has a hand is packed, and a sprint on a bad leg ends (E5)."""
    free = fighter.hands(play.house)
    for item in fighter.held:
        # A hand-and-a-half weapon makes do with one.
        item = change_item(play, fighter.id, item, two_hands=item.two_hands and free > 1)
        if item.hands <= free:
            free -= item.hands
        else:
            change_item(play, fighter.id, item, equipped=False)
            play.log(event(EventKind.UNEQUIPS, keeper=fighter.keeper, who=fighter, item=item))
    if fighter.lame and (work := fighter.turn.work) and work.all_out:
        play.clock.interrupt(play, fighter)


def end_with_the_fight(play: Play) -> None:
    for who, fighter in list(play.state.fighters.items()):
        end_conditions(play, fighter, lambda condition: condition.ends_with_the_fight)
        lasting = play.state.fighters[who].conditions
        play.change_fighter(who, conditions=tuple(replace(each, since=1) for each in lasting))


def end_conditions(play: Play, fighter: Fighter, ends: Callable[[Condition], bool]) -> bool:
    ending = list(filter(ends, fighter.conditions))
    if ending:
        play.change_fighter(
            fighter.id, conditions=tuple(e for e in fighter.conditions if not ends(e))
        )
    for condition in ending:
        play.log(about_condition(EventKind.EFFECT_ENDS, fighter, condition))
    return bool(ending)


def about_condition(
    kind: EventKind, fighter: Fighter, condition: Condition, detail: Event | None = None
) -> Event:
    keeper = GM_ONLY if condition.secret else None
    return event(kind, detail, keeper=keeper, who=fighter, effect=condition.name)
