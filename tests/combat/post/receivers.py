"""Stand-ins on loopback for a push service and for Discord, and a phone that can decrypt."""

import hmac
import json
import os
import re
import ssl
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Event, Thread
from types import SimpleNamespace

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

TOKEN = "s3cret-t0ken"
# What a GM would paste. While a receiver stands in for Discord, messages for it go there.
WEBHOOK = f"https://discord.com/api/webhooks/42/{TOKEN}"
HANG_UP = None


class Phone:
    """A browser's side of RFC 8291, written apart from the server's."""

    def __init__(self, private_key=None, auth=None):
        curve = ec.SECP256R1()
        self._key = ec.generate_private_key(curve)
        if private_key:
            self._key = ec.derive_private_key(
                int.from_bytes(urlsafe_base64_decode(private_key)), curve
            )
        self._auth = urlsafe_base64_decode(auth) if auth else os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )

    def subscription(self, address):
        keys = {"public_key": self._point, "auth": self._auth}
        return {"address": address} | {k: urlsafe_base64_encode(v) for k, v in keys.items()}

    def decrypt(self, body):
        salt, point, sealed = body[:16], body[21:86], body[86:]
        sender = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)

        def derive(salt, secret, info):
            return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")

        shared = self._key.exchange(ec.ECDH(), sender)
        secret = derive(self._auth, shared, b"WebPush: info\0" + self._point + point)
        key = derive(salt, secret, b"Content-Encoding: aes128gcm\0")[:16]
        nonce = derive(salt, secret, b"Content-Encoding: nonce\0")[:12]
        padded = AESGCM(key).decrypt(nonce, sealed, None)
        assert padded.endswith(b"\2")
        return padded[:-1]

    def read(self, request):
        return json.loads(self.decrypt(request.body))


class Receiver:
    """An https server that keeps what it gets. It gives `answers` in turn, and then 200."""

    def __init__(self, folder):
        self.requests, self.answers, self.may_answer = [], [], Event()
        self.may_answer.set()
        self.certificate = _self_signed(folder / "receiver.pem")
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"https://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *exception):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()

    def _handler(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                got = SimpleNamespace(path=self.path, headers=self.headers, body=body)
                receiver.requests.append(got)
                receiver.may_answer.wait(30)
                if answer := receiver.answers.pop(0) if receiver.answers else (200, {}):
                    self.send_response(answer[0])
                    for header in {**answer[1], "Content-Length": 0}.items():
                        self.send_header(*header)
                    self.end_headers()

            do_GET = do_POST  # noqa: N815

            def log_message(self, *arguments):
                pass

        return Handler

    @property
    def said_on_discord(self):
        posts = (each for each in self.requests if each.path.startswith("/api/"))
        return [json.loads(each.body)["content"] for each in posts]


def stand_in(origin, certificate, set_attribute=setattr):
    """Make this origin the only one that the server sends to."""
    from combat.post.notices import addresses, transport

    trusting = ssl.create_default_context(cafile=certificate)
    set_attribute(addresses, "PUSH_ORIGIN", re.escape(origin))
    set_attribute(addresses, "DISCORD_ORIGIN", origin)
    set_attribute(transport, "_tls", lambda: trusting)


def _self_signed(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=receiver")
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return path
