"""The site's real processes, with its default settings, on the benchmark's scratch database."""

import os
import re
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection

from campaign_site.notices.models import Notice
from campaign_site.turns.models import Watch
from tests.drills.processes import wait_for
from tests.drills.services import Site


@contextmanager
def staged():
    """A site with no process yet."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        address = f"sqlite:///{name}"
    else:
        address = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    # Or the time since an earlier part's servers stopped would be taken for an outage.
    Watch.objects.all().delete()
    # Or they would begin by sending the mail of every turn played so far.
    Notice.objects.update(due=None)
    with Site() as site:
        del site.environment["REGENCY_SWEEP_SECONDS"], site.environment["REGENCY_PATIENCE_SECONDS"]
        site.environment |= {"DATABASE_URL": address, "SECRET_KEY": settings.SECRET_KEY}
        site.url = f"http://127.0.0.1:{site.port}"
        yield site


def run(site, name, role, *arguments):
    port = site.port if role in ("serve", "web") else None
    return site.python(name, "-m", "campaign_site", role, *arguments, port=port)


def wait_for_sweep(site):
    site.wait()
    wait_for(Watch.objects.exclude(swept=None).exists)


def _family(service, file):
    """What Linux says of its process, and of each child."""
    pid = service.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [Path(f"/proc/{each}/{file}").read_text() for each in (pid, *children)]


def peak_mb(service):
    """The most memory that any one of its processes has had resident."""
    peaks = (int(re.search(r"VmHWM:\s*(\d+)", each)[1]) for each in _family(service, "status"))
    return max(peaks) * 1024 / 1e6


def cpu_ms(service):
    return sum(int(each.split()[0]) for each in _family(service, "schedstat")) / 1e6


def faults(site):
    """How many tracebacks its processes have logged."""
    return sum(each.log.read_text().count("Traceback") for each in site.services.values())
