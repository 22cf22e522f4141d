"""The open questions that this viewer can answer: attacks, and rolls of real dice."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sns_site.rules.actions.answer import Answer, Choice
from sns_site.rules.actions.undo import Supply
from sns_site.rules.model.dice import Roll
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.house_rules import HouseRules
from sns_site.rules.model.limits import Id
from sns_site.rules.model.state import OpenAttack, PendingRoll
from sns_site.rules.protocols import Quote
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.refusals import Refused
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, Fragment, encoded
from sns_site.tables.live.offers import foresee
from sns_site.tables.live.scene import Scene
from sns_site.tables.wording import reason, say_all, word

from ..odds.slots import slot_id
from .limbs import LimbPrompt, limb_prompts

MOST_FACE_BUTTONS = 21
MOST_EARLIER_RESULTS = 5


class AnswerPrompt(Fragment, frozen=True, kw_only=True):
    template = "combat/answer_prompt.html"

    table: str
    id: Id
    who: Id
    title: str
    situation: str
    buttons: tuple[Button, ...]
    # The id of the slot for a note on its odds, if there are any.
    odds: str
    lands: int | None
    theirs: bool


class RollPrompt(Fragment, frozen=True, kw_only=True):
    template = "combat/roll_prompt.html"

    table: str
    id: str
    title: str
    about: str
    instruction: str
    results: tuple[Button, ...]
    leave_it: tuple[Button, ...]
    theirs: bool


class AwaitedDie(Fragment, frozen=True):
    """Somebody else's die, for which this player's action waits."""

    template = "combat/awaited_die.html"

    title: str
    about: str
    theirs: bool = True


Prompt = AnswerPrompt | RollPrompt | AwaitedDie | LimbPrompt


class Prompts(Fragment, frozen=True):
    template = "combat/prompts.html"

    prompts: tuple[Prompt, ...]


def prompts(scene: Scene) -> Prompts | None:
    view = scene.view
    found: list[Prompt] = [*roll_prompts(scene), *_awaited(view)]
    found += [_answer_prompt(scene, fighter, attack) for fighter, attack in open_attacks(view)]
    found += limb_prompts(view)
    return Prompts(tuple(sorted(found, key=lambda prompt: prompt.theirs))) if found else None


def roll_prompts(scene: Scene) -> list[RollPrompt]:
    viewer, pending_rolls = scene.view.viewer, scene.view.state.pending_rolls
    return [
        _roll_prompt(scene, q) for q in pending_rolls if viewer.gm or q.roll.who in viewer.fighters
    ]


def _awaited(view: View) -> Iterator[AwaitedDie]:
    own, fight = view.viewer.fighters, view.state.fight
    targets = {a.target for a in (fight.attacks if fight else ()) if a.blows[0].attacker in own}
    for pending in view.state.pending_rolls:
        who = pending.roll.who
        if who not in own and not (own | targets).isdisjoint(pending.fighters):
            roller = view.state.fighters.get(who)
            name = roller.name if roller else _("the GM")
            yield AwaitedDie(_("Waiting for the die of {name}").format(name=name), _about(pending))


def _about(pending: PendingRoll) -> str:
    """The action, and what has come of it so far."""
    about = pending.about
    return say_all((about, *about.details), totals=True) if about else ""


def open_attacks(view: View) -> list[tuple[Fighter, OpenAttack]]:
    """Those that this viewer can answer now."""
    held_up = view.state.rolling
    return [
        (fighter, attack)
        for fighter in view.played(view.waiting)
        if fighter.id not in held_up
        and (attack := view.preset.clock.attack_to_answer(view.state, fighter))
    ]


def _is_connected_player(scene: Scene, who: Id) -> bool:
    """The GM sees such a fighter's prompt folded away, since its player will answer it."""
    return scene.gm is not None and who in scene.gm.connected


