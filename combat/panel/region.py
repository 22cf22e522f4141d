"""Putting the action form together: for whom, which tab, and what its button would do."""

from collections.abc import Mapping
from functools import partial

import msgspec
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from combat.odds.figures import draft_figures
from sns_site.rules.actions.aid import FirstAid, needs_aid, patients
from sns_site.rules.actions.attack import Attack
from sns_site.rules.actions.base import Action, tag_of
from sns_site.rules.actions.move import Move
from sns_site.rules.actions.reload import Reload
from sns_site.rules.actions.task import Task
from sns_site.rules.engine import Preview
from sns_site.rules.field import measured
from sns_site.rules.model.fighters import Fighter, Side, Turn
from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.live.figures import Calculation
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.live.offers import foresee
from sns_site.tables.live.scene import Scene

from ..odds.slots import slot_id
from ..regions.alerts import Alert, alerts_of
from .attack import AttackTab, attack_tab
from .buttons import Submit, big_button, charge_button, side_buttons, without_echo
from .controls import Chip, Chips, Filling, Hidden, Remark, Tab
from .declared import declared_tab
from .walking import add_walk

_NOTHING = QueryDict()


class Panel(Fragment, frozen=True, kw_only=True):
    template = "combat/panel/panel.html"

    table: str
    who: Id
    name: str
    turn: Id
    # Every turn that this viewer could take now. A draft lives as long as its turn is one.
    turns: str
    is_draft: bool
    held_up: bool
    gm: bool
    actors: Chips | None
    alerts: tuple[Alert, ...]
    main: tuple[Fragment, ...]
    more: tuple[Fragment, ...]
    summary: str
    remark: Remark | None
    # The id of the slot for the attack's odds, if there are any.
    odds: str
    # Its odds as JSON, unless they follow in a push of their own.
    figures: str
    # Those on whom its odds depend: the targets on offer, and whoever a blast would meet.
    targets: tuple[Id, ...]
    submit: Submit
    extras: tuple[Submit, ...]
    tabs: Chips | None
    lands: int | None
    # For the picture of the field, as JSON.
    sketch: str


def usual_panel(scene: Scene) -> Panel | None:
    return panel(scene, _NOTHING)


def panel(scene: Scene, sent: QueryDict) -> Panel | None:
    """`sent` is the form as somebody has filled it in so far."""
    view = scene.view
    able = {fighter.id: fighter for fighter in view.played(view.able)}
    if not able:
        return None
    drafted, sent = _resume(sent, able)
    fighter = drafted or min(able.values(), key=lambda f: _rank(scene, f))
    offered = _offered(view, fighter)
    tabs = {tag_of(action): action for action in offered if action.tab}
    action = tabs.get(sent.get("tab", "")) or _usual_action(view, fighter, offered)
    shown = tag_of(action)
    typed = sent if shown == sent.get("shown_tab") else _NOTHING
    filling = Filling(view, fighter, typed, scene.table)
    tab = attack_tab(filling) if action is Attack else declared_tab(action, filling)
    outcome = foresee(view, tab.command) if tab.command and not tab.problem else None
    submit = big_button(filling, tab, shown, outcome)
    if tab.may_walk:
        add_walk(filling, tab, outcome)
    chargers = _chargers(scene, fighter) if isinstance(tab, AttackTab) else ()
    hidden = (("shown_tab", shown), *(("chargers", who) for who in chargers))
    tab_chips = tuple(Chip(name, _(each.tab)) for name, each in tabs.items())

    held_up = _is_held_up(view, fighter)
    has_odds = action is Attack and view.state.options.odds and not held_up
    sides = without_echo(submit, side_buttons(filling, tab, offered))
    form = Panel(
        table=scene.table,
        who=fighter.id,
        name=fighter.name,
        turn=fighter.turn.id,
        turns=" ".join(each.turn.id for each in able.values()),
        is_draft=drafted is not None,
        held_up=held_up,
        gm=view.viewer.gm,
        actors=_actors(filling, able),
        alerts=tuple(alerts_of(view, scene.table, fighter)) if view.viewer.gm else (),
        main=(*tab.main, Hidden(hidden)),
        more=tuple(tab.more),
        summary=tab.summary,
        remark=tab.remark,
        odds=slot_id(fighter.turn.id) if has_odds else "",
        figures=_figures(scene, filling, is_draft=drafted is not None) if has_odds else "",
        targets=(*tab.in_sight, *tab.sketch.targets) if isinstance(tab, AttackTab) else (),
        submit=submit,
        extras=(*charge_button(view, tab, chargers), *sides),
        tabs=Chips("tab", _("Action"), tab_chips, (shown,), style="tabs")
        if tab_chips[1:]
        else None,
        lands=submit.lands,
        sketch=_sketch(tab, submit) if fighter.at else "",
    )
    return _folded(form) if _lacks_actions(outcome) and not drafted else form


def _lacks_actions(outcome: Preview | Refused | None) -> bool:
    if isinstance(outcome, Refused):
        return outcome.reason is Reason.NO_ACTIONS
    return outcome is not None and outcome.quote.in_vain


