"""The tick clock (T)."""

from collections.abc import Iterable, Sequence

from ..actions.answer import Answer
from ..actions.base import finish_work
from ..field import advance_sprinters, metres_to, set_off, slowed
from ..model.dice import Purpose, Roll
from ..model.events import GM_ONLY, Sum, Term, add_up, event
from ..model.fighters import Fighter, Skill
from ..model.limits import MAX_EVENTS, Id
from ..model.state import Blow, Fight, OpenAttack, State
from ..passing_time import bring_in_reinforcements, next_change, pass_time
from ..play import Play
from ..protocols import Feature, Price, Quote, TimeUnit
from ..wording.event_kinds import EventKind, Field, Option, Part
from ..wording.refusals import Reason, Refused
from .answers import meet_attack, standing_answers
from .automatic import answer_one, open_attacks
from .timeline import (
    attack_to_answer,
    attacks_to_answer,
    base_cost,
    base_ip,
    counts_from,
    due_among,
    in_order,
    is_due,
    now_for,
)

FIRST_TICK = 1


class TickClock:
    unit = TimeUnit.TICK
    offers = frozenset({Feature.TICKS, Feature.ANSWERS, Feature.WALKING})
    options: tuple[Option, ...] = (Option.LATE_DEFENCE, Option.GM_ADVANCES)
    skills: tuple[Skill, ...] = (Skill.DISCIPLINE, Skill.DEXTERITY)
    fields = frozenset({Field.REFLEXES, Field.NEXT, Field.ANSWERS})

    def begin(self, play: Play) -> None:
        play.change_fight(now=FIRST_TICK)
        bring_in_reinforcements(play)

    def enter(self, play: Play, who: Id, modifier: int = 0, *, surprised: bool = False) -> None:
        """Roll the start tick (T1). Surprise delays it by the base cost (F8)."""
        fighter, house = play.state.fighters[who], play.house
        if fighter.arrival:
            play.new_turn(who, next=fighter.arrival.at or 0)
            return
        name, keeper = fighter.joined_as or fighter.name, fighter.keeper
        face = play.dice.roll(
            Roll(name, who, house.start_die, None, Purpose.START.word, fighter.name)
        )
        delay = max(house.first_tick, house.start_factor * face - fighter.reflexes + modifier)
        surprise = base_ip(play.state, fighter) if surprised else 0
        tick = now_for(play.state, fighter) + delay + surprise
        play.new_turn(who, next=tick)
        roll = event(
            EventKind.START_ROLL,
            keeper=keeper,
            factor=house.start_factor,
            face=face,
            reflexes=fighter.reflexes,
        )
        added = add_up(None, Term(modifier), Term(surprise, Part.SURPRISE.word))
        more = event(EventKind.MODIFIER, keeper=keeper, amount=added) if added.total else None
        play.log(event(EventKind.STARTS_AT, roll, more, who=fighter, tick=tick))

    def order(self, state: State) -> list[Fighter]:
        def place(fighter: Fighter) -> tuple[bool, int]:
            return not fighter.active, 0 if is_due(state, fighter) else fighter.turn.next

        return sorted(in_order(list(state.fighters.values())), key=place)

    def due(self, state: State) -> list[Fighter]:
        return in_order(due_among(state, state.fighters.values()))

    def able(self, state: State) -> list[Fighter]:
        return self.due(state) + [f for f in state.standing if f.turn.second_weapon]

    def waiting(self, state: State) -> list[Fighter]:
        targets = {each.target: state.fighters[each.target] for each in attacks_to_answer(state)}
        return list(targets.values())

    def attack_to_answer(self, state: State, fighter: Fighter) -> OpenAttack | None:
        return attack_to_answer(state, fighter)

    def answer(self, play: Play, answer: Answer) -> None:
        meet_attack(play, answer)

    def automatic_answers(self, state: State) -> Iterable[Answer]:
        return standing_answers(state)

    def update_public_time(self, play: Play) -> None:
        state = play.state
        play.change_fight(
            shown=_shown(state, state.running, to_a_stop=not state.options.gm_advances)
        )

    def check_free(self, play: Play, fighter: Fighter) -> None:
        # An action whose dice are falling was begun before the attack came.
        if attack_to_answer(play.state, fighter) and not play.resumed:
            raise Refused(Reason.ANSWER_FIRST, who=fighter.name)

    def pay(self, play: Play, fighter: Fighter, price: Price) -> Quote:
        """Move the fighter's marker by the cost, which also allows a walk (T3, T8, F3)."""
        self._check_turn(play, fighter)
        cost = _cost(play.state, fighter, price)
        if cost.total < play.house.least_ip:
            raise Refused(Reason.TOO_SHORT, least=play.house.least_ip)
        metres = price.walk if price.to is None else metres_to(fighter, price.to)
        if metres > (farthest := _farthest(play.state, fighter, price, cost.total)):
            raise Refused(Reason.TOO_FAR, metres=farthest)
        if price.walk and price.to is None and fighter.at is not None:
            raise Refused(Reason.NO_POINT)
        lands = counts_from(play.state, fighter) + cost.total
        play.new_turn(fighter.id, next=lands, metres=metres, stays_due=False, work=None)
        details = [event(EventKind.IP_COST, cost=cost, tick=lands)] if play.narrated else []
        if metres:
            set_off(play, fighter.id, price.to)
            details.append(event(EventKind.WALKS, metres=metres))
        unpaid = (cost.total, 0) if price.timed else None
        return Quote(
            details=tuple(details), lands=lands, unpaid=unpaid, farthest=farthest, to=price.to
        )

    def farthest(self, state: State, fighter: Fighter, price: Price) -> int:
        return _farthest(state, fighter, price, _cost(state, fighter, price).total)

    def rouse(self, play: Play, who: Id) -> None:
        fighter = play.state.fighters[who]
        play.new_turn(who, next=now_for(play.state, fighter) + base_ip(play.state, fighter))

    def deliver(self, play: Play, blows: Sequence[Blow]) -> None:
        """The attack stays open until its target answers (T10, T13)."""
        open_attacks(play, blows, late=play.state.options.late_defence)

    def interrupt(self, play: Play, fighter: Fighter) -> None:
        play.new_turn(fighter.id, work=None, next=now_for(play.state, fighter))

    def settle(self, play: Play) -> None:
        self._run_on(play)
        while answer_one(play):
            self._run_on(play)

    def _run_on(self, play: Play) -> None:
        """Go to the next marker, unless somebody is due or the GM moves the clock (T3, T14)."""
        by_itself = not play.state.options.gm_advances
        _move_to(play, play.state.running.now, to_a_stop=by_itself)
        while by_itself and not _is_held(play.state) and (ahead := _next_stop(play)) is not None:
            _move_to(play, ahead, to_a_stop=True)
        fighters = play.state.fighters.values()
        if unfinished := [f for f in fighters if f.turn.work or f.turn.second_weapon]:
            self._finish(play, unfinished)

    def _finish(self, play: Play, fighters: list[Fighter]) -> None:
        """Being due ends a fighter's work, and the chance of a second attack (T11, M1)."""
        for fighter in in_order(due_among(play.state, fighters)):
            if fighter.turn.second_weapon:
                play.change_turn(fighter.id, second_weapon="")
            if fighter.turn.work:
                finish_work(play, fighter.id, fighter.turn.work)

    def _check_turn(self, play: Play, fighter: Fighter) -> None:
        # The tick that players are shown in place of a secret one has not come yet.
        not_yet = play.state.running.shown is not None and not fighter.hidden
        if not_yet or not is_due(play.state, fighter):
            raise Refused(Reason.NOT_DUE, who=fighter.name)
        self.check_free(play, fighter)

    def move_on(self, play: Play, *, by_one: bool) -> None:
        """Whoever is passed over stays due (H2)."""
        start, seen = play.state.running.now, play.state.running.public_now
        if by_one:
            _move_to(play, start + 1, to_a_stop=False)
        elif _next_stop(play) is None:
            raise Refused(Reason.NOBODY_AHEAD)
        while not by_one and (ahead := _next_stop(play)) is not None:
            _move_to(play, ahead, to_a_stop=True)
            if ahead in _stops(play.state):
                break
        unseen = play.state.running.public_now == seen
        play.log(event(EventKind.STEPPED, keeper=GM_ONLY if unseen else None))


