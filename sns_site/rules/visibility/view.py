"""What one viewer may know (H3, H4, W8). Nothing reaches a screen except through here."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ..model.conditions import Condition
from ..model.dice import BY_GM, Dice, Purpose, Roll
from ..model.events import Event, Sum, Term, Value
from ..model.fighters import Fighter, Habit, Turn, Work
from ..model.items import Item, Mode
from ..model.limits import Id
from ..model.points import Point
from ..model.state import Blow, Fight, PendingRoll, State
from ..model.trader import Trader
from ..play import Play
from ..presets import PRESETS
from ..protocols import ModeRule, Preset
from ..wording.labels import Labelled
from ..wording.labels import gettext_noop as _
from .checks import is_anothers_secret, known_checks
from .viewer import Viewer


class Vigour(Labelled, stored_as="Vigour"):
    UNHURT = "unhurt", _("unhurt")
    HURT = "hurt", _("wounded")
    BADLY_HURT = "badly_hurt", _("badly wounded")
    DOWN = "down", _("down")


class View(Struct, frozen=True, kw_only=True):
    """`state` holds no secrets, so the engine can answer previews from it without leaking any.

    A sheet that the viewer may not see is blank there, and is not among the `open_sheets`.
    """

    viewer: Viewer
    state: State
    open_sheets: frozenset[Id]
    vigour: dict[Id, Vigour]
    order: tuple[Id, ...] = ()
    due: tuple[Id, ...] = ()
    able: tuple[Id, ...] = ()
    waiting: tuple[Id, ...] = ()

    @property
    def preset(self) -> Preset:
        return PRESETS[self.state.rules]

    @property
    def modes(self) -> Mapping[Mode, ModeRule]:
        return self.preset.resolution.modes(self.state.house)

    def play(self) -> Play:
        """For asking the rules about this view. It has no dice."""
        return Play(self.state, self.preset, Dice(None), self.viewer)

    def played(self, ids: Iterable[Id] | None = None) -> list[Fighter]:
        """Of these fighters, or of all, those for whom the viewer may act."""
        fighters = self.state.fighters
        chosen = fighters.values() if ids is None else (fighters[who] for who in ids)
        return [fighter for fighter in chosen if self.viewer.plays(fighter)]


def vigour_of(fighter: Fighter) -> Vigour:
    if fighter.down:
        return Vigour.DOWN
    if 2 * fighter.health <= fighter.max_health:
        return Vigour.BADLY_HURT
    return Vigour.HURT if fighter.health < fighter.max_health else Vigour.UNHURT


def audience_of(state: State, viewer: Viewer) -> Viewer:
    """The viewer without those characters that tell it nothing more than all can see."""
    secret = (w for w in viewer.fighters if w in state.fighters and state.fighters[w].keeper)
    return Viewer(viewer.gm, frozenset(secret))


def view_of(state: State, viewer: Viewer, common: View | None = None) -> View:
    """`common` is the view of the viewer's audience, which spares most of the work."""
    view = common or _sheets_and_clock(state, viewer)
    seen = view.state.fighters
    able = view.preset.clock.able(state) if state.fight else ()
    if state.pending_rolls and not viewer.gm:
        known = (p for p in state.pending_rolls if _starts(state, p) or seen.keys() & p.fighters)
        known = (p for p in known if not is_anothers_secret(p, viewer))
        asked = (_public_pending_roll(state, pending, seen, viewer) for pending in known)
        view = replace(view, state=replace(view.state, pending_rolls=tuple(asked)))
    if state.checks and not viewer.gm:
        checks = tuple(known_checks(state, seen, viewer))
        view = replace(view, state=replace(view.state, checks=checks))
    return replace(view, viewer=viewer, able=tuple(f.id for f in able if viewer.plays(f)))


def _sheets_and_clock(state: State, viewer: Viewer) -> View:
    seen = {who: fighter for who, fighter in state.fighters.items() if viewer.sees(fighter)}
    view = View(
        viewer=viewer,
        state=state if viewer.gm else _without_secrets(state, seen, viewer),
        open_sheets=frozenset(who for who, f in seen.items() if viewer.knows(f.keeper)),
        vigour={who: vigour_of(fighter) for who, fighter in seen.items()},
        order=tuple(seen),
    )
    if state.fight is None:
        return view

    def visible(fighters: list[Fighter]) -> tuple[Id, ...]:
        return tuple(fighter.id for fighter in fighters if fighter.id in seen)

    clock = view.preset.clock
    return replace(
        view,
        order=visible(clock.order(state)),
        due=visible(clock.due(state)),
        waiting=visible(clock.waiting(state)),
    )


def _without_secrets(state: State, seen: dict[Id, Fighter], viewer: Viewer) -> State:
    now = state.fight.public_now if state.fight else 0
    on_a_field = state.fight and any(fighter.at for fighter in seen.values())
    return State(
        rules=state.rules,
        options=state.options,
        house=state.house,
        fighters={
            who: _sheet(fighter, seen, now)
            if viewer.knows(fighter.keeper)
            else _outline(fighter, now)
            for who, fighter in seen.items()
        },
        stash=_as_known(state.stash, seen),
        stash_money=state.stash_money,
        trader=_public_trader(state.trader, seen),
        fight=state.fight and _public_fight(state.fight, seen, viewer),
        backdrop=state.backdrop if on_a_field else None,
    )