def _folded(form: Panel) -> Panel:
    """With no action left, the field and the results need the room. Any tab unfolds it."""
    return replace(
        form,
        main=(),
        more=(),
        remark=None,
        odds="",
        submit=Submit(form.submit.value, _("No action left"), allowed=False),
        extras=(),
        tabs=form.tabs and replace(form.tabs, chosen=()),
        sketch="",
    )


def _sketch(tab: Tab, submit: Submit) -> str:
    """It shows the way of whatever the big button does, which may be a sprint or a move."""
    return msgspec.json.encode(replace(tab.sketch, to=submit.to or tab.sketch.to)).decode()


def _resume(sent: QueryDict, able: Mapping[Id, Fighter]) -> tuple[Fighter | None, QueryDict]:
    """Whom a draft is for, unless its turn has passed, and what of it still holds."""
    actor = able.get(sent.get("actor") or sent.get("who", ""))
    if actor and actor.id != sent.get("who"):
        return actor, _NOTHING
    return (actor, sent) if actor and actor.turn.id == sent.get("turn") else (None, _NOTHING)


def _offered(view: View, fighter: Fighter) -> list[type[Action]]:
    if Feature.TICKS in view.preset.offers and fighter.id not in view.due:
        return [Attack]  # The free one with a second weapon.
    play = view.play()
    return [action for action in view.preset.actions if action.is_offered(play, fighter)]


def _usual_action(view: View, fighter: Fighter, offered: list[type[Action]]) -> type[Action]:
    has_won = all(each.side is fighter.side for each in view.state.standing)
    if FirstAid in offered and (has_won or _has_come_to_help(view, fighter)):
        return FirstAid
    if not fighter.turn.attacked or fighter.turn.second_weapon:
        return Attack
    spent = any(w.jammed or (w.magazine and not w.loaded) for w in fighter.weapons)
    wanted = (*[Reload] * spent, Move, Task)
    return next((action for action in wanted if action in offered), Attack)


def _has_begun(view: View, fighter: Fighter) -> bool:
    """Whether it has spent an action of this round on something else, and may still attack."""
    turn, in_rounds = fighter.turn, Feature.ROUNDS in view.preset.offers
    return in_rounds and 0 < turn.actions < view.state.house.actions_per_round and not turn.attacked


def _has_come_to_help(view: View, fighter: Fighter) -> bool:
    """The first aid tab offers whoever is worst off, so that is the one who must be in reach."""
    if not _has_begun(view, fighter):
        return False
    patient = next(filter(needs_aid, patients(view.play(), fighter)))
    metres = measured(fighter, patient)
    return patient.down and metres is not None and metres <= view.state.house.reach


def _figures(scene: Scene, filling: Filling, *, is_draft: bool) -> str:
    if is_draft:
        return msgspec.json.encode(draft_figures(filling)).decode()
    # A connected player will act. The GM gets the odds for that by touching the form.
    return "{}" if scene.gm and filling.fighter.id in scene.gm.connected else ""


def usual_odds(scene: Scene, form: Panel) -> Calculation | None:
    if form.figures or not form.odds:
        return None
    view, fight = scene.view, scene.view.state.running
    fighter = view.state.fighters[form.who]
    targets = (
        (replace(other, turn=Turn(), habit=None), other.turn.work, other.id in view.open_sheets)
        for other in view.state.standing
        if other.id in form.targets
    )
    basis = fighter, fight.now, fight.paused, view.state.options, *targets
    return Calculation(basis, partial(draft_figures, Filling(view, fighter, _NOTHING)))


def _is_held_up(view: View, fighter: Fighter) -> bool:
    return fighter.id in view.state.rolling or fighter.id in view.waiting


def _rank(scene: Scene, fighter: Fighter) -> tuple[bool, ...]:
    """Whom to offer first: who can act now, and for the GM, who has no player to do it."""
    view, turn = scene.view, fighter.turn
    has_player = scene.gm is not None and fighter.id in scene.gm.seated
    return (
        _is_held_up(view, fighter),
        not (turn.second_weapon or fighter.id in view.due),
        has_player,
        not turn.second_weapon,
        turn.attacked,
        not _has_begun(view, fighter),
        fighter.hidden,
    )


def _actors(filling: Filling, able: Mapping[Id, Fighter]) -> Chips | None:
    if len(able) == 1:
        return None
    chips = tuple(Chip(each.id, each.name, token=filling.token(each)) for each in able.values())
    return Chips("actor", _("Who acts"), chips, (filling.fighter.id,), style="actors")


def _chargers(scene: Scene, leader: Fighter) -> tuple[Id, ...]:
    """The GM's enemies who could all attack now, this one first."""
    if scene.gm is None:
        return ()
    view, seated = scene.view, scene.gm.seated
    ready = [
        fighter
        for fighter in view.played(view.due)
        if fighter.side is Side.ENEMIES
        and not (fighter.id in seated or fighter.turn.attacked or _is_held_up(view, fighter))
        and (not fighter.hidden or fighter.id == leader.id)
    ]
    ready.sort(key=lambda fighter: fighter.id != leader.id)
    return tuple(each.id for each in ready) if ready[1:] and ready[0].id == leader.id else ()
