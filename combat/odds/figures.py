"""What goes into the slots of the action form and of the answer prompts."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from combat.panel.attack_choices import Choices, complete_draft, typed_draft
from sns_site.rules.actions.answer import Answer, Choice
from sns_site.rules.model.limits import Id
from sns_site.rules.odds.reckoner import Reckoner
from sns_site.rules.odds.spreads import TooMuchWork
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.view import View
from sns_site.tables.live.figures import Calculation, Figures
from sns_site.tables.live.scene import Scene

from ..panel.attack_form import Draft
from ..panel.controls import Filling
from ..regions.prompts import AnswerPrompt, Prompts, open_attacks
from .slots import slot_id
from .texts import answer_texts, attack_texts, hit_text, mode_texts

TOO_BIG = gettext_lazy("Too big to work out the odds.")


def draft_figures(filling: Filling) -> Figures:
    view, (draft, complaint) = filling.view, typed_draft(filling)
    choices, line = complete_draft(filling, draft), slot_id(filling.fighter.turn.id)
    slots = [filling.slot("mode", mode) for mode in choices.modes if choices.modes[1:]]
    slots += [filling.slot("target", who) for who in _known_targets(view, choices)]
    figures: Figures = {slot: [] for slot in (line, *slots)}
    try:
        for slot, texts in _attack_odds(filling, choices) if not complaint else ():
            figures[slot] = texts
    except TooMuchWork:
        shown = figures[line][:2]
        figures[line] = [*shown, _("the rest is too big") if shown else str(TOO_BIG)]
    return figures


def _known_targets(view: View, choices: Choices) -> list[Id]:
    targets = () if choices.draft.spot else choices.in_sight
    return [target.id for target in targets if target.id in view.open_sheets]


def _attack_odds(filling: Filling, choices: Choices) -> Iterator[tuple[str, list[str]]]:
    """The chosen attack comes first, so that it is the last to be left out."""
    reckoner, draft = Reckoner(filling.view), choices.draft
    chosen = reckoner.attack(draft.attack())
    if chosen:
        texts = attack_texts(chosen, draft.mode)
        if chosen.effect and chosen.effect.hit:
            texts += _assumption(reckoner, filling.view, draft)
        yield slot_id(filling.fighter.turn.id), texts
    for mode in choices.modes if choices.modes[1:] else ():
        odds = chosen
        if mode is not draft.mode:
            # Just what a tap on this chip would make of the form.
            odds = reckoner.attack(
                complete_draft(filling, replace(draft, mode=mode)).draft.attack()
            )
        if odds:
            yield filling.slot("mode", mode), mode_texts(odds, mode)
    # Choosing another target forgets the walk.
    standing = replace(draft, to=None).attack()
    for who, chance in reckoner.hits(standing, _known_targets(filling.view, choices)):
        yield filling.slot("target", who), [hit_text(chance)]


def _assumption(reckoner: Reckoner, view: View, draft: Draft) -> list[str]:
    answers = {reckoner.defends(view.state.fighters[who]) for who in draft.attack().targets}
    if Feature.ANSWERS not in view.preset.offers or len(answers) != 1:
        return []
    return [_("if defended") if answers.pop() else _("if not defended")]


def answer_odds(scene: Scene, shown: Prompts) -> Calculation | None:
    if not any(isinstance(prompt, AnswerPrompt) and prompt.odds for prompt in shown.prompts):
        return None
    return Calculation(scene.view, partial(_answer_figures, scene.view))


def _answer_figures(view: View) -> Figures:
    reckoner = Reckoner(view)
    figures: Figures = {}
    for fighter, attack in open_attacks(view):
        note: list[str] = []
        for choice in Choice:
            try:
                odds = reckoner.answer(Answer(who=fighter.id, choice=choice))
            except TooMuchWork:
                odds, note = None, [str(TOO_BIG)]
            figures[slot_id(attack.id, choice)] = answer_texts(odds) if odds else []
        figures[slot_id(attack.id)] = note
    return figures
