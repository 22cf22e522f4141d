"""Rolling any skill, also one of the table's own (A5)."""

from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from .model.dice import Roll
from .model.events import Event, Term, add_up, event
from .model.fighters import Fighter, Skill
from .model.limits import Id
from .model.state import State
from .play import Play, pool_of
from .protocols import Feature, Preset
from .wording.event_kinds import EventKind, Part
from .wording.labels import Labelled, Word
from .wording.labels import gettext_noop as _
from .wording.refusals import Refused

# The tick clock rolls these as pools under any resolution (T12).
_TICK_POOLS = frozenset({Skill.DISCIPLINE, Skill.DEXTERITY, Skill.ATHLETICS})


class CheckPurpose(Labelled, stored_as="CheckPurpose"):
    OPEN = "open", _("Check")
    SECRET = "secret", _("Secret check")


class CheckReason(Enum):
    NO_SUCH_SKILL = _("This table has no such skill.")
    UNLIKE = _("{first} and {second} are rolled differently, so they cannot be compared.")
    OWN_OPPONENT = _("{who} cannot be their own opponent.")
    NOT_ASKED = _("That check is no longer open.")
    NOBODY_TO_ASK = _("There is nobody to ask.")
    TOO_MANY_ASKED = _("{limit} checks are open already. Close one first.")


class Checked(Struct, frozen=True):
    """A skill as this table rolls it: as a pool (P1), or else added to one die (C1)."""

    key: Id
    name: str | Word
    is_pool: bool

    def level(self, fighter: Fighter) -> int:
        return fighter.skills[self.key] if isinstance(self.key, Skill) else fighter.own(self.key)


def skills_of(preset: Preset, state: State) -> dict[Id, Checked]:
    pools, ticks = Feature.POOLS in preset.offers, Feature.TICKS in preset.offers
    usual = (Checked(s, s.word, pools or (ticks and s in _TICK_POOLS)) for s in preset.skills)
    own = (Checked(skill.key, skill.name, pools) for skill in state.options.skills)
    return {skill.key: skill for skill in (*usual, *own)}


def skill_named(play: Play, key: Id) -> Checked:
    if (skill := skills_of(play.preset, play.state).get(key)) is None:
        raise Refused(CheckReason.NO_SUCH_SKILL)
    return skill


def roll_check(
    play: Play, fighter: Fighter, skill: Checked, modifier: int, roll: Roll
) -> tuple[int, tuple[Event, ...]]:
    """The successes or the total, and its details. `roll` gives the roller and the name."""
    house = play.house
    terms = Term(skill.level(fighter), skill.name), Term(modifier, Part.MODIFIER.word)
    if not skill.is_pool:
        face = play.dice.roll(replace(roll, sides=fighter.die))
        total = add_up(fighter.keeper, Term(face, sides=fighter.die), *terms)
        return total.total, (event(EventKind.ROLL, sum=total),)
    dice = pool_of(house, *terms)
    successes, pool = play.throw(
        replace(roll, sides=house.pool_die, pool=dice.total, lowest_success=house.lowest_success),
        event(EventKind.POOL, keeper=fighter.keeper, dice=dice),
    )
    return successes, (pool, event(EventKind.SUCCESSES, sum=successes))
