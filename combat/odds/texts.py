"""Odds in words. Each function returns the pieces of one slot, the most telling first."""

from fractions import Fraction

from django.utils.translation import gettext as _

from sns_site.rules.model.items import Mode
from sns_site.rules.odds.reckoner import AnswerOdds, AttackOdds
from sns_site.tables.wording import decimal


def percent(chance: Fraction) -> str:
    """Only what is certain is rounded to none or all."""
    rounded = round(100 * chance)
    if rounded in (0, 100) and chance not in (0, 1):
        return ">99\xa0%" if rounded else "<1\xa0%"
    return f"{rounded}\xa0%"


def _damage(damage: Fraction) -> str:
    return _("Ø {amount} damage").format(amount=decimal(damage))


def _down(chance: Fraction) -> list[str]:
    return [_("{chance} down").format(chance=percent(chance))] if chance else []


def _wear(odds: AttackOdds, mode: Mode | None) -> list[str]:
    if odds.wear is None:
        return []
    text = _("{chance} dud") if mode is Mode.GRENADE else _("{chance} wear")
    return [text.format(chance=percent(odds.wear))]


def hit_text(chance: Fraction) -> str:
    return _("{chance} to hit").format(chance=percent(chance))


def attack_texts(odds: AttackOdds, mode: Mode | None) -> list[str]:
    if effect := odds.effect:
        wear = _wear(odds, mode)
        return [hit_text(effect.hit), _damage(effect.damage), *wear, *_down(effect.down)]
    reach = percent(odds.reach)
    if odds.reach == 1 and odds.total:
        return [_total(odds.total), *_wear(odds, mode)]
    if odds.successes is None:
        return [_("{chance} to reach the minimum").format(chance=reach), *_wear(odds, mode)]
    return [_successes(odds.successes), _("{chance} for at least one").format(chance=reach)]


def mode_texts(odds: AttackOdds, mode: Mode) -> list[str]:
    """Short enough for a chip. The form's own line spells the same figures out."""
    if effect := odds.effect:
        first = f"{percent(effect.hit)} · Ø\xa0{decimal(effect.damage)}"
    elif odds.reach == 1 and odds.total:
        # The mean is much the same for all modes, and a low screen shows only the first piece.
        return [*_wear(odds, mode), _total(odds.total)]
    elif odds.successes is None:
        first = _("{chance} reach").format(chance=percent(odds.reach))
    else:
        first = _successes(odds.successes)
    return [first, *_wear(odds, mode)]


def _total(expected: Fraction) -> str:
    """For an attack that is sure to reach its minimum, where that chance would say nothing."""
    return _("Ø attack {amount}").format(amount=decimal(expected))


def _successes(expected: Fraction) -> str:
    return _("Ø {amount} successes").format(amount=decimal(expected))


def answer_texts(odds: AnswerOdds) -> list[str]:
    if effect := odds.effect:
        keeps = [_("{chance} to carry on").format(chance=percent(odds.keeps))] if odds.keeps else []
        return [_damage(effect.damage), *keeps, *_down(effect.down)]
    texts = [_("{chance} to avoid the hit").format(chance=percent(1 - odds.hit))]
    if odds.steady is not None:
        texts.append(_("{chance} Dexterity holds").format(chance=percent(odds.steady)))
    return texts
