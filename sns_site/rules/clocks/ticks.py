"""The tick clock (T)."""

from collections.abc import Sequence

from msgspec.structs import replace

from .. import work as pending
from ..commands import Answer, Pass, Sprint, Step, Task, Wait
from ..dice import D6
from ..events import Term, add_up, event
from ..fighters import Fighter, Job, Skill, Work
from ..limits import Id
from ..play import Play
from ..protocols import Effort, Handlers, Quote
from ..refusals import Reason, Refused
from ..sayings import Field, Part, Saying
from ..state import Blow, Errand, OpenAttack, State
from .answers import answer, standing_answer
from .timeline import (
    attack_to_answer,
    attacks_to_answer,
    base_ip,
    counts_from,
    due_among,
    in_order,
    is_due,
)

FIRST_TICK = 1
TASK_IP = {Errand.PICK_UP: 0, Errand.DOOR: 2, Errand.LEVER: -1, Errand.BOMB: 5}


class TickClock:
    unit = "tick"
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

    def start(self, play: Play) -> None:
        for who in play.state.fighters:
            self.enter(play, who)
        play.change_fight(now=FIRST_TICK)

    def enter(self, play: Play, who: Id) -> None:
        """T1."""
        fighter = play.state.fighters[who]
        face = play.roll_die(fighter.joined_as or fighter.name, fighter, D6)
        tick = play.state.running.now + max(FIRST_TICK, 2 * face - fighter.reflexes)
        play.new_turn(who, next=tick)
        roll = event(Saying.START_ROLL, keeper=fighter.keeper, face=face, reflexes=fighter.reflexes)
        play.log(event(Saying.STARTS_AT, roll, who=fighter, tick=tick))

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

    def public_now(self, state: State) -> int:
        now, markers = state.running.now, state.running.markers
        if now < FIRST_TICK or not (markers or [f for f in state.fighters.values() if f.hidden]):
            return now
        unseen = [fighter.hidden for fighter in self.due(state) + self.waiting(state)]
        unseen += [marker.secret for marker in markers if marker.at <= now]
        if not unseen or not all(unseen):
            return now
        ticks = [fighter.turn.next for fighter in state.standing if not fighter.hidden]
        return min(ticks + [marker.at for marker in markers if not marker.secret], default=0)

    def listed_tasks(self, state: State, who: Id) -> list[Task]:
        return [Task(who=who, errand=errand, modifier=ip) for errand, ip in TASK_IP.items()]

    def check_free(self, state: State, fighter: Fighter) -> None:
        if attack_to_answer(state, fighter):
            raise Refused(Reason.ANSWER_FIRST, who=fighter.name)

    def pay(self, play: Play, fighter: Fighter, effort: Effort, work: Work | None = None) -> Quote:
        """T3, T5 to T9."""
        self._check_turn(play.state, fighter)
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
        details = [event(Saying.IP_COST, cost=cost, tick=lands)]
        if effort.walk:
            details.append(event(Saying.WALKS, metres=effort.walk))
        return Quote(details=tuple(details), lands=lands, at_once=False)

    def deliver(self, play: Play, blows: Sequence[Blow]) -> None:
        """T10, T13, M2."""
        by_target: dict[Id, list[Blow]] = {}
        for blow in blows:
            by_target.setdefault(blow.target, []).append(blow)
        for target, its_blows in by_target.items():
            late = play.state.options.late_defence and not play.state.fighters[target].turn.work
            attack = OpenAttack(id=play.new_id(), target=target, blows=tuple(its_blows), late=late)
            play.change_fight(attacks=(*play.state.running.attacks, attack))

    def interrupt(self, play: Play, fighter: Fighter) -> None:
        play.new_turn(fighter.id, work=None, next=self.public_now(play.state))

    def settle(self, play: Play) -> None:
        self._run_on(play)
        while unasked := standing_answer(play.state):
            answer(play, unasked)
            self._run_on(play)

    def _run_on(self, play: Play) -> None:
        """T3, T14."""
        state, fighters = play.state, play.state.fighters.values()
        held = state.options.gm_advances or attacks_to_answer(state) or due_among(state, fighters)
        if not held and (stops := _stops(state)):
            play.change_fight(now=max(state.running.now, min(stops)))
        if unfinished := [f for f in fighters if f.turn.work or f.turn.second_weapon]:
            self._finish(play, unfinished)

    def _finish(self, play: Play, fighters: list[Fighter]) -> None:
        """T11, M1: being due ends a fighter's work, and the chance of a second attack."""
        for fighter in in_order(due_among(play.state, fighters)):
            if fighter.turn.second_weapon:
                play.change_turn(fighter.id, second_weapon="")
            if fighter.turn.work:
                pending.finish(play, fighter.id, fighter.turn.work)

    def _check_turn(self, state: State, fighter: Fighter) -> None:
        if not is_due(state, fighter):
            raise Refused(Reason.NOT_DUE, who=fighter.name)
        self.check_free(state, fighter)

    def _sprint(self, play: Play, command: Sprint) -> None:
        """T9."""
        fighter = play.fighter(command.who)
        play.quote = self.pay(play, fighter, Effort(fixed_ip=command.metres), Work(job=Job.SPRINT))
        bonus, dice = play.roll_pool("athletics", fighter, Skill.ATHLETICS, command.modifier)
        play.change_turn(fighter.id, metres=command.metres + bonus)
        details = (*play.quote.details, dice, event(Saying.SUCCESSES, sum=bonus))
        play.log(event(Saying.SPRINTS, *details, who=fighter, metres=command.metres + bonus))

    def _wait(self, play: Play, command: Wait) -> None:
        fighter = play.fighter(command.who)
        play.quote = self.pay(play, fighter, Effort(fixed_ip=command.cost))
        play.log(event(Saying.WAITS, *play.quote.details, who=fighter))

    def _pass(self, play: Play, command: Pass) -> None:
        """T13."""
        fighter = play.fighter(command.who)
        self._check_turn(play.state, fighter)
        if not fighter.turn.stays_due:
            raise Refused(Reason.CANNOT_PASS)
        play.log(event(Saying.PASSES, who=fighter))
        play.new_turn(fighter.id, stays_due=False)

    def _step(self, play: Play, command: Step) -> None:
        """H2."""
        now = play.state.running.now
        ahead = [tick for tick in _stops(play.state) if tick > now]
        if command.to == "fighter" and not ahead:
            raise Refused(Reason.NOBODY_AHEAD)
        play.change_fight(now=now + 1 if command.to == "tick" else min(ahead))
        play.log(event(Saying.STEPPED))


def _stops(state: State) -> list[int]:
    return [f.turn.next for f in state.standing] + [marker.at for marker in state.running.markers]
