"""The round clock (R)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..actions.answer import Answer, Choice
from ..actions.base import finish_work
from ..model.events import cost_in_actions, event
from ..model.fighters import Fighter, Side, Skill
from ..model.limits import Id
from ..model.state import Blow, OpenAttack, State
from ..passing_time import bring_in_reinforcements, pass_time
from ..play import Play
from ..protocols import Feature, Price, Quote, TimeUnit
from ..wording.event_kinds import EventKind, Field, Option
from ..wording.refusals import Reason, Refused
from .automatic import answer_one, open_attacks


class RoundClock:
    unit = TimeUnit.ROUND
    offers = frozenset({Feature.ROUNDS})
    options: tuple[Option, ...] = ()
    skills: tuple[Skill, ...] = ()
    fields = frozenset({Field.ACTIONS, Field.ATTACKED})

    def begin(self, play: Play) -> None:
        """Round 1 waits for the first attack, or for the GM (R1)."""

    def enter(self, play: Play, who: Id, modifier: int = 0, *, surprised: bool = False) -> None:
        actions = 0 if surprised else play.house.actions_per_round
        play.new_turn(who, actions=actions, surprised=surprised)

    def order(self, state: State) -> list[Fighter]:
        return sorted(state.fighters.values(), key=lambda f: f.side is not Side.PARTY)

    def due(self, state: State) -> list[Fighter]:
        return [
            fighter for fighter in state.standing if fighter.turn.actions and not fighter.turn.done
        ]

    def able(self, state: State) -> list[Fighter]:
        return [fighter for fighter in state.standing if not fighter.turn.surprised]

    def waiting(self, state: State) -> list[Fighter]:
        return []

    def attack_to_answer(self, state: State, fighter: Fighter) -> OpenAttack | None:
        return next((each for each in state.running.attacks if each.target == fighter.id), None)

    def automatic_answers(self, state: State) -> Iterator[Answer]:
        met = state.rolling
        for attack in state.running.attacks:
            if attack.target not in met:
                met.add(attack.target)
                yield Answer(who=attack.target, choice=Choice.DEFEND, attack=attack.id)

    def update_public_time(self, play: Play) -> None:
        """A round is no secret."""

    def check_free(self, play: Play, fighter: Fighter) -> None:
        """Nothing here ever waits for an answer (R7)."""

    def pay(self, play: Play, fighter: Fighter, price: Price) -> Quote:
        """Take the actions that are left. A timed action may owe the rest (R1 to R6)."""
        turn, cost = fighter.turn, price.actions
        if turn.surprised:
            raise Refused(Reason.SURPRISED, who=fighter.name)
        if price.to is not None and price.to != fighter.at:
            raise Refused(Reason.ONLY_MOVES_MOVE)
        if price.attack and not play.state.running.now:
            self._mark_round(play)
        if not (cost and play.state.running.now):
            play.new_turn(fighter.id)
            return Quote(details=(event(EventKind.FREE),))
        if not turn.actions and price.attack:
            play.new_turn(fighter.id)
            return Quote(details=(event(EventKind.WEAR_ONLY),), in_vain=True)
        if not turn.actions or turn.work:
            raise Refused(Reason.NO_ACTIONS, who=fighter.name)
        if price.attack and turn.attacked:
            raise Refused(Reason.ONE_ATTACK, who=fighter.name)
        paid, attacks = min(cost, turn.actions), turn.attacks + price.attack
        if paid < cost and not price.timed:
            raise Refused(Reason.TOO_FEW_ACTIONS, who=fighter.name)
        attacked = turn.attacked or attacks >= play.house.attacks_per_round
        play.new_turn(fighter.id, actions=turn.actions - paid, attacks=attacks, attacked=attacked)
        if paid < cost:
            details = (event(EventKind.LONG_ACTION, paid=paid, cost=cost),)
            return Quote(details=details, unpaid=(cost, paid))
        return Quote(details=(cost_in_actions(cost),))

    def deliver(self, play: Play, blows: Sequence[Blow]) -> None:
        """Defence is automatic (R7). Blows wait only for their target's real dice."""
        busy = play.state.rolling | {attack.target for attack in play.state.running.attacks}
        waiting = [b for b in blows if b.target in busy or b.target in play.dice.by_hand]
        self._land(play, [blow for blow in blows if blow not in waiting])
        open_attacks(play, waiting)

    def answer(self, play: Play, answer: Answer) -> None:
        attack = self.attack_to_answer(play.state, play.fighter(answer.who))
        if attack is None or (attack.id, Choice.DEFEND) != (answer.attack, answer.choice):
            raise Refused(Reason.OTHER_CLOCK)
        play.change_fight(attacks=tuple(a for a in play.state.running.attacks if a is not attack))
        self._land(play, attack.blows)

    def _land(self, play: Play, blows: Sequence[Blow]) -> None:
        for blow in blows:
            harm = play.resolution.land(play, blow, defended=True)
            for _ in range(harm.lost_actions):
                self._lose_action(play, play.state.fighters[blow.target])

    def farthest(self, state: State, fighter: Fighter, price: Price) -> int:
        return 0

    def rouse(self, play: Play, who: Id) -> None:
        play.new_turn(who, actions=0)

    def interrupt(self, play: Play, fighter: Fighter) -> None:
        play.change_turn(fighter.id, work=None)

    def settle(self, play: Play) -> None:
        while answer_one(play):
            pass
        # A long action takes whatever actions its fighter has (R6).
        for fighter in play.state.standing:
            turn, work = fighter.turn, fighter.turn.work
            if work and turn.actions:
                paid = min(work.cost - work.paid, turn.actions)
                work = replace(work, paid=work.paid + paid)
                play.change_turn(fighter.id, actions=turn.actions - paid, work=work)
                if work.paid == work.cost:
                    finish_work(play, fighter.id, work)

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
        before = play.state.running
        play.change_fight(now=before.now + 1)
        for who in [who for who, fighter in play.state.fighters.items() if fighter.turn.done]:
            play.change_turn(who, done=False)
        play.log(event(EventKind.ROUND_STARTS, round=play.state.running.now))
        bring_in_reinforcements(play)
        pass_time(play, before)

    def move_on(self, play: Play, *, by_one: bool) -> None:
        self._mark_round(play)
        for fighter in list(play.state.fighters.values()):
            surprised = fighter.turn.surprised and play.state.running.now == 1
            actions = 0 if surprised else play.house.actions_per_round
            lost = min(fighter.turn.owed, actions)
            play.new_turn(
                fighter.id,
                actions=actions - lost,
                owed=fighter.turn.owed - lost,
                attacks=0,
                attacked=False,
                surprised=surprised,
                second_weapon="",
            )