def _cost(state: State, fighter: Fighter, price: Price) -> Sum:
    if price.fixed_ip is not None:
        return add_up(None, Term(price.fixed_ip))
    terms = *base_cost(state, fighter), price.extra_ip
    return add_up(fighter.keeper, *terms, least=state.house.least_ip)


def _farthest(state: State, fighter: Fighter, price: Price, cost: int) -> int:
    ip = min(cost, base_ip(state, fighter)) if price.slow else cost
    return slowed(state.house, fighter, ip * state.house.walk_metres)


def _stops(state: State) -> list[int]:
    turns = [fighter.turn.next for fighter in state.fighters.values() if fighter.active]
    return turns + [marker.at for marker in state.running.markers]


def _is_held(state: State) -> bool:
    fight = state.running
    return bool(
        (fight.attacks and attacks_to_answer(state))
        or due_among(state, state.fighters.values())
        or (fight.markers and any(marker.at <= fight.now for marker in fight.markers))
    )


def _next_stop(play: Play) -> int | None:
    """The next marker, or the change of health or reinforcement that comes before it."""
    state, now = play.state, play.state.running.now
    ahead = [tick for tick in _stops(state) if tick > now]
    if len(play.events) > MAX_EVENTS:
        return None

    # Where nobody has a turn to come, the clock would run after changes of health for ever.
    if not (ahead or any(f.arrival and f.arrival.at for f in state.fighters.values())):
        return None
    if change := next_change(state, play.preset):
        ahead.append(change)
    return min(ahead) if ahead else None


