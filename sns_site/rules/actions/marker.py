"""The GM's markers for things to come (H2)."""

from ..model.limits import MAX_LISTED, Id, Name, Tick
from ..model.state import Marker
from ..passing_time import log_marker
from ..play import Play
from ..wording.event_kinds import EventKind
from ..wording.refusals import Reason, Refused
from .base import Command


class AddMarker(Command, tag="add_marker", frozen=True):
    name: Name
    at: Tick
    secret: bool = False

    def run(self, play: Play) -> None:
        fight = play.state.running
        if self.at <= (now := fight.now_for(secret=self.secret)):
            raise Refused(Reason.IN_THE_PAST, now=now)
        if len(fight.markers) >= MAX_LISTED:
            raise Refused(Reason.TOO_MANY, limit=MAX_LISTED)
        marker = Marker(id=play.new_id(), name=self.name, at=self.at, secret=self.secret)
        play.change_fight(markers=tuple(sorted((*fight.markers, marker), key=lambda each: each.at)))
        log_marker(play, EventKind.MARKER_SET, marker)


class RemoveMarker(Command, tag="remove_marker", frozen=True):
    marker: Id

    def run(self, play: Play) -> None:
        markers = play.state.running.markers
        marker = next((each for each in markers if each.id == self.marker), None)
        if marker is None:
            raise Refused(Reason.STALE)
        log_marker(play, EventKind.MARKER_REMOVED, marker)
        play.change_fight(markers=tuple(each for each in markers if each is not marker))
