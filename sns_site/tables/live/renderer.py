"""One snapshot's regions, each drawn once for every viewer, subject and language that asks."""

from django.utils.translation import get_language

from sns_site.rules.model.limits import Id
from sns_site.rules.visibility.view import audience_of
from sns_site.rules.visibility.viewer import Viewer

from ..journal.recent import confidants
from ..journal.snapshot import Snapshot
from .fragments import Fragment
from .scene import Scene, regions


class Renderer:
    """Draws one snapshot. `browsers` are those that are connected to the table."""

    def __init__(self, snapshot: Snapshot, browsers: frozenset[str] = frozenset()) -> None:
        self.snapshot, self.browsers = snapshot, browsers
        self._confidants = confidants(snapshot.log)
        self._scenes: dict[tuple[Viewer, Id, str | None], Scene] = {}
        self._drawn: dict[tuple[str, Scene], Fragment | None] = {}

    def scene(self, viewer: Viewer, subject: Id = "") -> Scene:
        key = viewer, subject, get_language()
        if key not in self._scenes:
            audience = audience_of(self.snapshot.state, viewer)
            # A secret check is in the log of its player alone.
            if confided := viewer.fighters & self._confidants:
                audience = Viewer(viewer.gm, audience.fighters | confided)
            is_personal = subject or viewer != audience
            common = self.scene(audience) if is_personal else None
            self._scenes[key] = Scene(self.snapshot, viewer, subject, self.browsers, common)
        return self._scenes[key]

    def draw(self, name: str, scene: Scene) -> Fragment | None:
        region = regions()[name]
        if region.shared:
            scene = scene.common or scene
        if (name, scene) not in self._drawn:
            self._drawn[name, scene] = region.present(scene)
        return self._drawn[name, scene]
