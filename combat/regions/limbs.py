"""The question which limb a hit has crippled (E5)."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from sns_site.rules.actions.condition import Cripple
from sns_site.rules.actions.edit import Set
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.view import View
from sns_site.tables.live.fragments import Button, Fragment, encoded


class LimbPrompt(Fragment, frozen=True):
    template = "combat/limb_prompt.html"

    who: Id
    name: str
    buttons: tuple[Button, ...]
    theirs: bool = False


def limb_prompts(view: View) -> Iterator[LimbPrompt]:
    """Nobody asks about an enemy who is out of the fight anyway."""
    for fighter in view.state.fighters.values() if view.viewer.gm else ():
        if "" in fighter.crippled and (fighter.active or fighter.side is Side.PARTY):
            yield LimbPrompt(fighter.id, fighter.name, _answers(fighter))


def _answers(fighter: Fighter) -> tuple[Button, ...]:
    who, limbs = fighter.id, list(fighter.crippled)
    limbs.remove("")
    neither = Set(who=who, crippled=tuple(limbs), was={"crippled": fighter.crippled})
    return (
        Button(label=_("Arm"), command=encoded(Cripple(who=who, limb="arm"))),
        Button(label=_("Leg"), command=encoded(Cripple(who=who, limb="leg"))),
        Button(label=_("Neither"), command=encoded(neither), style="quiet"),
    )
