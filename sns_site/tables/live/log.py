from .fragments import Listing
from .scene import Scene


class Log(Listing, frozen=True):
    template = "tables/log.html"


def log(scene: Scene) -> Log:
    return Log(scene.log)
