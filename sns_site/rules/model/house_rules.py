"""Every number of the rules, as one value that each table owns (K)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, get_args, get_type_hints

from msgspec import Meta

from ..wording.labels import Word, new_word
from ..wording.labels import gettext_noop as _
from ..wording.refusals import Reason, Refused
from .limits import MAX_LISTED, MAX_POOL, MAX_SHOTS, Number
from .record import Record

MOST = 99

Small = Annotated[int, Meta(ge=0, le=MOST)]
Cost = Annotated[int, Meta(ge=1, le=MOST)]
Offset = Annotated[int, Meta(ge=-MOST, le=MOST)]
Percent = Annotated[int, Meta(ge=0, le=1000)]
Sides = Annotated[int, Meta(ge=2, le=20)]
Shots = Annotated[int, Meta(ge=1, le=MAX_SHOTS)]
Actions = Annotated[int, Meta(ge=0, le=10)]
SomeActions = Annotated[int, Meta(ge=1, le=10)]
_STEPS = Meta(min_length=1, max_length=MAX_LISTED)


def _called(label: str) -> Meta:
    return Meta(title=label)


class WeaponIp(Record, frozen=True):
    """Has a field for each `Speed`."""

    unarmed: Offset = 0
    short: Offset = 1
    standard: Offset = 2
    bastard: Offset = 3
    two_handed: Offset = 4
    pistol: Offset = 2
    rifle: Offset = 3
    thrown: Offset = 1


class RepairLevels(Record, frozen=True):
    """Has a field for each `RepairClass`."""

    simple_weapon: Small = 1
    clothing: Small = 1
    armour: Small = 2
    complex_weapon: Small = 2
    hightech_armour: Small = 3
    hightech_weapon: Small = 3


class HouseRules(Record, frozen=True, kw_only=True, cache_hash=True):
    """The rules page shows each field beside the sentence or table that names it."""

    # The tick clock
    start_die: Annotated[Sides, _called(_("Start die"))] = 6
    start_factor: Annotated[Small, _called(_("Factor of the start die"))] = 2
    first_tick: Annotated[Cost, _called(_("Earliest start"))] = 1
    base_ip: Annotated[tuple[tuple[Number, Cost], ...], _STEPS, _called(_("Base cost"))] = (
        (10, 5),
        (6, 7),
        (0, 9),
    )
    weapon_ip: Annotated[WeaponIp, _called(_("IP of weapons"))] = WeaponIp()
    reload_ip: Annotated[Offset, _called(_("IP for reloading"))] = 5
    handling_ip: Annotated[Offset, _called(_("IP for handling gear"))] = 0
    least_ip: Annotated[Cost, _called(_("Least cost in IP"))] = 1
    walk_metres: Annotated[Small, _called(_("Metres walked for an IP"))] = 1
    sprint_ip: Annotated[Cost, _called(_("IP for a metre of sprint"))] = 1
    sprint_metres: Annotated[Small, _called(_("Metres for a success"))] = 1
    defence_ip: Annotated[Small, _called(_("IP for defending"))] = 3
    dexterity_needed: Annotated[Small, _called(_("Dexterity needed"))] = 3
    pain_ip: Annotated[Small, _called(_("Delay for a missing success"))] = 1

    # Dice pools
    pool_die: Annotated[Sides, _called(_("Die of a pool"))] = 6
    lowest_success: Annotated[Cost, _called(_("Lowest success"))] = 5
    max_pool: Annotated[int, Meta(ge=1, le=MAX_POOL), _called(_("Most dice in a pool"))] = 20

    # The round clock
    actions_per_round: Annotated[SomeActions, _called(_("Actions a round"))] = 2
    attacks_per_round: Annotated[SomeActions, _called(_("Attacks a round"))] = 1
    attack_actions: Annotated[SomeActions, _called(_("Actions for attacking"))] = 1
    reload_actions: Annotated[Actions, _called(_("Actions for reloading"))] = 1
    handling_actions: Annotated[Actions, _called(_("Actions for handling gear"))] = 1

    # The contest
    minimums: Annotated[tuple[tuple[Number, Small], ...], _STEPS, _called(_("Minimums"))] = (
        (0, 0),
        (1, 2),
        (16, 4),
        (31, 7),
        (101, 10),
    )
    throw_metres: Annotated[Number, _called(_("Range of a throw"))] = 15
    margin_damage: Annotated[bool, _called(_("The lead counts as damage"))] = True
    aim_surcharge: Annotated[Small, _called(_("Minimum added by aiming"))] = 2
    aim_slip: Annotated[Small, _called(_("Shortfall that still hits"))] = 1
    limb_actions: Annotated[Actions, _called(_("Actions lost to a limb hit"))] = 1
    weak_spot_damage: Annotated[Small, _called(_("Extra for a weak spot"))] = 2
    critical_face: Annotated[Small, _called(_("Highest face that cripples"))] = 1
    burst_damage: Annotated[Small, _called(_("Extra for a burst"))] = 1
    burst_rounds: Annotated[Cost, _called(_("Rounds for a burst"))] = 3
    salvo_shots: Annotated[Shots, _called(_("Shots of a salvo"))] = 2
    salvo_penalty: Annotated[Small, _called(_("Penalty in a salvo"))] = 2
    hail_shots: Annotated[Shots, _called(_("Shots of a hail"))] = 3
    hail_penalty: Annotated[Small, _called(_("Penalty in a hail"))] = 2
    double_dice: Annotated[Shots, _called(_("Dice of a double shot"))] = 2
    triple_dice: Annotated[Shots, _called(_("Dice of a triple shot"))] = 3
    two_weapons_penalty: Annotated[Small, _called(_("Penalty for two weapons"))] = 2
    taken_divisor: Annotated[Cost, _called(_("Divisor of the die"))] = 2
    least_margin: Annotated[Cost, _called(_("Least lead"))] = 1

    # Wear and gear
    fumble_face: Annotated[Small, _called(_("Highest face that wears"))] = 1
    wear_die: Annotated[Sides, _called(_("Wear die"))] = 6
    weapon_wear: Annotated[Cost, _called(_("Wear that a weapon bears"))] = 10
    armour_wear: Annotated[Cost, _called(_("Wear for a point of protection"))] = 10
    repair_skill: Annotated[RepairLevels, _called(_("Skill for repairs"))] = RepairLevels()
    repair_tool: Annotated[RepairLevels, _called(_("Tool for repairs"))] = RepairLevels()
    repair_parts: Annotated[Cost, _called(_("Parts for a repair"))] = 1
    repair_ip: Annotated[Offset, _called(_("IP for repairing"))] = 5
    repair_actions: Annotated[Actions, _called(_("Actions for repairing"))] = 2
    salvage_die: Annotated[Sides, _called(_("Yield die of other objects"))] = 6
    appraisal_needed: Annotated[Small, _called(_("Appraisal needed"))] = 4
    shot_rounds: Annotated[Small, _called(_("Rounds for a shot"))] = 1
    hands: Annotated[int, Meta(ge=2, le=6), _called(_("Hands"))] = 2

    # The field, conditions and aid
    reach: Annotated[int, Meta(ge=0, le=10), _called(_("Reach in metres"))] = 2
    move_metres: Annotated[Cost, _called(_("Metres of a move"))] = 10
    move_actions: Annotated[SomeActions, _called(_("Actions for moving"))] = 1
    adjacent: Annotated[Small, _called(_("Metres to a neighbour"))] = 3
    blast: Annotated[Small, _called(_("Usual blast in metres"))] = 3
    cover_pools: Annotated[Small, _called(_("Cover with pools"))] = 1
    cover_contest: Annotated[Small, _called(_("Cover in a contest"))] = 2
    cover_actions: Annotated[Actions, _called(_("Actions for taking cover"))] = 1
    every_ticks: Annotated[Cost, _called(_("Ticks between changes of health"))] = 10
    every_rounds: Annotated[Cost, _called(_("Rounds between changes of health"))] = 1
    leg_divisor: Annotated[Cost, _called(_("Divisor for a crippled leg"))] = 2
    aid_ip: Annotated[Offset, _called(_("IP for first aid"))] = 5
    aid_actions: Annotated[Actions, _called(_("Actions for first aid"))] = 2
    use_ip: Annotated[Offset, _called(_("IP for using an item"))] = 0
    use_actions: Annotated[Actions, _called(_("Actions for using an item"))] = 1
    rest_die: Annotated[Sides, _called(_("Die for a day of rest"))] = 6
    # Trade
    ask_percent: Annotated[Percent, _called(_("Percent that a trader asks"))] = 100
    pay_percent: Annotated[Percent, _called(_("Percent that a trader pays"))] = 50

    pool_two_weapons: Annotated[bool, _called(_("Two weapons with pools"))] = False
    exhaustion_penalty: Annotated[Small, _called(_("Penalty for a point of exhaustion"))] = 0

    def check(self) -> None:
        """Refuse values that are possible alone, but not together."""
        for name in ("base_ip", "minimums"):
            starts = [start for start, _value in getattr(self, name)]
            if 0 not in starts or len(set(starts)) < len(starts):
                raise Refused(Reason.BAD_STEPS, field=HOUSE_WORDS[name])
        for name, maximum in _AT_MOST.items():
            if (value := getattr(self, name)) > (limit := getattr(self, maximum)):
                words = {"field": HOUSE_WORDS[name], "maximum": HOUSE_WORDS[maximum]}
                raise Refused(Reason.ABOVE_MAXIMUM, value=value, limit=limit, **words)


_AT_MOST = {
    "lowest_success": "pool_die",
    **dict.fromkeys(("attack_actions", "move_actions", "cover_actions"), "actions_per_round"),
}

HOUSE_WORDS: Mapping[str, Word] = {
    name: new_word(f"House.{name}", get_args(hint)[-1].title)
    for name, hint in get_type_hints(HouseRules, include_extras=True).items()
    if name in HouseRules.__struct_fields__
}
"""What each house rule is called."""


@lru_cache(maxsize=4096)
def step_for(steps: tuple[tuple[int, int], ...], number: int) -> int:
    """The value of the highest step that a number reaches."""
    return max([step for step in steps if step[0] <= number])[1]
