"""The top of every page: the GM's tools, a player's own characters, or the join code."""

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from inventory.labels import held_label
from sns_site.rules.actions.fight import End, NextRound, Pause, Resume, Start, StepClock
from sns_site.rules.actions.marker import RemoveMarker
from sns_site.rules.actions.undo import Redo, Undo
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.roster import fallen_enemies
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, Fragment, encoded
from sns_site.tables.live.offers import plain_offer
from sns_site.tables.live.scene import GmScene, NamedStep, Scene

from ..aftermath import aftermath_buttons, is_won


class GmBar(Fragment, frozen=True, kw_only=True):
    template = "combat/gm_bar.html"

    table: str
    name: str
    rules: str
    code: str
    undo: str
    undo_title: str
    redo: str
    redo_title: str


class Own(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    health: int
    max_health: int
    focus: int
    max_focus: int
    holding: str


class PlayerBar(Fragment, frozen=True):
    template = "combat/player_bar.html"

    table: str
    characters: tuple[Own, ...]
    take_back: str


class ScreenBar(Fragment, frozen=True):
    template = "combat/screen_bar.html"

    table: str
    name: str
    code: str


class Controls(Fragment, frozen=True):
    template = "combat/controls.html"

    buttons: tuple[Button, ...]


def bar(scene: Scene) -> Fragment:
    if scene.gm:
        return _gm_bar(scene, scene.gm)
    if not scene.view.viewer.fighters:
        return ScreenBar(scene.table, scene.name, scene.code)
    take_back = ""
    if step := scene.retractable:
        take_back = encoded(Undo(step))
    return PlayerBar(scene.table, tuple(map(_own, scene.view.played())), take_back)


def _gm_bar(scene: Scene, gm: GmScene) -> GmBar:
    return GmBar(
        table=scene.table,
        name=scene.name,
        rules=scene.view.preset.label,
        code=scene.code,
        undo=encoded(Undo(gm.undo.version)) if gm.undo else "",
        undo_title=_title(gm.undo),
        redo=encoded(Redo(gm.redo.version)) if gm.redo else "",
        redo_title=_title(gm.redo),
    )


def _title(step: NamedStep | None) -> str:
    return f"{step.title} ({step.author or _('GM')})" if step else ""


def _own(fighter: Fighter) -> Own:
    return Own(
        id=fighter.id,
        name=fighter.name,
        health=fighter.health,
        max_health=fighter.max_health,
        focus=fighter.focus,
        max_focus=fighter.max_focus,
        holding=", ".join(map(held_label, fighter.weapons)),
    )


def controls(scene: Scene) -> Controls | None:
    """The GM's hand on the clock."""
    if scene.gm is None:
        return None
    state = scene.view.state
    add = Button(label=_("+ Fighter"), dialog=url("add", scene.table), key="+")
    if state.fight is None:
        start = Button(
            label=_("Start the fight"),
            command=encoded(Start()) if state.standing and not state.pending_rolls else "",
            style="" if fallen_enemies(state) else "primary",
            key="s",
        )
        encounter = Button(label=_("Encounter"), dialog=url("encounters", scene.table))
        onward, aftermath = [start, encounter, add], aftermath_buttons(scene)
        if start.command:
            aftermath.append(
                Button(label=_("Start with surprise"), dialog=url("start", scene.table))
            )
        return Controls((*aftermath, *onward) if fallen_enemies(state) else (*onward, *aftermath))
    paused = state.fight.paused
    pause = Button(
        label=_("Resume") if paused else _("Pause"),
        command=encoded(Resume() if paused else Pause()),
        style="primary" if paused else "",
        key="p",
    )
    marker = Button(label=_("+ Marker"), dialog=url("add-marker", scene.table), key="m")
    end = Button(label=_("End the fight"), command=encoded(End()))
    others = (*_steppers(scene), pause, add, marker)
    return Controls((replace(end, style="primary"), *others) if is_won(state) else (*others, end))


def _steppers(scene: Scene) -> list[Button]:
    view, fight = scene.view, scene.view.state.running
    offers, now = view.preset.offers, fight.now
    onward = "" if view.due or view.waiting or view.state.pending_rolls else "primary"
    buttons, key = [], "n"
    if marker := next((each for each in fight.markers if each.reached), None):
        # Stepping past a marker would leave the clock held by it.
        label, command = _("Dismiss: {name}").format(name=marker.name), RemoveMarker(marker.id)
        buttons.append(Button(label=label, command=encoded(command), style="primary", key=key))
        onward = key = ""
    if NextRound in offers:
        label = _("Next round") if now else _("Begin round 1")
        warning = _("Somebody is still rolling. That would count in the new round. Go on anyway?")
        confirm = warning if view.state.pending_rolls else ""
        buttons.append(
            plain_offer(view, NextRound(now), label, style=onward, confirm=confirm, key=key)
        )
    if StepClock in offers:
        label = _("Next fighter")
        buttons.append(plain_offer(view, StepClock("fighter", now), label, style=onward, key=key))
        buttons.append(Button(label=_("+1 tick"), command=encoded(StepClock("tick", now)), key="t"))
    return buttons
