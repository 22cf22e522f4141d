"""Being hurt, going down and getting up (G5)."""

from msgspec.structs import replace

from .model.events import Event, Sum, Term, add_up, event
from .model.fighters import Fighter
from .model.items import Item
from .model.limits import Id
from .model.state import Blow
from .play import Play
from .wording.event_kinds import EventKind, Part

_HEALTH_EVENTS = {
    True: (EventKind.GAINS_HEALTH, EventKind.IS_HEALED),
    False: (EventKind.LOSES_HEALTH, EventKind.IS_HURT),
}


def margin_of(attack: int, defence: int) -> int:
    """By how much an attack wins. It hits with any margin but 0, so never on a tie (P4, C3)."""
    return attack - defence if attack > defence else 0


def force_of(blow: Blow, *margin: Term) -> Sum:
    """The damage before armour (P4, C4)."""
    return add_up(blow.keeper, *margin, Term(blow.damage, blow.weapon), least=0)


def through_armour(armour: Item | None, force: int) -> Sum:
    """The damage less the armour's present protection (P4, C4)."""
    protection = Term(-armour.present_protection, armour.name) if armour else Term(0)
    return add_up(None, Term(force), protection, least=0)


def _stuns(blow: Blow, target: Fighter) -> bool:
    return blow.stuns and target.max_focus > 0


def suffer(target: Fighter, blow: Blow, damage: int) -> tuple[Fighter, bool]:
    """The target with the damage taken off, and whether that brings it down (P4, G5)."""
    if _stuns(blow, target):
        target = replace(target, focus=max(0, target.focus - damage))
    else:
        target = replace(
            target, health=max(0, target.health - damage), treated=target.treated and not damage
        )
    return target, damage > 0 and target.spent


def ward_off(play: Play, blow: Blow, *defence: Event) -> None:
    """Log a blow that its target's defence has stopped."""
    if not play.narrated:
        return
    play.log(
        event(
            EventKind.MISSES,
            event(EventKind.ATTACK, sum=blow.total),
            *defence,
            who=blow.attacker_name,
            whom=play.state.fighters[blow.target],
            how=Part.PARRIED if blow.close else Part.DODGED,
        )
    )


def hurt(play: Play, blow: Blow, damage: Sum, *details: Event) -> None:
    target = play.state.fighters[blow.target]
    if play.narrated:
        _log_hit(play, blow, damage, *details)
    play.state.fighters[target.id], falls = suffer(target, blow, damage.total)
    if falls:
        put_down(play, target.id)


def _log_hit(play: Play, blow: Blow, damage: Sum, *details: Event) -> None:
    """What armour made of the damage stays the target's secret (H4)."""
    target = play.state.fighters[blow.target]
    # Players saw the attack, so they see its end, even if the attacker has hidden again.
    present = play.state.fighters.get(blow.attacker)
    attacker = present.name if present and not present.hidden else blow.attacker_name
    reduced = len(damage.terms) > 1
    play.log(
        event(
            EventKind.STUNS if _stuns(blow, target) else EventKind.HITS,
            *details,
            event(EventKind.SUFFERED, keeper=target.keeper, sum=damage) if reduced else None,
            keeper=target.keeper,
            cover=event(EventKind.HITS_UNSEEN, who=attacker, whom=target),
            who=attacker,
            whom=target,
            damage=damage.total,
        )
    )


def change_health(play: Play, who: Id, amount: int, *details: Event) -> int:
    """Hurt past armour, or heal. Returns by how much health has changed."""
    before = play.state.fighters[who]
    health = max(0, min(before.health + amount, before.max_health))
    if not (change := health - before.health):
        return 0
    after = play.change_fighter(who, health=health, treated=before.treated and change > 0)
    kind, vague = _HEALTH_EVENTS[change > 0]
    play.log(
        event(
            kind,
            *details,
            keeper=after.keeper,
            cover=event(vague, who=after),
            who=after,
            amount=abs(change),
        )
    )
    if not health:
        put_down(play, who)
    elif change > 0 and after.down and not after.spent:
        help_up(play, who)
        if play.state.fight:
            play.clock.rouse(play, who)
    return change


def put_down(play: Play, who: Id) -> None:
    if play.state.fighters[who].down:
        return
    play.log(event(EventKind.GOES_DOWN, who=play.state.fighters[who]))
    play.change_fighter(who, down=True)
    drop_out(play, who)


def drop_out(play: Play, who: Id) -> None:
    """Who is out of the fight loses what they were doing, and attacks on them lapse (G5)."""
    play.new_turn(who, work=None, stays_due=False, second_weapon="")
    lapse_attacks_on(play, who)


def help_up(play: Play, who: Id) -> None:
    if play.state.fighters[who].down:
        play.log(event(EventKind.GETS_UP, who=play.change_fighter(who, down=False)))


def lapse_attacks_on(play: Play, who: Id) -> None:
    if fight := play.state.fight:
        play.change_fight(attacks=tuple(a for a in fight.attacks if a.target != who))
