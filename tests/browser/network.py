"""The network between a browser and the server, as a relay on loopback that can fail."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

PROXY_PAGE = "<html><body><h1>Bad Gateway</h1><hr>nginx</body></html>"


class Network(ThreadingTCPServer):
    """`fault` befalls each request that starts with `affected`:

    "refuse" cuts before the server hears it, "lose" cuts in place of the answer, "truncate" cuts
    inside the answer, "swallow" stays silent for good, and a number is a proxy's status.
    """

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.upstream = ("127.0.0.1", server.port)
        self.port = self.server_address[1]
        self.fault, self.affected = None, b""
        self.sockets = []
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def fail(self, fault, affected="POST"):
        self.fault, self.affected = fault, affected.encode()

    def mend(self):
        self.fault = None

    def cut(self):
        """End every connection, and take no new one."""
        self.fail("refuse", "")
        _close(*self.sockets)

    def __exit__(self, *exception):
        self.shutdown()
        self.cut()
        super().__exit__(*exception)


def _close(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)


class _Connection(BaseRequestHandler):
    fault = None

    def handle(self):
        with socket.create_connection(self.server.upstream) as upstream:
            self.server.sockets.append(self.request)
            answers = Thread(target=self._relay_answers, args=[upstream], daemon=True)
            answers.start()
            with suppress(OSError):
                self._relay_requests(upstream)
            _close(upstream)
            answers.join()

    def _relay_requests(self, upstream):
        while data := self.request.recv(65536):
            if self.server.fault and data.startswith(self.server.affected):
                self.fault = self.server.fault
            if self.fault == "refuse":
                return
            if isinstance(self.fault, int):
                head = f"HTTP/1.1 {self.fault} No\r\nContent-Length: {len(PROXY_PAGE)}\r\n"
                self.request.sendall(f"{head}Connection: close\r\n\r\n{PROXY_PAGE}".encode())
                self.fault = "swallow"
            if self.fault != "swallow":
                upstream.sendall(data)

    def _relay_answers(self, upstream):
        with suppress(OSError):
            while (data := upstream.recv(65536)) and self.fault != "lose":
                if self.fault == "truncate":
                    self.request.sendall(data[:-5])
                    break
                self.request.sendall(data)
        _close(self.request)