def _move_to(play: Play, now: int, *, to_a_stop: bool) -> None:
    """Set the clock, and the time that players see. `to_a_stop` says that it did not just tick."""
    before = play.state.running
    if now != before.now:
        play.change_fight(now=now)
        bring_in_reinforcements(play)
        advance_sprinters(play)
    if _has_timers_or_secrets(play.state, before):
        shown = _shown(play.state, before, to_a_stop=to_a_stop)
        if shown != play.state.running.shown:
            play.change_fight(shown=shown)
        pass_time(play, before)


def _has_timers_or_secrets(state: State, fight: Fight) -> bool:
    """Without any, time is only a number, and the same for all."""
    for fighter in state.fighters.values():
        if fighter.hidden or fighter.conditions:
            return True
    return bool(fight.markers) or fight.shown is not None


def _shown(state: State, before: Fight, *, to_a_stop: bool) -> int | None:
    """At a stop that is secret, players see the next one that is not (H3)."""
    fight = state.running
    if fight.shown is None and not (fight.markers or [f for f in state.standing if f.hidden]):
        return None
    visible = [fighter for fighter in state.standing if not fighter.hidden]
    stops = [f.turn.next for f in visible] + [m.at for m in fight.markers if not m.secret]
    if due_among(state, visible) or any(stop <= fight.now for stop in stops):
        return None
    held = any(not state.fighters[attack.target].hidden for attack in attacks_to_answer(state))
    if held and fight.now == before.now:
        return fight.shown
    if to_a_stop:
        at_a_secret = any(stop <= fight.now for stop in _stops(state)) or fight.attacks
        return min(stops, default=before.public_now) if at_a_secret or fight.shown else None
    ahead = min([fight.shown or 0, *stops])
    return ahead if ahead > fight.now else None
