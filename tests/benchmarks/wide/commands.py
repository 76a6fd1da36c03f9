"""Commands, each as a process of its own on the benchmark's database."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from django.conf import settings
from django.core.management import get_commands
from django.db import connection

from campaign_site.chronicle.records import record_of
from tests.benchmarks.wide.uploads import uploads
from tests.drills.processes import ROOT, Postbox, free_port

# `verify` and `restore` do all their work, and then find the snapshot that the stage has rewritten.
FORGED = b"Campaigns that do not verify: 1.\n"


def _environment():
    name = connection.settings_dict["NAME"]
    database = f"sqlite:///{name}"
    if connection.vendor == "postgresql":
        database = urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
    own = {"DJANGO_SETTINGS_MODULE": "campaign_site.settings", "DATABASE_URL": database}
    return os.environ | own | {"REDIS_URL": ""}


def _run(*arguments, **more):
    done = subprocess.run(
        arguments, cwd=ROOT, env=_environment() | more, capture_output=True, check=False
    )
    assert done.returncode == 0 or done.stderr.endswith(FORGED), done.stderr.decode()


def _test_mail():
    with Postbox() as postbox:
        _run(ROOT / "run", "manage", "test_mail", "owner@example.org", EMAIL_URL=postbox.url)


def _start():
    """From `./run` to the front page."""
    port = free_port()
    environment = _environment() | {"PORT": str(port)}
    with subprocess.Popen([ROOT / "run"], env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline()
            build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/").close()
        finally:
            server.kill()


def every_command(site):
    """By name, a job, or None for a management command that this does not know how to call."""
    folder = Path(settings.DATA) / site.size.name
    folder.mkdir()
    record, sheet, backup = folder / "record.json", folder / "forces.xlsx", folder / "backup.db"
    record.write_bytes(record_of(site.ended.sitting))
    sheet.write_bytes(uploads(site.size)["xlsx"][1])
    rules, manage = (
        partial(_run, sys.executable, "-m", "rules"),
        partial(_run, ROOT / "run", "manage"),
    )
    managed = {
        "sign_in_link": [],
        "invite": ["Friend"],
        "kept_mail": ["owner@example.org"],
        "retry": [],
        "tidy": [],
        "inspect_import": [sheet],
        "verify": [],
        "backup": [backup],
        "restore": [backup, "--replace"],
    }
    ours = {name for name, app in get_commands().items() if app.startswith("campaign_site.")}
    return {
        "rules play": partial(rules, "play", record),
        "rules verify": partial(rules, "verify", record),
        "rules selfplay, one game": partial(
            rules, "selfplay", "--briefing=europe-1805", "--games=1"
        ),
        **{f"manage {name}": None for name in sorted(ours - {"serve", "test_mail", *managed})},
        **{f"manage {n}": partial(manage, n, *more) for n, more in managed.items() if n in ours},
        "manage test_mail": _test_mail,
        "./run, to the front page": _start,
    }
