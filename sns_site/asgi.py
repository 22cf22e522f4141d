import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sns_site.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.conf import settings  # noqa: E402
from django.urls import path, re_path  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402

from combat.post import background  # noqa: E402
from sns_site.server.gate import gate, refuse_socket  # noqa: E402
from sns_site.server.handler import PooledHandler  # noqa: E402
from sns_site.server.health import with_health  # noqa: E402
from sns_site.tables.live.consumer import TableConsumer  # noqa: E402
from sns_site.tables.live.stream import TableStream  # noqa: E402

pages: Any = PooledHandler()
if settings.STATIC_ROOT.is_dir():
    hashed = ServeStaticASGI.DEFAULT_IMMUTABLE_FILE_TEST.pattern
    pages = ServeStaticASGI(
        pages, settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test=hashed
    )

consumer: Any = TableConsumer.as_asgi()
nobody: Any = refuse_socket
sockets = URLRouter([path("t/<slug:table>/socket/", consumer), re_path("", nobody)])
stream: Any = CookieMiddleware(TableStream.as_asgi())
requests = URLRouter([path("t/<slug:table>/stream/", stream), re_path("", pages)])
router: Any = ProtocolTypeRouter({"http": requests, "websocket": CookieMiddleware(sockets)})
application = with_health(gate(router))

if settings.RUN_CLERK:
    background.start()
