"""Putting the action form together: for whom, which tab, and what its button would do."""

from collections.abc import Callable, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from sns_site.rules.commands import Sprint, Wait
from sns_site.rules.engine import Preview
from sns_site.rules.model.fighters import Fighter, Side
from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.view import View
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.addresses import url
from sns_site.tables.live.fragments import Fragment
from sns_site.tables.live.offers import cost_of, foresee
from sns_site.tables.live.scene import Scene

from ..odds.slots import Slot, slot_id
from ..regions.alerts import Alert, alerts_of
from .attack import attack_tab
from .controls import Chip, Chips, Hidden, Sitting, Tab
from .draft import Draft, DraftForm
from .others import reload_tab, sprint_tab, task_tab, wait_tab

TABS: dict[str, tuple[object, Callable[[Sitting, Draft], Tab]]] = {
    "attack": (gettext_lazy("Attack"), attack_tab),
    "reload": (gettext_lazy("Reload"), reload_tab),
    "sprint": (gettext_lazy("Sprint"), sprint_tab),
    "wait": (gettext_lazy("Wait"), wait_tab),
    "task": (gettext_lazy("Task"), task_tab),
}


class Submit(Struct, frozen=True):
    action: str
    label: str
    hint: str = ""
    allowed: bool = True
    confirm: str = ""
    key: str = ""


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
    odds: Slot | None
    submit: Submit
    extras: tuple[Submit, ...]
    tabs: Chips | None
    lands: int | None


def usual_panel(scene: Scene) -> Panel | None:
    return panel(scene, None)


def panel(scene: Scene, form: DraftForm | None) -> Panel | None:
    view = scene.view
    able = {fighter.id: fighter for fighter in view.played(view.able)}
    if not able:
        return None
    draft, typed = _resume(form, able)
    fighter = able[draft.who] if draft else min(able.values(), key=lambda f: _rank(scene, f))
    is_draft, draft = draft is not None, draft or Draft(who=fighter.id, turn=fighter.turn.id)

    offered = _offered_tabs(view, fighter)
    action = draft.tab if draft.tab in offered else _usual_tab(fighter, offered)
    if action != typed.get("shown_tab"):
        draft, typed = Draft(who=fighter.id, turn=fighter.turn.id), {}
    tab = TABS[action][1](Sitting(view, fighter, typed), draft)
    problem = form.complaint() if form and typed else ""
    submit, lands = _submit(view, tab, action, problem)
    chargers = _chargers(scene, fighter) if action == "attack" else []
    hidden = (("shown_tab", action), *(("chargers", each.id) for each in chargers))
    tab_chips = tuple(Chip(name, str(TABS[name][0])) for name in offered)
    return Panel(
        table=scene.table,
        who=fighter.id,
        name=fighter.name,
        turn=fighter.turn.id,
        turns=" ".join(each.turn.id for each in able.values()),
        is_draft=is_draft,
        held_up=_is_held_up(view, fighter),
        gm=view.viewer.gm,
        actors=_actors(able, fighter),
        alerts=tuple(alerts_of(view, scene.table, fighter)) if view.viewer.gm else (),
        main=(*tab.main, Hidden(hidden)),
        more=tuple(tab.more),
        summary=tab.summary,
        odds=_odds(scene, fighter) if action == "attack" else None,
        submit=submit,
        extras=tuple(_extras(view, fighter, tab, chargers, problem)),
        tabs=Chips("tab", _("Action"), tab_chips, (action,), style="tabs") if offered[1:] else None,
        lands=lands,
    )


def _resume(
    form: DraftForm | None, able: Mapping[Id, Fighter]
) -> tuple[Draft | None, Mapping[str, str]]:
    """The draft that a form holds, unless its turn has passed, and what was typed into it."""
    if form is None:
        return None, {}
    draft = form.draft()
    actor = able.get(form.cleaned_data.get("actor") or draft.who)
    if actor and actor.id != draft.who:
        return Draft(who=actor.id, turn=actor.turn.id), {}
    if actor and actor.turn.id == draft.turn:
        return draft, {name: form.data[name] for name in form.data}
    return None, {}


