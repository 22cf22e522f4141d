"""The open questions that this viewer can answer: attacks, and rolls of real dice."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from sns_site.rules.clocks.answers import DEFENCE_IP, Prospect, prospect
from sns_site.rules.clocks.timeline import attack_to_answer
from sns_site.rules.commands import Answer, Choice, Supply
from sns_site.rules.dice import Roll
from sns_site.rules.fighters import Fighter
from sns_site.rules.limits import Id
from sns_site.rules.refusals import Refused
from sns_site.rules.state import OpenAttack, Question
from sns_site.rules.view import View
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, Fragment, encoded
from sns_site.tables.live.scene import Scene, region
from sns_site.tables.words import reason, say, word

from ..odds.slots import Slot, slot_id

MOST_FACE_BUTTONS = 21
ROLL_NAMES = {
    "attack": gettext_lazy("Attack"),
    "defence": gettext_lazy("Defence"),
    "wear": gettext_lazy("Wear"),
    "defence_wear": gettext_lazy("Wear"),
    "discipline": gettext_lazy("Discipline"),
    "dexterity": gettext_lazy("Dexterity"),
    "athletics": gettext_lazy("Athletics"),
    "appraisal": gettext_lazy("Appraisal"),
    "yield": gettext_lazy("Yield"),
}


class AnswerPrompt(Fragment, frozen=True, kw_only=True):
    template = "combat/answer_prompt.html"

    table: str
    id: Id
    who: Id
    title: str
    situation: str
    buttons: tuple[Button, ...]
    odds: Slot | None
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
    leave_it: Button
    theirs: bool


class Prompts(Fragment, frozen=True):
    template = "combat/prompts.html"

    prompts: tuple[AnswerPrompt | RollPrompt, ...]


@region("prompts")
def prompts(scene: Scene) -> Prompts | None:
    view = scene.view
    found: list[AnswerPrompt | RollPrompt] = [
        _roll_prompt(scene, question)
        for question in view.state.questions
        if view.viewer.gm or question.roll.who in view.viewer.fighters
    ]
    found += [_answer_prompt(scene, fighter, attack) for fighter, attack in open_attacks(view)]
    return Prompts(tuple(sorted(found, key=lambda prompt: prompt.theirs))) if found else None


def open_attacks(view: View) -> list[tuple[Fighter, OpenAttack]]:
    """Those that this viewer can answer now."""
    held_up = {who for question in view.state.questions for who in question.fighters}
    return [
        (fighter, attack)
        for fighter in view.played(view.waiting)
        if fighter.id not in held_up and (attack := attack_to_answer(view.state, fighter))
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
    if work:
        doing = _("{job} until tick {tick}")
        situation.append(doing.format(job=word(work.name or work.job), tick=fighter.turn.next))
    choices = list(Choice) if work else [Choice.DEFEND, Choice.TAKE]
    odds = None
    if scene.view.state.options.odds:
        odds = Slot(slot_id(attack.id), url("answer-odds", scene.table), "prompts")
    buttons: list[Button] = []
    landings: list[int] = []
    for choice in choices:
        label = _("Defend and carry on") if work and choice is Choice.DEFEND else word(choice)
        try:
            ahead = prospect(scene.view.state, fighter, choice)
        except Refused as refusal:
            buttons.append(Button(label=label, hint=reason(refusal)))
            continue
        buttons.append(
            Button(
                label=label,
                hint=_consequence(choice, ahead, busy=work is not None),
                odds=slot_id(attack.id, choice) if odds else "",
                command=encoded(Answer(who=fighter.id, choice=choice, attack=attack.id)),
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
        lands=landings[0] if landings[0] != fighter.turn.next else None,
        theirs=_is_connected_player(scene, fighter.id),
    )


def _consequence(choice: Choice, ahead: Prospect, *, busy: bool) -> str:
    if choice is Choice.TAKE:
        text = _("Stays at tick {tick} if Discipline holds") if busy else _("Stays at tick {tick}")
    elif ahead.restart is not None:
        text = _("→ tick {tick} · if Dexterity fails: tick {restart}")
    elif choice is Choice.ABANDON:
        text = _("→ tick {tick} · the action is lost")
    else:
        text = _("{cost} IP → tick {tick}")
    return text.format(tick=ahead.lands, restart=ahead.restart, cost=DEFENCE_IP)


def _roll_prompt(scene: Scene, question: Question) -> RollPrompt:
    roll = question.roll
    roller = scene.view.state.fighters.get(roll.who)
    name = str(ROLL_NAMES.get(roll.name, _("Start tick")))

    def supply(value: int | None) -> str:
        return encoded(Supply(cue=question.cue, value=value))

    faces = roll.results if len(roll.results) <= MOST_FACE_BUTTONS else ()
    return RollPrompt(
        table=scene.table,
        id=question.cue,
        title=f"{roller.name}: {name}" if roller else name,
        about=say(question.about) if question.about else "",
        instruction=_instruction(roll),
        results=tuple(Button(label=str(face), command=supply(face)) for face in faces)
        or (
            Button(
                label=_("Enter the result"),
                dialog=url("supply", scene.table, question.cue),
                style="primary",
            ),
        ),
        leave_it=Button(label=_("Let the app roll"), command=supply(None), style="quiet"),
        theirs=_is_connected_player(scene, roll.who),
    )


def _instruction(roll: Roll) -> str:
    if roll.pool is None:
        return _("Roll 1d{sides} and tap what it shows.").format(sides=roll.sides)
    text = ngettext(
        "Roll {count}d6. Tap 1 for a 5 or 6, else 0.",
        "Roll {count}d6 and tap how many show 5 or 6.",
        roll.pool,
    )
    return text.format(count=roll.pool)
