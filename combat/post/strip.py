"""The strip above every page of a table that plays by post: who is awaited, and the composer."""

from datetime import datetime

from django.utils.translation import gettext as _
from msgspec import Struct

from sns_site.rules.actions.done import Done, unfinished
from sns_site.rules.model.limits import Id
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.view import View
from sns_site.tables.live.fragments import Button, Fragment
from sns_site.tables.live.offers import plain_offer
from sns_site.tables.live.scene import Scene

from .annex import Annex, unpack
from .calls import Awaited, Call
from .models import MAX_PROSE


class Absentee(Struct, frozen=True):
    name: str
    awaited: str
    since: datetime
    deadline: datetime | None


class Lookout(Fragment, frozen=True):
    """For a table that only sends notices: the script that says when the page is in sight."""

    template = "combat/post/lookout.html"
    table: str


class Strip(Fragment, frozen=True, kw_only=True):
    template = "combat/post/strip.html"
    table: str
    absentees: tuple[Absentee, ...]
    since: datetime | None
    deadline: datetime | None
    writes: bool
    characters: tuple[tuple[Id, str], ...]
    in_rounds: bool
    done: Button | None
    limit: int = MAX_PROSE


def strip(scene: Scene) -> Fragment | None:
    if not scene.annex:
        return None
    annex, view = unpack(scene.annex), scene.view
    if not annex.by_post:
        return Lookout(scene.table)
    absentees = _absentees(annex, view)
    characters = () if view.viewer.gm else tuple((f.id, f.name) for f in view.played())
    return Strip(
        table=scene.table,
        absentees=absentees,
        since=min((each.since for each in absentees), default=None),
        deadline=min((call.deadline for call in annex.calls if call.deadline), default=None),
        writes=view.viewer.gm or bool(characters),
        characters=characters,
        in_rounds=Feature.ROUNDS in view.preset.offers,
        done=_done_button(scene),
    )


def _absentees(annex: Annex, view: View) -> tuple[Absentee, ...]:
    fighters = view.state.fighters
    what = {Awaited.TURN: _("to act"), Awaited.ANSWER: _("to answer"), Awaited.GM: _("to move on")}

    def absentee(call: Call) -> Absentee:
        name = fighters[call.who].name if call.who else _("GM")
        return Absentee(name, what.get(call.kind, _("to roll")), call.since, call.deadline)

    # The calls follow a step after a moment, so one of them may be for a fighter who has gone.
    shown = (c for c in annex.calls if c.kind is not Awaited.ROUND and c.who in ("", *fighters))
    return tuple({call.who: absentee(call) for call in shown}.values())


def _done_button(scene: Scene) -> Button | None:
    """It speaks for all of a player's characters, or for all that the GM alone plays."""
    view, seated = scene.view, scene.gm.seated if scene.gm else frozenset()
    if not (view.state.fight and Done in view.preset.offers):
        return None
    own = [f for f in view.played() if f.active and f.id not in seated]
    own.sort(key=lambda fighter: fighter.hidden)
    still_open = unfinished(view.state, view.due)
    if fighters := [fighter for fighter in own if fighter in still_open]:
        label = _("I'm done")
    elif fighters := [fighter for fighter in own if fighter.turn.done]:
        label = _("Not done yet")
    else:
        return None
    first, *others = fighters
    command = Done(
        who=first.id,
        turn=first.turn.id,
        others=tuple(fighter.id for fighter in others),
        done=not first.turn.done,
    )
    return plain_offer(view, command, label)


def next_round_warning(scene: Scene) -> str:
    """What the GM is asked before ending a round that somebody has not finished."""
    view = scene.view
    if not (unpack(scene.annex).by_post and view.state.running.now):
        return ""
    names = ", ".join(fighter.name for fighter in unfinished(view.state, view.due))
    text = _("Not finished: {names}. Their open actions would lapse. Go on anyway?")
    return names and text.format(names=names)
