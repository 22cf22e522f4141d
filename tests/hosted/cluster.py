"""PostgreSQL, Redis, workers and nginx with TLS, each a process of its own on loopback."""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPSConnection
from pathlib import Path

from websockets.sync.client import connect

from tests.support.remote import Remote
from tests.support.server import Server

PASSPHRASE = "open sesame"
NGINX_CONF = Path(__file__).parents[2] / "docs" / "nginx.conf"
PROGRAMS = ("initdb", "postgres", "pg_isready", "redis-server", "nginx", "openssl")
_DEBIAN = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]


def program(name):
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, _DEBIAN)]))


def missing_programs():
    return [name for name in PROGRAMS if not program(name)]


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


def wait_until(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


class Service:
    def __init__(self, folder, port, command, stop_with=signal.SIGTERM, **options):
        self.port, self.log = port, folder / f"{command[0]}.log"
        self._command = [program(command[0]), *map(str, command[1:])]
        self._stop_with, self._options, self.process = stop_with, options, None

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._options)
        wait_until(lambda: self.process.poll() is not None or self.ready())
        assert self.process.poll() is None, self.log.read_text()

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        if self.process:
            self.process.send_signal(self._stop_with)
            self.process.wait(30)
            self.process = None


class Postgres(Service):
    def __init__(self, folder, port):
        data, options = folder / "postgres", {"cwd": folder}
        data.mkdir()
        if os.geteuid() == 0:
            shutil.chown(data, "postgres")
            options["user"] = "postgres"
        initdb = [program("initdb"), "-D", data, "-U", "sns", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-sync"], check=True, capture_output=True, **options)
        command = ["postgres", "-D", data, "-p", port, "-h", "127.0.0.1", "-k", ""]
        super().__init__(folder, port, command, signal.SIGINT, **options)
        self.url = f"postgres://sns@127.0.0.1:{port}/postgres"

    def ready(self):
        return subprocess.call([program("pg_isready"), "-q", "-d", self.url]) == 0


class Cluster:
    def __init__(self, workers=2):
        self._size = workers

    def __enter__(self):
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sns-")))
            self.folder.chmod(0o755)  # As root, PostgreSQL and nginx run as other users.
            database, redis, plain, self.port, *ports = free_ports(4 + self._size)
            self.url = f"https://localhost:{self.port}"
            self.postgres = Postgres(self.folder, database)
            command = ["redis-server", "--bind", "127.0.0.1", "--port", redis, "--save", ""]
            self.redis = Service(self.folder, redis, command, cwd=self.folder)
            self.nginx = self._nginx(plain, ports)
            self.env = {
                "DATABASE_URL": self.postgres.url,
                "REDIS_URL": f"redis://127.0.0.1:{redis}",
                "SNS_PUBLIC_URL": self.url,
                "SNS_PASSPHRASE": PASSPHRASE,
            }
            self.workers = [Server(self.folder / "data", self.env, port) for port in ports]
            for each in (self.postgres, self.redis, self.nginx, *self.workers):
                stack.callback(each.stop)
            for service in (self.postgres, self.redis, self.nginx):
                service.start()
            # All at once, on an empty database and one data folder, as a service manager would.
            with ThreadPoolExecutor(self._size) as pool:
                list(pool.map(Server.start, self.workers))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def _nginx(self, plain, ports):
        folder = self.folder
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
        command = [program("openssl"), *request.split(), *names]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        # The threaded socket client now and then hangs in its handshake under TLS 1.3.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        site = NGINX_CONF.read_text()
        for documented, ours in {
            "    server 127.0.0.1:8002 max_fails=0;\n": "",
            "127.0.0.1:8001": " max_fails=0; server ".join(f"127.0.0.1:{p}" for p in ports),
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen 80;": f"listen 127.0.0.1:{plain};",
            "sns.example.org": "localhost",
            "/etc/ssl/sns": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            assert documented in site
            site = site.replace(documented, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = " ".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        frame = f"daemon off; pid {folder}/nginx.pid; events {{ worker_connections 4096; }}"
        (folder / "nginx.conf").write_text(f"{frame} http {{ {temporary}\n{site} }}")
        return Service(folder, self.port, ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"])

    def demo(self, content=None):
        return self.workers[0].demo(content)

    def seat(self, link=None, worker=None):
        return Guest(self, link, worker)


class Guest(Remote):
    """A seat through nginx, or on one chosen worker with the headers that nginx would send."""

    def __init__(self, cluster, link, worker):
        self.cluster, self.tls = cluster, cluster.tls if worker is None else None
        super().__init__(cluster.port if self.tls else cluster.workers[worker].port, link)

    @property
    def headers(self):
        public = {"Origin": self.cluster.url, "Host": f"localhost:{self.cluster.port}"}
        return super().headers | public | ({} if self.tls else {"X-Forwarded-Proto": "https"})

    def connection(self):
        if self.tls:
            return HTTPSConnection("127.0.0.1", self.port, timeout=30, context=self.tls)
        return super().connection()

    def socket(self, path=None, **headers):
        sent = self.headers | headers
        url = f"{'wss' if self.tls else 'ws'}://{sent.pop('Host')}{path or self.socket_path}"
        line = socket.create_connection(("127.0.0.1", self.port))
        secure = {"ssl": self.tls, "server_hostname": "127.0.0.1"} if self.tls else {}
        return connect(url, sock=line, additional_headers=sent, max_size=None, **secure)
