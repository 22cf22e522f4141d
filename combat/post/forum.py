"""Part of the log as text for a forum. It is the players' view, whoever copies it."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from msgspec import Struct

from combat.recap.fights import latest_start
from combat.recap.transcripts import Markup, unit_name
from sns_site.rules.model.events import Event
from sns_site.rules.model.fighters import Fighter
from sns_site.rules.protocols import Feature
from sns_site.rules.visibility.health_records import told
from sns_site.rules.visibility.view import View, events_for
from sns_site.rules.visibility.viewer import Viewer
from sns_site.rules.wording.event_kinds import EventKind
from sns_site.tables.journal.storage import unpack_events
from sns_site.tables.models import Milestone, Step
from sns_site.tables.wording import say, say_all, word

from .annex import Prose, prose_of
from .models import Post, PostalTable
from .thread import weave

# So many steps and posts make one copy. The next takes the rest.
MAX_COPIED = 200
# So many steps at the end of a fight nearly always tell its last round.
_TAIL = 10
_PLAYERS = Viewer()


class Piece(Struct, frozen=True):
    """A line of the log or a post, with the round or tick in which it falls."""

    content: Event | Prose
    at: int
    time: datetime | None


class Excerpt(Struct, frozen=True):
    pieces: list[Piece]
    # Whether more has happened than one copy takes.
    is_cut: bool = False

    @property
    def until(self) -> datetime | None:
        return max((piece.time for piece in self.pieces if piece.time), default=None)


def of_step(table: str, version: int) -> Excerpt:
    posts = Post.objects.filter(table=table, version=version, to_step=True)
    return _excerpt(_steps(table).filter(version=version), posts)


def of_post(table: str, post: int) -> Excerpt:
    return _excerpt(Step.objects.none(), Post.objects.filter(table=table, pk=post))


def since(table: str, after: datetime) -> Excerpt:
    posts = Post.objects.filter(table=table, time__gt=after)
    return _excerpt(_steps(table).filter(time__gt=after), posts, MAX_COPIED)


def before_latest_fight(table: str) -> datetime:
    """Where a seat's first copy of what is new begins."""
    start = _steps(table).filter(version=latest_start(table)).values_list("time", flat=True).first()
    return start - timedelta.resolution if start else datetime(2000, 1, 1, tzinfo=UTC)


def of_round(table: str, number: int) -> Excerpt:
    """Of the latest fight. The first round includes the start."""
    return _rounds(*_latest_fight(table)).get(number, Excerpt([]))


def last_round(table: str) -> int:
    """The latest fight's last round in which anything has happened, or 0."""
    steps, posts = _latest_fight(table)
    if first := steps.reverse().values_list("version", flat=True)[_TAIL : _TAIL + 1]:
        tail = _rounds(steps.filter(version__gte=first[0]), posts.filter(version__gte=first[0]))
        # A post that no line precedes falls in round 1, so only a later round is certain.
        if (last := max(tail, default=0)) > 1:
            return last
    return max(_rounds(steps, posts), default=0)


def _latest_fight(table: str) -> tuple[QuerySet[Step], QuerySet[Post]]:
    if not (start := latest_start(table)):
        return Step.objects.none(), Post.objects.none()
    steps = _steps(table).filter(version__gte=start)
    posts = Post.objects.filter(table=table, version__gte=start)
    if end := steps.filter(milestone=Milestone.FIGHT_ENDS).first():
        steps, posts = steps.filter(version__lte=end.version), posts.filter(version__lt=end.version)
    return steps, posts


def _rounds(steps: QuerySet[Step], posts: QuerySet[Post]) -> dict[int, Excerpt]:
    """Those in which anything has happened."""
    rounds: dict[int, list[Piece]] = {}
    for piece in _excerpt(steps, posts).pieces:
        number = max(1, piece.at)
        if _kind(piece) is EventKind.ROUND_STARTS and number - 1 in rounds:
            rounds[number - 1].append(piece)  # The same mark ends one round and begins the next.
        rounds.setdefault(number, []).append(piece)
    return {
        number: Excerpt(pieces)
        for number, pieces in rounds.items()
        if any(_kind(piece) is not EventKind.ROUND_STARTS for piece in pieces)
    }


