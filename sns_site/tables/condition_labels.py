"""Conditions in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sns_site.rules.model.conditions import (
    Condition,
    ConditionNumbers,
    ListedCondition,
    Usual,
)
from sns_site.rules.passing_time import beat_of
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.view import View

from .wording import signed, word


def condition_label(condition: Condition) -> str:
    text = _("{name} until {time}") if condition.until else "{name}"
    text = text.format(name=word(condition.name), time=condition.until)
    return _("{name} (secret)").format(name=text) if condition.secret else text


def condition_effects(condition: ConditionNumbers, view: View) -> str:
    """Its numbers, as far as these rules use them."""
    ticks = Feature.TICKS in view.preset.offers
    numbers = (
        (condition.attack, _("attack {by}")),
        (condition.defence, _("defence {by}")),
        (-condition.cover, _("shots at them {by}")),
        (condition.ip if ticks else 0, _("{by} IP")),
    )
    facts = [text.format(by=signed(by)) for by, text in numbers if by]
    if condition.health:
        every = beat_of(view.preset, view.state.house, condition)
        text = (
            ngettext("{by} health each tick", "{by} health every {count} ticks", every)
            if ticks
            else ngettext("{by} health each round", "{by} health every {count} rounds", every)
        )
        facts.append(text.format(by=signed(condition.health), count=every))
    if condition.name == Usual.ARM.word:
        facts.append(_("one hand fewer"))
    if condition.name == Usual.LEG.word:
        facts.append(_("slow, and no sprint"))
    if isinstance(condition, ListedCondition) and (count := condition.duration):
        text = (
            ngettext("for {count} tick", "for {count} ticks", count)
            if ticks
            else ngettext("for {count} round", "for {count} rounds", count)
        )
        facts.append(text.format(count=count))
    if condition.ends_on_move:
        facts.append(_("ends on moving"))
    return ", ".join(facts)


def condition_in_full(condition: Condition, view: View) -> str:
    return ": ".join(filter(None, (condition_label(condition), condition_effects(condition, view))))
