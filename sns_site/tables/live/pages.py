"""A page that its socket keeps current."""

from urllib.parse import urlencode

from django.utils.translation import get_language
from markupsafe import Markup

from .renderer import Renderer
from .scene import Scene


class LivePage:
    """Notes which regions its template shows, so `socket_url` must come after them all."""

    def __init__(self, renderer: Renderer, scene: Scene, *, public: bool = False) -> None:
        self._renderer, self.scene = renderer, scene
        self._public = public
        self._regions: list[str] = []

    def show(self, name: str) -> Markup:
        self._regions.append(name)
        fragment = self._renderer.draw(name, self.scene)
        return Markup('<div id="{}" class="region">{}</div>').format(name, fragment or "")

    def socket_url(self) -> str:
        query = {
            "regions": ",".join(self._regions),
            "subject": self.scene.subject,
            "language": get_language(),
            "public": "on" if self._public else "",
        }
        return f"/t/{self.scene.table}/socket/?{urlencode({k: v for k, v in query.items() if v})}"