def _kind(piece: Piece) -> EventKind | None:
    return piece.content.kind if isinstance(piece.content, Event) else None


def _steps(table: str) -> QuerySet[Step]:
    return Step.objects.filter(table=table, undone=False, events__isnull=False).order_by("version")


def _excerpt(steps: QuerySet[Step], posts: QuerySet[Post], limit: int | None = None) -> Excerpt:
    """It reads one more than the limit of each, which tells whether the limit cuts anything."""
    fetched = limit and limit + 1
    public = (
        (step, lines)
        for step in steps.iterator()
        if (lines := told(events_for(unpack_events(step.events or b"", step.format), _PLAYERS)))
    )
    found = {step.version: (step.time, lines) for step, lines in islice(public, fetched)}
    prose = list(islice((each for each in prose_of(posts) if each.is_public), fetched))
    places = weave({version: step[0] for version, step in found.items()}, prose, _PLAYERS)
    pieces, at = [], 0
    for place in places[:limit]:
        lines = found[place.version][1] if place.has_step else []
        if place.prose:
            time = max(place.prose.time, place.time or place.prose.time)
            pieces.append(Piece(place.prose, lines[0].at if lines else at, time))
        for line in lines:
            pieces.append(Piece(line, at := line.at, place.time))
    return Excerpt(pieces, is_cut=limit is not None and len(places) > limit)


def forum_text(excerpt: Excerpt, markup: Markup, postal: PostalTable, view: View) -> str:
    """`view` is the players', and gives the status table."""
    text = "\n".join([*_lines(excerpt, markup, postal, view), *_status(markup, view)])
    return text.replace("\n\n\n", "\n\n").strip() + "\n"


def _lines(excerpt: Excerpt, markup: Markup, postal: PostalTable, view: View) -> Iterator[str]:
    marks = {EventKind.ROUND_STARTS: postal.round_mark, EventKind.FIGHT_ENDS: postal.end_mark}
    tick = 0
    for piece in excerpt.pieces:
        content = piece.content
        if Feature.TICKS in view.preset.offers and piece.at and piece.at != tick:
            tick = piece.at
            yield markup.heading.format(_moment(view, tick))
        if isinstance(content, Prose):
            lines = (markup.text(line) for line in content.text.splitlines())
            author = markup.text(content.speaker)
            yield markup.post.format(author=author, text=markup.line_break.join(lines))
            continue
        if mark := marks.get(content.kind):
            yield markup.heading.format(f"{mark} {markup.text(say(content))}")
        else:
            yield markup.line.format(markup.text(say(content)))
        if arithmetic := say_all(content.details):
            yield markup.arithmetic.format(markup.text(arithmetic))


def _moment(view: View, at: int) -> str:
    return f"{unit_name(view.preset.clock)} {at}"


def _status(markup: Markup, view: View) -> Iterator[str]:
    fight = view.state.fight
    fighters = [view.state.fighters[who] for who in view.order]
    if not (fighters := [fighter for fighter in fighters if not fighter.parked]):
        return
    title = _("As things stand")
    yield markup.heading.format(
        f"{title} · {_moment(view, fight.now)}" if fight and fight.now else title
    )
    clock = _("Actions left") if Feature.ROUNDS in view.preset.offers else _("Next tick")
    rows = [(_("Name"), _("Health"), _("Conditions"), clock)]
    rows += [_status_row(view, fighter) for fighter in fighters]
    yield markup.table([[markup.text(cell) for cell in (r if fight else r[:-1])] for r in rows])


def _status_row(view: View, fighter: Fighter) -> tuple[str, str, str, str]:
    health = word(view.vigour[fighter.id])
    if fighter.id in view.open_sheets:
        numbers = f"{fighter.health}/{fighter.max_health}"
        health = f"{numbers}, {health}" if fighter.down else numbers
    turn = fighter.turn
    place = turn.actions if Feature.ROUNDS in view.preset.offers else turn.next
    states = (fighter.out, *(condition.name for condition in fighter.conditions))
    conditions = ", ".join(word(each) for each in states if each)
    return fighter.name, health, conditions or "–", str(place) if fighter.active else "–"
