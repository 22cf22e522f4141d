"""A desktop's screen saver, which notes who asks it to stay off."""

from contextlib import contextmanager, suppress
from threading import Event, Thread

from jeepney import HeaderFields, MessageType, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection


@contextmanager
def screen_saver(env):
    """Yields the reasons that it is given, as they come."""
    reasons, over = [], Event()

    def answer():
        while not over.is_set():
            with suppress(TimeoutError):
                call = bus.receive(timeout=0.1)
                if call.header.fields.get(HeaderFields.member) == "Inhibit":
                    reasons.append(call.body[1])
                    bus.send(new_method_return(call, "u", (len(reasons),)))
                elif call.header.message_type is MessageType.method_call:
                    bus.send(new_method_return(call))

    with open_dbus_connection(env["DBUS_SESSION_BUS_ADDRESS"]) as bus:
        bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
        (thread := Thread(target=answer)).start()
        try:
            yield reasons
        finally:
            over.set()
            thread.join()
