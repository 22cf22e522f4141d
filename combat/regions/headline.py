"""Whose turn it is, and whom the table waits for."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Feature, TimeUnit
from sns_site.rules.visibility.view import View
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.live.scene import Scene

from ..aftermath import verdict
from .prompts import RollPrompt, roll_prompts

LONGEST_NAME = 24


class Announcement(Struct, frozen=True):
    """`cue` names the turn or question that calls this player; a new one sets off the alert."""

    text: str
    tone: str = ""
    cue: str = ""


class Headline(Fragment, frozen=True):
    template = "combat/headline.html"

    call: Announcement
    unit: TimeUnit
    now: int | None
    # How long this player has to wait.
    ahead: str = ""


class Summons(Fragment, frozen=True):
    template = "combat/summons.html"

    table: str
    call: Announcement
    rolls: tuple[RollPrompt, ...]


def headline(scene: Scene) -> Headline:
    view = scene.view
    fight = view.state.fight
    return Headline(
        _call(scene), view.preset.clock.unit, fight.now if fight else None, _ahead(view)
    )


def _ahead(view: View) -> str:
    if view.viewer.gm or not view.state.fight or Feature.TICKS not in view.preset.offers:
        return ""
    waits = [each.turn.next - view.state.fight.now for each in view.played() if each.active]
    if (ticks := min(waits, default=0)) < 1 or view.played(view.due):
        return ""
    return ngettext("you in {count} tick", "you in {count} ticks", ticks).format(count=ticks)


def summons(scene: Scene) -> Summons | None:
    """On any other page: the die that is wanted, or a call back to the fight."""
    call = _call(scene)
    rolls = tuple(prompt for prompt in roll_prompts(scene) if not prompt.theirs)
    return Summons(scene.table, call, rolls[:1]) if call.cue else None


def _call(scene: Scene) -> Announcement:
    view = scene.view
    fight = view.state.fight
    if call := _own_roll(scene):
        return call
    rolling = [pending.roll.who for pending in view.state.pending_rolls]
    if fight is None:
        return Announcement(_waiting_for(view, rolling) if rolling else _("Between fights"))
    if fight.paused:
        return Announcement(_("Paused"))
    call = _own_turn(view)
    if not (view.waiting or rolling) and (text := verdict(view.state)):
        # A player's turn still counts, since a hidden enemy may be left.
        return replace(call, text=f"{call.text} · {text}") if call else Announcement(text)
    if call:
        return call
    if reached := [marker.name for marker in fight.markers if marker.reached]:
        return Announcement(", ".join(reached), "danger")
    if rolling or view.waiting:
        return Announcement(_waiting_for(view, [*rolling, *view.waiting]))
    if not view.due:
        return Announcement(
            _("The clock waits for you") if view.viewer.gm else _("Waiting for the GM")
        )
    text = ngettext("{names} is up", "{names} are up", len(view.due))
    return Announcement(text.format(names=_names(view, list(view.due))))


def _own_roll(scene: Scene) -> Announcement | None:
    for pending in scene.view.state.pending_rolls:
        who = pending.roll.who
        if who in scene.viewer.fighters or (scene.gm and who not in scene.gm.connected):
            return Announcement(_("Roll your dice"), "turn", pending.cue)
    return None


def _own_turn(view: View) -> Announcement | None:
    if view.viewer.gm:
        return None
    several, rolling = len(view.played()) > 1, view.state.rolling
    for fighter in view.played(who for who in view.waiting if who not in rolling):
        attack = view.preset.clock.attack_to_answer(view.state, fighter)
        assert attack is not None
        text = _("{attacker} attacks {name}") if several else _("{attacker} attacks you")
        text = text.format(
            attacker=_short(attack.blows[0].attacker_name), name=_short(fighter.name)
        )
        return Announcement(text, "danger", attack.id)
    for fighter in view.played(who for who in view.due if who not in rolling):
        text = _("Your turn, {name}").format(name=fighter.name) if several else _("Your turn")
        return Announcement(text, "turn", f"{fighter.id}@{view.state.running.now}")
    return None


def _waiting_for(view: View, ids: list[Id]) -> str:
    return _("Waiting for {names}").format(names=_names(view, ids))


def _names(view: View, ids: list[Id]) -> str:
    fighters = view.state.fighters
    names = [
        _short(fighters[who].name) if who in fighters else _("the GM") for who in dict.fromkeys(ids)
    ]
    if len(names) > 2:
        return _("{names} and {count} more").format(names=names[0], count=len(names) - 1)
    return (
        _("{first} and {second}").format(first=names[0], second=names[1]) if names[1:] else names[0]
    )


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else Truncator(name).chars(LONGEST_NAME)
