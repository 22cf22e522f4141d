"""The GM's row of buttons. What is rarely needed waits behind one of them."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from combat.post.strip import next_round_warning
from combat.reinforcements import reinforcement_buttons
from sns_site.rules.actions.fight import End, NextRound, Pause, Resume, SetScene, Start, StepClock
from sns_site.rules.actions.loot import WrapUp
from sns_site.rules.actions.marker import RemoveMarker
from sns_site.rules.model.fighters import Side
from sns_site.rules.presets import read_command
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Button, Fragment, encoded
from sns_site.tables.live.offers import plain_offer
from sns_site.tables.live.scene import Scene

from ..aftermath import aftermath_buttons, verdict

LONGEST_NAME = 20


class Controls(Fragment, frozen=True):
    template = "combat/controls.html"

    buttons: tuple[Button, ...]
    rare: tuple[Button, ...]
    fighting: bool = False


def controls(scene: Scene) -> Controls | None:
    if scene.gm is None:
        return None
    add = Button(label=_("+ Fighter"), dialog=url("add", scene.table), key="+")
    afflict = Button(label=_("+ Effect"), dialog=url("afflict", scene.table), key="e")
    return (_in_a_fight if scene.view.state.fight else _between_fights)(scene, add, afflict)


def _between_fights(scene: Scene, add: Button, afflict: Button) -> Controls:
    state, aftermath = scene.view.state, aftermath_buttons(scene)
    ready = state.standing and not state.pending_rolls
    foes = any(fighter.side is Side.ENEMIES for fighter in state.standing)
    start = Button(
        label=_("Start the fight"),
        command=encoded(Start()) if ready else "",
        style="primary" if foes and not aftermath else "",
        key="s",
    )
    encounter = Button(
        label=_("Encounter"),
        dialog=url("encounters", scene.table),
        style="primary" if ready and not (foes or aftermath) else "",
    )
    if not state.fighters:
        return Controls((start, encounter, add), ())
    options = Button(
        label=_("Start with options"), dialog=url("start", scene.table) if ready else ""
    )
    rest = Button(label=_("Rest"), dialog=url("rest", scene.table))
    recap = Button(label=_("Recap"), link=url("recap", scene.table))
    if aftermath:
        return Controls((*aftermath, rest, encounter, add), (start, options, afflict, recap))
    return Controls((start, options, encounter, add, rest), (afflict, recap))


def _in_a_fight(scene: Scene, add: Button, afflict: Button) -> Controls:
    state, fight = scene.view.state, scene.view.state.running
    pause = Button(
        label=_("Resume") if fight.paused else _("Pause"),
        command=encoded(Resume() if fight.paused else Pause()),
        style="primary" if fight.paused else "",
        key="p",
    )
    decided, enemies = verdict(state), any(f.side is Side.ENEMIES for f in state.fighters.values())
    end = Button(
        label=_("End the fight"),
        command="" if enemies else encoded(End()),
        dialog=url("wrap-up", scene.table),
        style="primary" if decided else "",
    )
    # Ending it a second time would drop the rest whose dice are falling.
    if any(isinstance(read_command(each.command), WrapUp) for each in state.pending_rolls):
        end = Button(label=end.label)
    stepper, *rare = _steppers(scene, urgent=not decided)
    marker = Button(label=_("+ Marker"), dialog=url("add-marker", scene.table), key="m")
    lull = not decided and all(fighter.side is Side.PARTY for fighter in state.standing)
    usual = (*(reinforcement_buttons(scene.view)[:1] if lull else ()), stepper, pause, add, afflict)
    buttons = (end, *usual) if decided else (*usual, end)
    return Controls(buttons, (*rare, marker, *_scenery(scene)), fighting=True)


def _steppers(scene: Scene, *, urgent: bool) -> list[Button]:
    """The first is the one that moves the clock on now."""
    view, fight = scene.view, scene.view.state.running
    offers, now = view.preset.offers, fight.now
    onward = (
        "primary" if urgent and not (view.due or view.waiting or view.state.pending_rolls) else ""
    )
    buttons, key = [], "n"
    if marker := next((each for each in fight.markers if each.reached), None):
        # Stepping past a marker would leave the clock held by it.
        label = _("Dismiss: {name}").format(name=Truncator(marker.name).chars(LONGEST_NAME))
        command = encoded(RemoveMarker(marker.id))
        buttons.append(Button(label=label, command=command, style="primary", key=key))
        onward = key = ""
    if NextRound in offers:
        label = _("Next round") if now else _("Begin round 1")
        warning = _("Somebody is still rolling. That would count in the new round. Go on anyway?")
        confirm = next_round_warning(scene) or (warning if view.state.pending_rolls else "")
        buttons.append(
            plain_offer(view, NextRound(now), label, style=onward, confirm=confirm, key=key)
        )
    if StepClock in offers:
        label = _("Next fighter")
        buttons.append(plain_offer(view, StepClock("fighter", now), label, style=onward, key=key))
        buttons.append(Button(label=_("+1 tick"), command=encoded(StepClock("tick", now)), key="t"))
    return buttons


def _scenery(scene: Scene) -> tuple[Button, Button]:
    state = scene.view.state
    placed, covered = any(f.at for f in state.fighters.values()), state.running.has_cover
    field = _("Remove the field") if placed else _("Lay out a field")
    cover = _("Forbid taking cover") if covered else _("Allow taking cover")
    return (
        Button(label=field, command=encoded(SetScene(field=not placed)) if state.fighters else ""),
        Button(label=cover, command=encoded(SetScene(has_cover=not covered))),
    )
