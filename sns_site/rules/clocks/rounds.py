"""The round clock (R)."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from .. import conditions
from .. import work as pending
from ..commands import Answer, Choice, NextRound, Task
from ..model.events import event
from ..model.fighters import ACTIONS_PER_ROUND, Fighter, Side, Work
from ..model.limits import Id
from ..model.state import ERRANDS, Blow, State
from ..play import Play
from ..protocols import Effort, Handlers, Quote
from ..wording.event_kinds import EventKind, Field
from ..wording.refusals import Reason, Refused
from .automatic import answer_one, open_attacks


class RoundClock:
    unit = "round"
    asks_for_answers = False
    options: tuple[str, ...] = ()
    fields = frozenset({Field.ACTIONS, Field.ATTACKED})

    def __init__(self) -> None:
        self.handlers: Handlers = {NextRound: self._next_round, Answer: self._answer}

    def start(self, play: Play, modifiers: Mapping[Id, int]) -> None:
        for who in play.state.fighters:
            self.enter(play, who)

    def enter(self, play: Play, who: Id, modifier: int = 0) -> None:
        play.new_turn(who)

    def order(self, state: State) -> list[Fighter]:
        return sorted(state.fighters.values(), key=lambda f: f.side is not Side.PARTY)

    def due(self, state: State) -> list[Fighter]:
        return [fighter for fighter in state.standing if fighter.turn.actions]

    def able(self, state: State) -> list[Fighter]:
        return state.standing

    def waiting(self, state: State) -> list[Fighter]:
        return []

    def automatic_answers(self, state: State) -> Iterator[Answer]:
        met = state.rolling
        for attack in state.running.attacks:
            if attack.target not in met:
                met.add(attack.target)
                yield Answer(who=attack.target, choice=Choice.DEFEND, attack=attack.id)

    def update_public_time(self, play: Play) -> None:
        """A round is no secret."""

    def listed_tasks(self, state: State, who: Id) -> list[Task]:
        return [
            Task(who=who, name=action.name, cost=action.cost)
            if isinstance(action.name, str)
            else Task(who=who, errand=ERRANDS[action.name], cost=action.cost)
            for action in state.options.actions
        ]

    def check_free(self, play: Play, fighter: Fighter) -> None:
        """R7: nothing here ever waits for an answer."""

    def pay(self, play: Play, fighter: Fighter, effort: Effort, work: Work | None = None) -> Quote:
        """R1 to R6."""
        turn, cost = fighter.turn, effort.actions
        if effort.attack and not play.state.running.now:
            self._mark_round(play)
        if not (cost and play.state.running.now):
            play.new_turn(fighter.id)
            return Quote(details=(event(EventKind.FREE),))
        if not turn.actions and effort.attack:
            play.new_turn(fighter.id)
            return Quote(details=(event(EventKind.WEAR_ONLY),), in_vain=True)
        if not turn.actions or turn.work:
            raise Refused(Reason.NO_ACTIONS, who=fighter.name)
        if effort.attack and turn.attacked:
            raise Refused(Reason.ONE_ATTACK, who=fighter.name)
        paid = min(cost, turn.actions)
        play.new_turn(
            fighter.id, actions=turn.actions - paid, attacked=turn.attacked or effort.attack
        )
        if work and paid < cost:
            play.change_turn(fighter.id, work=replace(work, cost=cost, paid=paid))
            return Quote(
                details=(event(EventKind.LONG_ACTION, paid=paid, cost=cost),), at_once=False
            )
        return Quote(
            details=(
                event(EventKind.ACTION_COST, cost=cost)
                if cost > 1
                else event(EventKind.ONE_ACTION),
            )
        )

    def deliver(self, play: Play, blows: Sequence[Blow]) -> None:
        """R7. Blows wait only for real dice: the target's defence, or an action that it began."""
        busy = play.state.rolling | {attack.target for attack in play.state.running.attacks}
        waiting = [b for b in blows if b.target in busy or b.target in play.dice.by_hand]
        self._land(play, [blow for blow in blows if blow not in waiting])
        open_attacks(play, waiting)

    def _answer(self, play: Play, command: Answer) -> None:
        attacks = play.state.running.attacks
        attack = next(
            (a for a in attacks if (a.id, a.target) == (command.attack, command.who)), None
        )
        if attack is None:
            raise Refused(Reason.STALE)
        play.change_fight(attacks=tuple(each for each in attacks if each is not attack))
        self._land(play, attack.blows)

    def _land(self, play: Play, blows: Sequence[Blow]) -> None:
        for blow in blows:
            harm = play.resolution.land(play, blow, defended=True)
            for _ in range(harm.lost_actions):
                self._lose_action(play, play.state.fighters[blow.target])

    def interrupt(self, play: Play, fighter: Fighter) -> None:
        play.change_turn(fighter.id, work=None)

    def settle(self, play: Play) -> None:
        while answer_one(play, self._answer):
            pass
        # R6: a long action takes whatever actions its fighter has.
        for fighter in play.state.standing:
            turn, work = fighter.turn, fighter.turn.work
            if work and turn.actions:
                paid = min(work.cost - work.paid, turn.actions)
                work = replace(work, paid=work.paid + paid)
                play.change_turn(fighter.id, actions=turn.actions - paid, work=work)
                if work.paid == work.cost:
                    pending.finish(play, fighter.id, work)

    def _lose_action(self, play: Play, fighter: Fighter) -> None:
        turn = fighter.turn
        if turn.actions > 1:
            play.change_turn(fighter.id, actions=turn.actions - 1)
        elif turn.actions:
            # A form that was open would now attack in vain without having asked (R5).
            play.new_turn(fighter.id, actions=0)
        else:
            play.change_turn(fighter.id, owed=turn.owed + 1)
        if not fighter.down:
            play.log(event(EventKind.LOSES_ACTION, who=fighter))

    def _mark_round(self, play: Play) -> None:
        play.change_fight(now=play.state.running.now + 1)
        play.log(event(EventKind.ROUND_STARTS, round=play.state.running.now))
        conditions.settle(play, play.state.running.now - 1)

    def _next_round(self, play: Play, command: NextRound) -> None:
        self._mark_round(play)
        for fighter in list(play.state.fighters.values()):
            lost = min(fighter.turn.owed, ACTIONS_PER_ROUND)
            play.new_turn(
                fighter.id,
                actions=ACTIONS_PER_ROUND - lost,
                owed=fighter.turn.owed - lost,
                attacked=False,
                second_weapon="",
            )
