from .fragments import Listing
from .scene import Scene, region


class Log(Listing, frozen=True):
    template = "tables/log.html"


@region("log", shared=True)
def log(scene: Scene) -> Log:
    return Log(scene.log)
