"""The yardstick: a Django POST that saves one row and pushes a small frame to every socket."""


import django
from asgiref.sync import async_to_sync
from daphne.server import Server
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import path

from sns_site import settings as product

sockets = []


async def push():
    for send in sockets:
        await send({"type": "websocket.send", "text": "<p>changed</p>"})


def save(request):
    with transaction.atomic():
        Row.objects.create(text=request.POST["command"])
    async_to_sync(push)()
    return HttpResponse()


async def application(scope, receive, send):
    if scope["type"] == "http":
        return await pages(scope, receive, send)
    await receive()
    await send({"type": "websocket.accept"})
    sockets.append(send)
    await receive()
    return sockets.remove(send)


urlpatterns = [path("", save)]

if __name__ == "__main__":
    database = product.DATABASES["default"] | {"NAME": product.DATA_DIR / "bare.sqlite3"}
    settings.configure(ALLOWED_HOSTS=["*"], ROOT_URLCONF=__name__, DATABASES={"default": database})
    django.setup()

    class Row(django.db.models.Model):
        text = django.db.models.TextField()

        class Meta:
            app_label = "bare"

        def __str__(self):
            return self.text

    with connection.schema_editor() as editor:
        editor.create_model(Row)
    pages = get_asgi_application()
    server = Server(application, ["tcp:port=0:interface=127.0.0.1"])
    server.ready_callable = lambda: print(server.listening_addresses[0][1], flush=True)
    server.run()
