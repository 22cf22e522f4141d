"""A laptop and a phone, each in a network namespace of its own, with a cable between them."""

import os
import shlex
import subprocess
from contextlib import ExitStack, contextmanager

LOSS = """
table inet loss {
    chain arriving {
        type filter hook input priority 0
        iifname wifi numgen inc mod ONE_IN 0 counter drop
    }
}
"""


class Machine:
    """Its namespace lasts as long as a process that does nothing."""

    def __init__(self, stack, *unshare):
        command = [*unshare, "--net", "sh", "-c", "echo; exec cat"]
        holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        stack.enter_context(holder)
        assert holder.stdout.readline(), "this system allows no network namespaces"
        self.pid = str(holder.pid)
        user = ["--user", "--preserve-credentials"] if os.getuid() else []
        self.enter = ["nsenter", "--target", self.pid, *user, "--net"]
        self.run("ip link set lo up")

    def run(self, command, text=None):
        arguments = [*self.enter, *command.split()]
        env = {"PATH": "/usr/sbin:/usr/bin"}  # A user's own lacks `nft`.
        return subprocess.check_output(arguments, input=text, text=True, env=env)

    def take_address(self, address):
        self.run("ip address flush dev wifi")
        self.run(f"ip address add {address}/24 dev wifi")
        self.run("ip link set wifi up")

    def chromium(self, folder):
        """A program that starts Chromium here. Playwright steers it through pipes."""
        script = folder / f"chromium-{self.pid}"
        script.write_text(f'#!/bin/sh\nexec {shlex.join(self.enter)} chromium "$@"\n')
        script.chmod(0o755)
        return script

    @contextmanager
    def losing_packets(self, one_in):
        """Of those that arrive. Nothing tells the machine, and it still sends."""
        self.run("nft -f -", LOSS.replace("ONE_IN", str(one_in)))
        yield
        assert "packets 0 " not in self.run("nft list table inet loss")
        self.run("nft delete table inet loss")


@contextmanager
def lan():
    with ExitStack() as stack:
        laptop = Machine(stack, "unshare", *(["--map-root-user"] if os.getuid() else []))
        phone = Machine(stack, *laptop.enter, "unshare")
        laptop.run(f"ip link add wifi type veth peer name wifi netns {phone.pid}")
        yield laptop, phone