def _answer_prompt(scene: Scene, fighter: Fighter, attack: OpenAttack) -> AnswerPrompt:
    blow, work = attack.blows[0], fighter.turn.work
    totals = ", ".join(word(each.total) for each in attack.blows)
    situation = [word(blow.weapon), _("Attack: {sum}").format(sum=totals)]
    if blow.aim:
        situation.append(word(blow.aim))
    waiting = sum(each.target == fighter.id for each in scene.view.state.running.attacks)
    if waiting > 1:
        text = ngettext("{count} attack open", "{count} attacks open", waiting)
        situation.append(text.format(count=waiting))
    if work:
        doing = _("{job} until tick {tick}")
        situation.append(doing.format(job=word(work.name or work.job), tick=fighter.turn.next))
    choices = list(Choice) if work else [Choice.DEFEND, Choice.TAKE]
    odds = slot_id(attack.id) if scene.view.state.options.odds else ""
    buttons: list[Button] = []
    landings: list[int | None] = []
    for choice in choices:
        label = _("Defend and carry on") if work and choice is Choice.DEFEND else word(choice)
        command = Answer(who=fighter.id, choice=choice, attack=attack.id)
        outcome = foresee(scene.view, command)
        if isinstance(outcome, Refused):
            buttons.append(Button(label=label, hint=reason(outcome)))
            continue
        ahead = outcome.quote
        buttons.append(
            Button(
                label=label,
                hint=_consequence(scene.view.state.house, choice, ahead, busy=work is not None),
                odds=slot_id(attack.id, choice) if odds else "",
                command=encoded(command),
                style="" if landings else "primary",
                key=choice.value[0] if choice is not Choice.TAKE else "h",
            )
        )
        landings.append(ahead.lands)
    return AnswerPrompt(
        table=scene.table,
        id=attack.id,
        who=fighter.id,
        title=_("{attacker} attacks {name}").format(attacker=blow.attacker_name, name=fighter.name),
        situation=" · ".join(situation),
        buttons=tuple(buttons),
        odds=odds,
        lands=landings[0] if landings and landings[0] != fighter.turn.next else None,
        theirs=_is_connected_player(scene, fighter.id),
    )


def _consequence(house: HouseRules, choice: Choice, ahead: Quote, *, busy: bool) -> str:
    if choice is Choice.TAKE:
        text = _("Stays at tick {tick} if Discipline holds") if busy else _("Stays at tick {tick}")
    elif ahead.restart is not None:
        text = _("→ tick {tick} · if Dexterity fails: tick {restart}")
    elif choice is Choice.ABANDON:
        text = _("→ tick {tick} · the action is lost")
    else:
        text = _("{cost} IP → tick {tick}")
    return text.format(tick=ahead.lands, restart=ahead.restart, cost=house.defence_ip)


def _roll_prompt(scene: Scene, pending: PendingRoll) -> RollPrompt:
    roll = pending.roll

    def supply(value: int | None, *, rest: bool = False) -> str:
        return encoded(Supply(cue=pending.cue, value=value, rest=rest))

    faces = roll.results if len(roll.results) <= MOST_FACE_BUTTONS else ()
    results = [Button(label=str(face), command=supply(face), key=str(face)) for face in faces]
    typed = url("supply", scene.table, pending.cue)
    return RollPrompt(
        table=scene.table,
        id=pending.cue,
        title=_title(pending),
        about=_about(pending),
        instruction=_instruction(roll),
        results=tuple(
            results or [Button(label=_("Enter the result"), dialog=typed, style="primary")]
        ),
        leave_it=(
            Button(label=_("Let the app roll"), command=supply(None), style="quiet"),
            Button(label=_("App rolls the rest"), command=supply(None, rest=True), style="quiet"),
        ),
        theirs=_is_connected_player(scene, roll.who),
    )


def _title(pending: PendingRoll) -> str:
    roll, earlier = pending.roll, pending.earlier
    title = ": ".join(filter(None, (roll.subject, word(roll.purpose or _("Roll")))))
    if not earlier:
        return title
    text = _("{title}, roll {number} (so far: {results})")
    results = word(tuple(map(str, earlier[-MOST_EARLIER_RESULTS:])))
    return text.format(title=title, number=len(earlier) + 1, results=results)


def _instruction(roll: Roll) -> str:
    if roll.pool is None:
        return _("Roll 1d{sides} and tap what it shows.").format(sides=roll.sides)
    text = ngettext(
        "Roll {count}d{sides}. Tap 1 for {lowest} or more, else 0.",
        "Roll {count}d{sides} and tap how many show {lowest} or more.",
        roll.pool,
    )
    return text.format(count=roll.pool, sides=roll.sides, lowest=roll.lowest_success)
