"""The top of every page: the GM's tools, a player's own characters, or the join code."""

from django.utils.translation import gettext as _
from msgspec import Struct

from inventory.labels import held_label
from sns_site.rules.actions.undo import Redo, Undo
from sns_site.rules.model.fighters import Fighter
from sns_site.tables.live.fragments import Fragment, encoded
from sns_site.tables.live.scene import GmScene, NamedStep, Scene
from sns_site.tables.live.tokens import Token, token_of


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
    token: Token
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


def bar(scene: Scene) -> Fragment:
    if scene.gm:
        return _gm_bar(scene, scene.gm)
    if not scene.view.viewer.fighters:
        return ScreenBar(scene.table, scene.name, scene.code)
    take_back = ""
    if step := scene.retractable:
        take_back = encoded(Undo(step))
    return PlayerBar(
        scene.table, tuple(_own(scene.table, each) for each in scene.view.played()), take_back
    )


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


def _own(table: str, fighter: Fighter) -> Own:
    return Own(
        token=token_of(table, fighter),
        id=fighter.id,
        name=fighter.name,
        health=fighter.health,
        max_health=fighter.max_health,
        focus=fighter.focus,
        max_focus=fighter.max_focus,
        holding=", ".join(map(held_label, fighter.weapons)),
    )