def _sheet(fighter: Fighter, seen: dict[Id, Fighter], now: int) -> Fighter:
    habit: Habit | None = fighter.habit
    if habit and not all(target in seen for target in habit.targets):
        habit = None
    turn, work = fighter.turn, fighter.turn.work
    if work:
        turn = replace(turn, work=_at_a_glance(work))
    items, conditions = _as_known(fighter.items, seen), _open_conditions(fighter, now)
    return replace(
        fighter,
        at=_seen_at(fighter, now),
        items=items,
        conditions=conditions,
        habit=habit,
        gm_note="",
        turn=turn,
    )


def _seen_at(fighter: Fighter, now: int) -> Point | None:
    """A sprinter is where the players' clock has it, or the place would tell the real tick."""
    work = fighter.turn.work
    return work.run.position(now) if work and work.run else fighter.at


def _open_conditions(fighter: Fighter, now: int) -> tuple[Condition, ...]:
    return tuple(
        e for e in fighter.conditions if not e.secret and (e.until is None or e.until > now)
    )


def _outline(fighter: Fighter, now: int) -> Fighter:
    """What anyone can see of a fighter by looking."""
    turn, work = fighter.turn, fighter.turn.work
    return Fighter(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        icon=fighter.icon,
        portrait=fighter.portrait,
        down=fighter.down,
        parked=fighter.parked,
        at=_seen_at(fighter, now),
        out=fighter.out,
        crippled=fighter.crippled,
        conditions=_open_conditions(fighter, now),
        turn=Turn(
            next=turn.next,
            stays_due=turn.stays_due,
            actions=turn.actions,
            attacked=turn.attacked,
            surprised=turn.surprised,
            owed=turn.owed,
            work=work and _at_a_glance(work),
        ),
    )


def _at_a_glance(work: Work) -> Work:
    return replace(work, command="", rolled=0)


def _as_known(items: tuple[Item, ...], seen: dict[Id, Fighter]) -> tuple[Item, ...]:
    def unappraised(item: Item) -> Item:
        tried = tuple(who for who in item.appraised_by if who in seen)
        return replace(item, wear=0, appraised_by=tried)

    return tuple(item if item.wear_known else unappraised(item) for item in items)


def _public_trader(trader: Trader | None, seen: dict[Id, Fighter]) -> Trader | None:
    if trader is None or not trader.open:
        return None
    return Trader(name=trader.name, open=True, wares=_as_known(trader.wares, seen))


def _public_fight(fight: Fight, seen: dict[Id, Fighter], viewer: Viewer) -> Fight:
    def as_known(blow: Blow) -> Blow:
        return blow if viewer.knows(blow.keeper) else replace(blow, damage=0)

    attacks = tuple(
        replace(attack, blows=tuple(map(as_known, attack.blows)), told=())
        for attack in fight.attacks
        if attack.target in seen
    )
    markers = tuple(marker for marker in fight.markers if not marker.secret)
    return replace(fight, now=fight.public_now, attacks=attacks, markers=markers)


def _starts(state: State, pending: PendingRoll) -> bool:
    return not state.fight and pending.roll.purpose == Purpose.START.word


def _public_pending_roll(
    state: State, pending: PendingRoll, seen: dict[Id, Fighter], viewer: Viewer
) -> PendingRoll:
    """Everyone learns whose die is awaited and what for; only its roller learns which die."""
    roll, fighters = pending.roll, tuple(who for who in pending.fighters if who in seen)
    # An action that has not happened yet may be one that will bring a hidden fighter out.
    about = pending.about if pending.fighters[0] in seen else None
    about = about and _event_for(about, viewer)
    if roll.who in viewer.fighters and roll.who in seen:
        return replace(
            pending, fighters=fighters, about=about, command="", actor=Viewer(), fallen={}
        )
    if _starts(state, pending) and not (roll.who in seen and seen[roll.who].is_companion):
        # All enemies' start dice look alike, so that none stands out as a hidden one's.
        return PendingRoll(id=pending.id, version=0, roll=Roll("", BY_GM), fighters=(BY_GM,))
    roll = Roll("", roll.who if roll.who in seen else BY_GM)
    return PendingRoll(id=pending.id, version=0, roll=roll, fighters=fighters, about=about)


def events_for(events: Iterable[Event], viewer: Viewer) -> tuple[Event, ...]:
    if viewer.gm:
        return tuple(events)
    return tuple(filter(None, (_event_for(each, viewer) for each in events)))


def _event_for(happened: Event, viewer: Viewer) -> Event | None:
    shown: Event | None = happened
    while shown and not viewer.knows(shown.keeper):
        shown = shown.cover
    if shown is None:
        return None
    values = {key: _value_for(value, viewer) for key, value in shown.values.items()}
    return Event(shown.kind, values, events_for(happened.details, viewer), at=happened.seen_at)


def _value_for(value: Value, viewer: Viewer) -> Value:
    if not isinstance(value, Sum):
        return value
    if not viewer.knows(value.keeper):
        return value.total
    return replace(value, terms=tuple(Term(t.value) if t.secret else t for t in value.terms))
