"""A lane for every fighter: on the timeline, on the round board, or between fights."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct

from combat.pictures.backdrop import Laid, backdrop_of
from combat.preparation.wording import arrival_text
from sns_site.rules.actions.edit import Set
from sns_site.rules.actions.join import Reveal
from sns_site.rules.actions.marker import RemoveMarker
from sns_site.rules.model.fighters import Fighter, Out, Side, Work
from sns_site.rules.model.limits import Id
from sns_site.rules.model.points import Point
from sns_site.rules.visibility.view import Vigour
from sns_site.tables.condition_labels import condition_label
from sns_site.tables.live.fragments import Listing, ListItem, encoded
from sns_site.tables.live.scene import Scene
from sns_site.tables.live.tokens import Token, token_of
from sns_site.tables.wording import word

SHORT_SPAN, LONG_SPAN = 20, 40
SCALE_MARKS = 4


class Tag(Struct, frozen=True):
    text: str
    style: str = ""


class Track(Struct, frozen=True):
    next: int
    busy: bool
    condition_ends: tuple[int, ...]


class Pips(Struct, frozen=True):
    actions: int
    filled: tuple[bool, ...]
    attacked: bool
    work: Work | None


class Lane(ListItem, frozen=True, kw_only=True):
    template = "combat/lane.html"

    table: str
    id: Id
    name: str
    side: Side
    token: Token
    # On the field: its place, and where a sprint leads. The page draws the picture from these.
    place: Point | None
    running_to: Point | None
    classes: str
    vigour: Vigour
    health: tuple[int, int] | None
    tags: tuple[Tag, ...]
    track: Track | None = None
    pips: Pips | None = None
    gm: bool = False
    reveal: str = ""
    put_down: str = ""


class Flag(Struct, frozen=True):
    """One of the GM's own markers."""

    name: str
    at: int
    secret: bool
    reached: bool
    dismiss: str


class Board(Listing, frozen=True, kw_only=True):
    template = "combat/board.html"

    table: str
    gm: bool
    layout: str = "roster"
    now: int = 0
    span: int = 0
    scale: tuple[int, ...] = ()
    flags: tuple[Flag, ...] = ()
    backdrop: Laid | None = None


def board(scene: Scene) -> Board:
    view, gm = scene.view, scene.gm is not None
    fight, fighters = view.state.fight, view.state.fighters
    layout = view.preset.clock.unit if fight else "roster"
    attacked = Counter(attack.target for attack in fight.attacks) if fight else Counter()
    lanes = tuple(_lane(scene, fighters[who], layout, attacked[who]) for who in view.order)
    if fight is None:
        return Board(table=scene.table, rows=lanes, gm=gm)
    flags = tuple(
        Flag(m.name, m.at, m.secret, m.reached, encoded(RemoveMarker(m.id)) if gm else "")
        for m in fight.markers
    )
    farthest = max((fighter.turn.next for fighter in view.state.standing), default=0)
    span = SHORT_SPAN if farthest - fight.now <= SHORT_SPAN else LONG_SPAN
    return Board(
        table=scene.table,
        rows=lanes,
        gm=gm,
        layout=layout,
        now=fight.now,
        span=span,
        scale=tuple(range(fight.now, fight.now + span + 1, span // SCALE_MARKS)),
        flags=flags,
        backdrop=backdrop_of(scene),
    )


def _lane(scene: Scene, fighter: Fighter, layout: str, open_attacks: int) -> Lane:
    view, who, turn, gm = scene.view, fighter.id, fighter.turn, scene.gm is not None
    states = {
        "due": who in view.due,
        "waiting": who in view.waiting,
        "out": not fighter.active,
        "unseen": fighter.hidden,
        "covered": fighter.in_cover,
    }
    ends = tuple(condition.until for condition in fighter.conditions if condition.until)
    filled = tuple(pip < turn.actions for pip in range(view.state.house.actions_per_round))
    has_pips = layout == "round" and fighter.active
    return Lane(
        element=f"lane-{who}",
        table=scene.table,
        id=who,
        name=fighter.name,
        side=fighter.side,
        token=token_of(scene.table, fighter),
        place=None if fighter.parked or fighter.out is Out.FLED else fighter.at,
        running_to=turn.work.run.end if turn.work and turn.work.run else None,
        classes=" ".join(name for name, holds in states.items() if holds),
        vigour=view.vigour[who],
        health=(fighter.health, fighter.max_health) if who in view.open_sheets else None,
        tags=tuple(_tags(scene, fighter, open_attacks)),
        track=Track(turn.next, turn.work is not None, ends) if layout == "tick" else None,
        pips=Pips(turn.actions, filled, turn.attacked, turn.work) if has_pips else None,
        gm=gm,
        reveal=encoded(Reveal(who)) if gm and fighter.hidden else "",
        put_down=encoded(Set(who=who, down=True)) if gm and not fighter.down else "",
    )


def _tags(scene: Scene, fighter: Fighter, open_attacks: int) -> Iterator[Tag]:
    if fighter.arrival:
        yield Tag(arrival_text(fighter.arrival.at, scene.view.preset.clock.unit))
    elif fighter.hidden:
        yield Tag(_("hidden"))
    if fighter.out:
        yield Tag(word(fighter.out))
    if owed := fighter.turn.owed:
        text = ngettext("owes {count} action", "owes {count} actions", owed)
        yield Tag(text.format(count=owed), "bad")
    if fighter.turn.surprised:
        yield Tag(_("surprised"))
    if fighter.parked:
        yield Tag(_("parked"))
    if fighter.down and fighter.id in scene.view.open_sheets:
        yield Tag(word(Vigour.DOWN), "bad")
    if open_attacks:
        text = ngettext("{count} attack open", "{count} attacks open", open_attacks)
        yield Tag(text.format(count=open_attacks), "bad")
    if work := fighter.turn.work:
        yield Tag(word(work.name or work.job))
    yield from (Tag(condition_label(condition), "effect") for condition in fighter.conditions)
    if any(weapon.jammed for weapon in fighter.weapons):
        yield Tag(_("jammed"), "bad")
    if fighter.crippled:
        yield Tag(_("crippled"), "bad")
    if fighter.exhaustion:
        yield Tag(_("Exhaustion {level}").format(level=fighter.exhaustion))
    if fighter.focus < fighter.max_focus:
        yield Tag(_("Focus {focus}/{full}").format(focus=fighter.focus, full=fighter.max_focus))
    if scene.gm and fighter.id in scene.gm.seated:
        online = fighter.id in scene.gm.connected
        yield Tag(_("connected"), "good") if online else Tag(_("offline"))
