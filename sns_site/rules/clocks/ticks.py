"""The tick clock (T)."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from .. import conditions
from .. import work as pending
from ..commands import Answer, Pass, Sprint, Step, Task, Wait
from ..model.dice import Purpose, Roll
from ..model.events import GM_ONLY, Term, add_up, event
from ..model.fighters import Fighter, Job, Skill, Work
from ..model.limits import Id
from ..model.state import Blow, Errand, Fight, State
from ..play import Play
from ..protocols import Effort, Handlers, Quote
from ..wording.event_kinds import EventKind, Field, Part
from ..wording.refusals import Reason, Refused
from .answers import answer, standing_answers
from .automatic import answer_one, open_attacks
from .timeline import (
    attack_to_answer,
    attacks_to_answer,
    base_ip,
    counts_from,
    due_among,
    in_order,
    is_due,
    now_for,
)

FIRST_TICK = 1
TASK_IP = {Errand.PICK_UP: 0, Errand.DOOR: 2, Errand.LEVER: -1, Errand.BOMB: 5}


class TickClock:
    unit = "tick"
    asks_for_answers = True
    options: tuple[str, ...] = ("late_defence", "gm_advances")
    fields = frozenset({Field.REFLEXES, Field.NEXT, Field.ANSWERS})

    def __init__(self) -> None:
        self.handlers: Handlers = {
            Answer: answer,
            Sprint: self._sprint,
            Wait: self._wait,
            Pass: self._pass,
            Step: self._step,
        }

    def start(self, play: Play, modifiers: Mapping[Id, int]) -> None:
        for who in play.state.fighters:
            self.enter(play, who, modifiers.get(who, 0))
        play.change_fight(now=FIRST_TICK)

    def enter(self, play: Play, who: Id, modifier: int = 0) -> None:
        """T1."""
        fighter = play.state.fighters[who]
        name = fighter.joined_as or fighter.name
        face = play.dice.roll(Roll(name, who, purpose=Purpose.START.word, subject=fighter.name))
        delay = max(FIRST_TICK, 2 * face - fighter.reflexes + modifier)
        tick = now_for(play.state, fighter) + delay
        play.new_turn(who, next=tick)
        roll = event(
            EventKind.START_ROLL, keeper=fighter.keeper, face=face, reflexes=fighter.reflexes
        )
        added = (
            event(EventKind.MODIFIER, keeper=fighter.keeper, amount=modifier) if modifier else None
        )
        play.log(event(EventKind.STARTS_AT, roll, added, who=fighter, tick=tick))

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

    def automatic_answers(self, state: State) -> Iterator[Answer]:
        return standing_answers(state)

    def update_public_time(self, play: Play) -> None:
        _move_to(play, play.state.running.now, to_a_stop=not play.state.options.gm_advances)

    def listed_tasks(self, state: State, who: Id) -> list[Task]:
        return [Task(who=who, errand=errand, modifier=ip) for errand, ip in TASK_IP.items()]

    def check_free(self, play: Play, fighter: Fighter) -> None:
        # An action whose dice are falling was begun before the attack came.
        if attack_to_answer(play.state, fighter) and not play.resumed:
            raise Refused(Reason.ANSWER_FIRST, who=fighter.name)

    def pay(self, play: Play, fighter: Fighter, effort: Effort, work: Work | None = None) -> Quote:
        """T3, T5 to T9."""
        self._check_turn(play, fighter)
        if effort.fixed_ip is None:
            base = Term(base_ip(fighter), Part.BASE.word)
            cost = add_up(fighter.keeper, base, effort.extra_ip, least=1)
        else:
            cost = add_up(None, Term(effort.fixed_ip))
        if cost.total < 1:
            raise Refused(Reason.TOO_SHORT)
        if effort.walk > cost.total:
            raise Refused(Reason.TOO_FAR, metres=cost.total)
        lands = counts_from(play.state, fighter) + cost.total
        work = work and replace(work, cost=cost.total)
        play.new_turn(fighter.id, next=lands, metres=effort.walk, stays_due=False, work=work)
        details = [event(EventKind.IP_COST, cost=cost, tick=lands)]
        if effort.walk:
            details.append(event(EventKind.WALKS, metres=effort.walk))
        return Quote(details=tuple(details), lands=lands, at_once=False)

    def deliver(self, play: Play, blows: Sequence[Blow]) -> None:
        """T10, T13, M2."""
        open_attacks(play, blows, late=play.state.options.late_defence)

    def interrupt(self, play: Play, fighter: Fighter) -> None:
        play.new_turn(fighter.id, work=None, next=now_for(play.state, fighter))

    def settle(self, play: Play) -> None:
        self._run_on(play)
        while answer_one(play, answer):
            self._run_on(play)

    def _run_on(self, play: Play) -> None:
        """T3, T14."""
        state, fighters = play.state, play.state.fighters.values()
        held = state.options.gm_advances or attacks_to_answer(state) or due_among(state, fighters)
        now = state.running.now
        if not held:
            now = max(now, min(_stops(state), default=now))
        _move_to(play, now, to_a_stop=not state.options.gm_advances)
        if unfinished := [f for f in fighters if f.turn.work or f.turn.second_weapon]:
            self._finish(play, unfinished)

    def _finish(self, play: Play, fighters: list[Fighter]) -> None:
        """T11, M1: being due ends a fighter's work, and the chance of a second attack."""
        for fighter in in_order(due_among(play.state, fighters)):
            if fighter.turn.second_weapon:
                play.change_turn(fighter.id, second_weapon="")
            if fighter.turn.work:
                pending.finish(play, fighter.id, fighter.turn.work)

    def _check_turn(self, play: Play, fighter: Fighter) -> None:
        # The tick that players are shown in place of a secret one has not come yet.
        not_yet = play.state.running.shown is not None and not fighter.hidden
        if not_yet or not is_due(play.state, fighter):
            raise Refused(Reason.NOT_DUE, who=fighter.name)
        self.check_free(play, fighter)

    def _sprint(self, play: Play, command: Sprint) -> None:
        """T9."""
        fighter = play.fighter(command.who)
        play.quote = self.pay(play, fighter, Effort(fixed_ip=command.metres), Work(job=Job.SPRINT))
        bonus, dice = play.roll_pool(Purpose.ATHLETICS, fighter, Skill.ATHLETICS, command.modifier)
        play.change_turn(fighter.id, metres=command.metres + bonus)
        details = (*play.quote.details, dice, event(EventKind.SUCCESSES, sum=bonus))
        play.log(event(EventKind.SPRINTS, *details, who=fighter, metres=command.metres + bonus))

    def _wait(self, play: Play, command: Wait) -> None:
        fighter = play.fighter(command.who)
        play.quote = self.pay(play, fighter, Effort(fixed_ip=command.cost))
        play.log(event(EventKind.WAITS, *play.quote.details, who=fighter))

    def _pass(self, play: Play, command: Pass) -> None:
        """T13."""
        fighter = play.fighter(command.who)
        self._check_turn(play, fighter)
        if not fighter.turn.stays_due:
            raise Refused(Reason.CANNOT_PASS)
        play.log(event(EventKind.PASSES, who=fighter))
        play.new_turn(fighter.id, stays_due=False)

    def _step(self, play: Play, command: Step) -> None:
        """H2."""
        now = play.state.running.now
        ahead = [tick for tick in _stops(play.state) if tick > now]
        if command.to == "fighter" and not ahead:
            raise Refused(Reason.NOBODY_AHEAD)
        seen = play.state.running.public_now
        to_a_stop = command.to == "fighter"
        _move_to(play, min(ahead) if to_a_stop else now + 1, to_a_stop=to_a_stop)
        unseen = play.state.running.public_now == seen
        play.log(event(EventKind.STEPPED, keeper=GM_ONLY if unseen else None))


def _stops(state: State) -> list[int]:
    return [f.turn.next for f in state.standing] + [marker.at for marker in state.running.markers]


def _move_to(play: Play, now: int, *, to_a_stop: bool) -> None:
    """Set the clock, and the time that players see. `to_a_stop` says that it did not just tick."""
    before = play.state.running
    if now != before.now:
        play.change_fight(now=now)
    shown = _shown(play.state, before, to_a_stop=to_a_stop)
    if shown != before.shown:
        play.change_fight(shown=shown)
    conditions.settle(play, before.public_now)


def _shown(state: State, before: Fight, *, to_a_stop: bool) -> int | None:
    """H3: at a stop that is secret, players see the next one that is not."""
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
