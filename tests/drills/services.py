"""A whole site of the drill's own: in a temporary folder, on loopback, signalled only by id."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg

from tests.drills.processes import ROOT, free_port, wait_for

PATIENCE = 6
# Nothing that could point the site at another server is inherited.
REGENCY = "-m", "campaign_site"
INHERITED = ("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "TMPDIR")


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if not (found := shutil.which(name) or (debian and str(debian[-1]))):
        raise SystemExit(f"The drill needs {name}: install PostgreSQL and Redis.")
    return found


class Service:
    """A process that leads a group of its own, so that a signal reaches its children too."""

    def __init__(self, command, log, port=None, fatal=signal.SIGKILL, **options):
        self.command, self.log, self.port, self.fatal = command, log, port, fatal
        self.options = options
        self.process = None

    def start(self):
        with self.log.open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(
                self.command, start_new_session=True, **streams, **self.options
            )

    def is_up(self):
        # Not reaped, so that its children can still be ended by its id.
        died = os.waitid(os.P_PID, self.process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        assert not died, f"{self.log.stem} died by itself:\n{self.log.read_text()[-3000:]}"
        if not self.port:
            return True
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
            return True
        return False

    def signal(self, number):
        # Until it has been waited for, its id cannot have passed to another.
        if self.process and self.process.returncode is None:
            os.killpg(self.process.pid, number)

    def kill(self, number=None):
        self.signal(number or self.fatal)
        if self.process:
            self.process.wait(60)


class Site(ExitStack):
    def __enter__(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="regency-drill-")))
        self.services, self.password = {}, secrets.token_hex(8)
        self.port, self.box = free_port(), self.folder / "box"
        self.environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "DJANGO_SETTINGS_MODULE": "campaign_site.settings",
            "PORT": str(self.port),
            "REGENCY_DATA": str(self.folder / "data"),
            "REGENCY_SWEEP_SECONDS": "1",
            "REGENCY_PATIENCE_SECONDS": str(PATIENCE),
        }
        return self

    def add(self, name, command, port=None, **options):
        options = {"cwd": ROOT, "env": self.environment | {"PGAPPNAME": name}} | options
        self.services[name] = service = Service(
            command, self.folder / f"{name}.log", port, **options
        )
        self.callback(service.kill)
        service.start()
        return service

    def python(self, name, *arguments, port=None):
        return self.add(name, [sys.executable, *arguments], port)

    def wait(self):
        wait_for(lambda: all(service.is_up() for service in self.services.values()))

    def add_mail(self):
        port, handler = free_port(), "aiosmtpd.handlers.Mailbox"
        self.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{port}"
        listen = "-n", "-l", f"127.0.0.1:{port}", "-c", handler, self.box
        self.python("mail", "-m", "aiosmtpd", *listen, port=port)

    def add_redis(self):
        port = free_port()
        self.environment["REDIS_URL"] = f"redis://:{self.password}@127.0.0.1:{port}/0"
        listen = "--bind", "127.0.0.1", "--port", str(port), "--requirepass", self.password
        self.add("redis", [program("redis-server"), *listen, "--save", ""], port, cwd=self.folder)

    def add_postgres(self):
        port, home = free_port(), self.folder / "postgres"
        home.mkdir(mode=0o700)
        (home / "password").write_text(self.password)
        owner = {"cwd": home, "env": self.environment}
        if os.getuid() == 0:
            # PostgreSQL will not run as root.
            user = pwd.getpwnam("postgres")
            owner |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
            self.folder.chmod(0o711)
            for path in (home, home / "password"):
                os.chown(path, user.pw_uid, user.pw_gid)
        initdb = [program("initdb"), "-D", "data", "-U", "regency", "-E", "UTF8", "--no-sync"]
        access = "-A", "scram-sha-256", "--pwfile", "password"
        subprocess.run([*initdb, *access], check=True, stdout=subprocess.DEVNULL, **owner)
        command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        # Its backends leave its group, so it is told to take them down with it, as in a crash.
        self.add("postgres", command, port, fatal=signal.SIGQUIT, **owner)
        address = f"postgres://regency:{self.password}@127.0.0.1:{port}/postgres"
        self.environment["DATABASE_URL"] = address
        wait_for(lambda: self.ask("SELECT 1"))

    def connect(self):
        return psycopg.connect(self.environment["DATABASE_URL"], autocommit=True)

    def ask(self, query):
        with suppress(psycopg.OperationalError), self.connect() as database:
            return database.execute(query).fetchall()
        return None

    def add_gunicorn(self):
        self.python("web", *REGENCY, "web", "--workers", "2", port=self.port)

    def add_celery(self, number):
        self.python(f"beat{number}", *REGENCY, "beat")
        self.python(f"worker{number}", *REGENCY, "worker", "-c", "3", "-n", f"worker{number}")
