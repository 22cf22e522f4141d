"""A fighter's part in a fight, in a few words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from sns_site.tables.wording import word

from .tally import Damage, FighterRecap, Recap
from .transcripts import Markup


def figure(damage: Damage) -> str:
    if damage.rough:
        return f"≈{damage.points}" if damage.points else "?"
    return str(damage.points)


def field_and_aid(tally: FighterRecap) -> Iterator[str]:
    """Only what there is to tell."""
    if tally.metres:
        yield _("{metres} m covered").format(metres=tally.metres)
    if tally.healed != Damage():
        yield _("healing given: {amount}").format(amount=figure(tally.healed))
    if tally.regained != Damage():
        yield _("health regained: {amount}").format(amount=figure(tally.regained))
    for condition, lost in tally.afflicted.items():
        yield _("health lost to {condition}: {amount}").format(
            condition=condition, amount=figure(lost)
        )
    if tally.out:
        yield word(tally.out)


def closing_lines(markup: Markup, recap: Recap) -> str:
    """What a download ends with: a line for each fighter."""

    def line(tally: FighterRecap) -> str:
        damage = _("damage dealt: {dealt} · suffered: {taken}").format(
            dealt=figure(tally.dealt), taken=figure(tally.taken)
        )
        return " · ".join((tally.name, damage, *field_and_aid(tally)))

    lines = (markup.line.format(markup.text(line(tally))) for tally in recap.fighters)
    return "\n".join((markup.heading.format(markup.text(_("In all"))), *lines, ""))
