"""Going somewhere on the field: a walk before an action, or the sprint or move that it needs."""

from typing import cast

from django.utils.translation import gettext as _
from msgspec.structs import replace

from sns_site.rules.actions.base import Action
from sns_site.rules.actions.inputs import OfferedPoint, destinations
from sns_site.rules.actions.sprint import Sprint
from sns_site.rules.engine import Preview
from sns_site.rules.field import meeting_point
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.model.points import Point, distance
from sns_site.rules.tactics import quickest_way
from sns_site.rules.wording.refusals import Reason, Refused
from sns_site.tables.wording import in_metres

from .attack_form import AttackForm
from .controls import Chip, Filling, Shortcuts, Tab, point_value

_TOO_DISTANT = (Reason.TOO_FAR, Reason.OUT_OF_REACH, Reason.ONLY_MOVES_MOVE, Reason.MOVE_TOO_FAR)


def destination_chip(filling: Filling, place: OfferedPoint) -> Chip:
    other, way = place.fighter, in_metres(place.metres)
    if other is None:
        return Chip(point_value(place.point), _("Away"), way=way)
    arrives = other.at and distance(place.point, other.at) <= filling.view.state.house.reach
    label = (_("To {name}") if arrives else _("Towards {name}")).format(name=other.name)
    return Chip(
        point_value(place.point), label, token=filling.token(other), way=way, about=other.id
    )


def add_walk(filling: Filling, tab: Tab, outcome: Preview | Refused | None) -> None:
    """Only the preview tells how far this action lets the fighter walk."""
    view, fighter, chosen = filling.view, filling.fighter, getattr(tab.command, "to", None)
    farthest = 0
    if isinstance(outcome, Preview):
        farthest = outcome.quote.farthest
    elif outcome and outcome.reason is Reason.TOO_FAR:
        farthest = cast(int, outcome.values["metres"])
    entry = filling.point_input("to", AttackForm.base_fields["to"], None)
    places = destinations(view.play(), fighter, farthest, count=1) if farthest else ()
    stay = Chip("", _("No walk"))
    if places:
        chips = (stay, *(destination_chip(filling, place) for place in places))
        tab.more.append(
            Shortcuts(entry.id, _("Walk first"), chips, point_value(chosen), "captioned")
        )
    tab.more.append(entry)
    if chosen and fighter.at:
        walks = _("walk {metres} m").format(metres=distance(fighter.at, chosen))
        tab.summary = " · ".join(filter(None, (tab.summary, walks)))
    tab.summary = tab.summary or _("Walk first")
    tab.sketch = replace(
        tab.sketch, picks=tab.sketch.picks or entry.id, farthest=farthest, to=chosen
    )


def approach_label(target: Fighter, *, sprints: bool) -> str:
    text = _("Sprint to {name}") if sprints else _("Move towards {name}")
    return text.format(name=target.name)


def way_there(filling: Filling, tab: Tab, refusal: Refused) -> tuple[str, Action] | None:
    """The sprint or move, with its label, for an action that is refused as too distant."""
    play, fighter = filling.view.play(), filling.fighter
    point: Point | None = getattr(tab.command, "to", None)
    target = play.state.fighters.get(tab.sketch.targets[0]) if tab.sketch.targets else None
    goal = point or (meeting_point(play.house, fighter, target) if target else None)
    if refusal.reason not in _TOO_DISTANT or fighter.at is None or goal is None:
        return None
    action = replace(quickest_way(play, fighter, goal), turn=fighter.turn.id)
    if target and not point:
        return approach_label(target, sprints=isinstance(action, Sprint)), action
    text = _("Sprint {metres} m") if isinstance(action, Sprint) else _("Move {metres} m")
    return text.format(metres=distance(fighter.at, getattr(action, "to", goal))), action
