"""Real processes on loopback ports, each ended by its own id."""

import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from pathlib import Path

from aiosmtpd.controller import Controller

ROOT = Path(__file__).parents[2]


def free_port():
    """Below the range that the system hands out, so that it stays free while its server is down."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", 20_000 + secrets.randbelow(12_000)))
            return probe.getsockname()[1]


def wait_for(condition, seconds=90):
    """The condition's first true value."""
    until = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < until, "it never happened"
        time.sleep(0.1)
    return value


def running(*arguments, log, **environment):
    """Python with these arguments, on the site's real settings. Its output goes to `log`."""
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "campaign_site.settings"} | environment
    return started([sys.executable, *arguments], log, cwd=ROOT, env=environment)


@contextmanager
def started(command, log, **options):
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        print(log.read_text())


class Postbox:
    """A local SMTP server that keeps what it is sent."""

    def __init__(self):
        self.letters = []
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def __enter__(self):
        self._server = Controller(self, hostname="127.0.0.1", port=self.port)
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()
