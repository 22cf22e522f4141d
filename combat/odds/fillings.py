"""What goes into the slots of the action form and of the answer prompts."""

from collections.abc import Iterator

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from combat.panel.attack_choices import Choices, settle, typed_draft
from sns_site.rules.actions.answer import Answer, Choice
from sns_site.rules.model.limits import Id
from sns_site.rules.odds.reckoner import Reckoner
from sns_site.rules.odds.spreads import TooMuchWork
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.view import View

from ..panel.attack_form import Draft
from ..panel.controls import Filling
from ..regions.prompts import open_attacks
from .slots import slot_id
from .texts import answer_texts, attack_texts, hit_text, mode_texts

TOO_BIG = gettext_lazy("Too big to work out the odds.")

Fillings = dict[str, list[str]]


def attack_fillings(view: View, sent: QueryDict) -> Fillings:
    able = {(fighter.id, fighter.turn.id): fighter for fighter in view.played(view.able)}
    fighter = able.get((sent.get("who", ""), sent.get("turn", "")))
    return fillings_of(Filling(view, fighter, sent)) if fighter else {}


def fillings_of(filling: Filling) -> Fillings:
    view, (draft, complaint) = filling.view, typed_draft(filling)
    choices, line = settle(filling, draft), slot_id(filling.fighter.turn.id)
    slots = [filling.slot("mode", mode) for mode in choices.modes if choices.modes[1:]]
    slots += [filling.slot("target", who) for who in _known_targets(view, choices)]
    fillings: Fillings = {slot: [] for slot in (line, *slots)}
    try:
        for slot, texts in _attack_odds(filling, choices) if not complaint else ():
            fillings[slot] = texts
    except TooMuchWork:
        shown = fillings[line][:2]
        fillings[line] = [*shown, _("the rest is too big") if shown else str(TOO_BIG)]
    return fillings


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
            odds = reckoner.attack(settle(filling, replace(draft, mode=mode)).draft.attack())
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


def answer_fillings(view: View) -> Fillings:
    reckoner = Reckoner(view)
    fillings: Fillings = {}
    for fighter, attack in open_attacks(view):
        note: list[str] = []
        for choice in Choice:
            try:
                odds = reckoner.answer(Answer(who=fighter.id, choice=choice))
            except TooMuchWork:
                odds, note = None, [str(TOO_BIG)]
            fillings[slot_id(attack.id, choice)] = answer_texts(odds) if odds else []
        fillings[slot_id(attack.id)] = note
    return fillings