def _odds(scene: Scene, fighter: Fighter) -> Slot | None:
    if not scene.view.state.options.odds or _is_held_up(scene.view, fighter):
        return None
    return Slot(slot_id(fighter.turn.id), url("attack-odds", scene.table), "panel")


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
        fighter.hidden,
    )


def _actors(able: Mapping[Id, Fighter], fighter: Fighter) -> Chips | None:
    if len(able) == 1:
        return None
    chips = tuple(Chip(each.id, each.name, style=each.side.value) for each in able.values())
    return Chips("actor", _("Who acts"), chips, (fighter.id,), style="actors")


def _offered_tabs(view: View, fighter: Fighter) -> list[str]:
    handlers = view.preset.clock.handlers
    if Wait in handlers and fighter.id not in view.due:
        return ["attack"]
    fits = {
        "reload": any(weapon.can_be_reloaded for weapon in fighter.weapons),
        "sprint": Sprint in handlers,
        "wait": Wait in handlers,
    }
    return [name for name in TABS if fits.get(name, True)]


def _usual_tab(fighter: Fighter, offered: list[str]) -> str:
    turn = fighter.turn
    if not turn.attacked or turn.second_weapon:
        return "attack"
    spent = any(w.jammed or (w.magazine and not w.loaded) for w in fighter.weapons)
    return "reload" if spent and "reload" in offered else "task"


def _submit(view: View, tab: Tab, action: str, problem: str) -> tuple[Submit, int | None]:
    if action == "attack" and not tab.draft.targets:
        problem = problem or _("Choose a target.")
    if problem := problem or tab.problem:
        return Submit(action, tab.label, problem, allowed=False), None
    outcome = foresee(view, tab.draft.command(action))
    if isinstance(outcome, Preview):
        question = _("No action is left, so this attack fails and only risks wear. Roll it anyway?")
        confirm = question if outcome.quote.in_vain else ""
        return Submit(action, tab.label, cost_of(outcome), confirm=confirm), outcome.quote.lands
    if outcome.reason in (Reason.JAMMED, Reason.TOO_FEW_ROUNDS):
        remedy = foresee(view, tab.draft.command("reload"))
        hint = f"{cost_of(outcome)} {cost_of(remedy)}"
        if isinstance(remedy, Preview):
            return Submit("reload", _("Reload"), hint), remedy.quote.lands
        return Submit(action, tab.label, hint, allowed=False), None
    return Submit(action, tab.label, cost_of(outcome), allowed=False), None


def _chargers(scene: Scene, leader: Fighter) -> list[Fighter]:
    """The GM's enemies who could all attack now, this one first."""
    if scene.gm is None:
        return []
    view, seated = scene.view, scene.gm.seated
    ready = [
        fighter
        for fighter in view.played(view.due)
        if fighter.side is Side.ENEMIES
        and not (fighter.id in seated or fighter.turn.attacked or _is_held_up(view, fighter))
        and (not fighter.hidden or fighter.id == leader.id)
    ]
    ready.sort(key=lambda fighter: fighter.id != leader.id)
    return ready if ready[1:] and ready[0].id == leader.id else []


def _extras(
    view: View, fighter: Fighter, tab: Tab, chargers: list[Fighter], problem: str
) -> list[Submit]:
    extras = []
    target = view.state.fighters.get(next(iter(tab.draft.targets), ""))
    if chargers and target:
        label = _("All {count} attack {name}").format(count=len(chargers), name=target.name)
        outcome = foresee(
            view, replace(tab.draft, chargers=tuple(f.id for f in chargers)).command("charge")
        )
        refused = isinstance(outcome, Refused)
        hint = cost_of(outcome) if refused else _("As set here, with their own weapons")
        extras.append(Submit("charge", label, hint, allowed=not (refused or problem), key="g"))
    if fighter.turn.stays_due:
        passing = foresee(view, tab.draft.command("pass"))
        hint = _("Free, next at tick {tick}").format(tick=fighter.turn.next)
        extras.append(Submit("pass", _("Pass"), hint, allowed=not isinstance(passing, Refused)))
    return extras
