"""The round clock (R)."""

from collections.abc import Sequence

from msgspec.structs import replace

from .. import work as pending
from ..commands import NextRound, Task
from ..events import event
from ..fighters import ACTIONS_PER_ROUND, Fighter, Side, Work
from ..limits import Id
from ..play import Play
from ..protocols import Effort, Handlers, Quote
from ..refusals import Reason, Refused
from ..sayings import Field, Saying
from ..state import ERRANDS, Blow, State


class RoundClock:
    unit = "round"
    options: tuple[str, ...] = ()
    fields = frozenset({Field.ACTIONS, Field.ATTACKED})

    def __init__(self) -> None:
        self.handlers: Handlers = {NextRound: self._next_round}

    def start(self, play: Play) -> None:
        for who in play.state.fighters:
            self.enter(play, who)

    def enter(self, play: Play, who: Id) -> None:
        play.new_turn(who)

    def order(self, state: State) -> list[Fighter]:
        return sorted(state.fighters.values(), key=lambda f: f.side is not Side.PARTY)

    def due(self, state: State) -> list[Fighter]:
        return [fighter for fighter in state.standing if fighter.turn.actions]

    def able(self, state: State) -> list[Fighter]:
        return state.standing

    def waiting(self, state: State) -> list[Fighter]:
        return []

    def public_now(self, state: State) -> int:
        return state.running.now

    def listed_tasks(self, state: State, who: Id) -> list[Task]:
        return [
            Task(who=who, name=action.name, cost=action.cost)
            if isinstance(action.name, str)
            else Task(who=who, errand=ERRANDS[action.name], cost=action.cost)
            for action in state.options.actions
        ]

    def check_free(self, state: State, fighter: Fighter) -> None:
        """R7: nothing here ever waits for an answer."""

    def pay(self, play: Play, fighter: Fighter, effort: Effort, work: Work | None = None) -> Quote:
        """R1 to R6."""
        turn, cost = fighter.turn, effort.actions
        if effort.attack and not play.state.running.now:
            self._mark_round(play)
        if not (cost and play.state.running.now):
            play.new_turn(fighter.id)
            return Quote(details=(event(Saying.FREE),))
        if not turn.actions and effort.attack:
            play.new_turn(fighter.id)
            return Quote(details=(event(Saying.WEAR_ONLY),), in_vain=True)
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
            return Quote(details=(event(Saying.LONG_ACTION, paid=paid, cost=cost),), at_once=False)
        return Quote(
            details=(
                event(Saying.ACTION_COST, cost=cost) if cost > 1 else event(Saying.ONE_ACTION),
            )
        )

    def deliver(self, play: Play, blows: Sequence[Blow]) -> None:
        """R7."""
        for blow in blows:
            harm = play.resolution.land(play, blow, defended=True)
            for _ in range(harm.lost_actions):
                self._lose_action(play, play.state.fighters[blow.target])

    def interrupt(self, play: Play, fighter: Fighter) -> None:
        play.change_turn(fighter.id, work=None)

    def settle(self, play: Play) -> None:
        """R6: a long action takes whatever actions its fighter has."""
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
            play.log(event(Saying.LOSES_ACTION, who=fighter))

    def _mark_round(self, play: Play) -> None:
        play.change_fight(now=play.state.running.now + 1)
        play.log(event(Saying.ROUND_STARTS, round=play.state.running.now))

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
