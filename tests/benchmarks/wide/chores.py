"""All that is not a plain page: imports, exports, mail, periodic tasks and work that is cached.

Each is a function that prepares a job and returns it. What either writes is undone.
"""

import csv
from datetime import timedelta
from functools import cache, partial
from io import BytesIO, StringIO
from math import isqrt

import msgspec
from django.conf import settings
from django.core import mail
from django.core.cache import cache as kept
from django.urls import reverse
from django.utils import timezone
from django.utils.module_loading import import_string
from PIL import Image

from campaign_site.cantons.charts import load_chart
from campaign_site.editor.models import Upload
from campaign_site.gazette.models import Recollection
from campaign_site.heralds.models import ReminderPlan
from campaign_site.heralds.reminders import expiry
from campaign_site.heralds.tasks import plan_reminders
from campaign_site.notices.models import Notice, Preferences
from campaign_site.notices.tasks import deliver
from tests.site.editor.desk import file_of
from tests.site.imports import files


def _muster_roll(forces):
    units = [[f"State {n % 8}", f"Regiment {n}", 1_000 + n] for n in range(forces)]
    return [["Nation", "Unit", "Strength"], *units]


def _csv(rows):
    csv.writer(text := StringIO()).writerows(rows)
    return text.getvalue().encode()


def _squares(cantons):
    side = isqrt(cantons)
    corners = [(x / 4, 40 + y / 4) for x in range(side) for y in range(side)]
    return files.geojson(
        *(files.feature(f"{x} {y}", files.box(x, y, x + 0.25, y + 0.25)) for x, y in corners)
    )


def _photograph(pixels):
    picture = Image.effect_mandelbrot((pixels, pixels * 3 // 4), (-2, -1.2, 1, 1.2), 20)
    picture.convert("RGB").save(file := BytesIO(), "JPEG")
    return file.getvalue()


@cache
def uploads(size):
    """By format, the route that takes it and a file."""
    rows = _muster_roll(size.forces)
    writers = {"csv": _csv, "xlsx": files.xlsx, "xls": files.xls, "ods": files.ods}
    return {kind: ("upload_forces", write(rows)) for kind, write in writers.items()} | {
        "geojson": ("upload_regions", _squares(size.cantons)),
        "jpeg": ("change_picture", _photograph(size.pixels)),
    }


def _imports(site, bench):
    def upload(kind):
        route, file = uploads(site.size)[kind]
        return bench.request("owner", "post", site.desk.url(route), [file_of(file)])

    def preview(kind, waiting):
        upload(kind)()
        address = site.desk.url(waiting, Upload.objects.get(draft=site.desk.pk, kind=waiting).pk)
        return bench.request("owner", "get", address)

    def briefing():
        file = file_of(msgspec.json.encode(site.desk.briefing))
        return bench.request("owner", "post", reverse("editor:upload"), [file])

    yield from ((f"import {kind}", partial(upload, kind)) for kind in uploads(site.size))
    yield "import preview of forces", partial(preview, "csv", "forces")
    yield "import preview of regions", partial(preview, "geojson", "regions")
    yield "import briefing", briefing


def _afresh(site, bench):
    """Pages as the first to open them finds them."""
    ended, long = site.ended.campaign.slug, site.long.campaign.slug

    def page(forget, route, *args):
        forget()
        return bench.request("owner", "get", reverse(route, args=args))

    yield "first chronicle", partial(page, kept.clear, "chronicle:read", ended)
    yield "first record", partial(page, kept.clear, "chronicle:read", ended, "record")
    yield "first gazette", partial(page, Recollection.objects.all().delete, "gazette:issue", long)
    for place in ("long", "europe"):
        slug = getattr(site, place).campaign.slug
        yield f"first game page, {place}", partial(page, load_chart.cache_clear, "play:game", slug)
        yield f"first terrain, {place}", partial(page, load_chart.cache_clear, "play:terrain", slug)
    download = reverse("standing:download")
    yield "export of an account", lambda: bench.request("owner", "post", download)


def _mail(site):
    owner = site.stage.owner

    def posted(*notices):
        Notice.objects.bulk_create(notices)
        mail.outbox = []

        def job():
            deliver()
            (sent,) = mail.outbox
            sent.message().as_bytes()

        return job

    def notice(kind, table, **fields):
        about = {"campaign": table.campaign.pk, "turn": table.turn.number - 1}
        return Notice(kind=kind, player=owner, **{"about": about} | fields)

    def reminder():
        turn = site.long.turn
        about = {"campaign": turn.campaign_id, "turn": turn.pk}
        return posted(notice("reminder", site.long, about=about, expires=expiry(turn)))

    def digest():
        Preferences.objects.create(player=owner, ways={"turns": "digest"})
        held = {"held": True, "due": timezone.now() - timedelta(minutes=1)}
        return posted(*(notice("turn", table, **held) for table in (site.long, site.europe)))

    yield "mail of a turn, long", lambda: posted(notice("turn", site.long))
    yield "mail of a turn, europe", lambda: posted(notice("turn", site.europe))
    yield "mail of the start", lambda: posted(notice("started", site.europe))
    yield "mail of the end", lambda: posted(notice("ended", site.ended))
    yield "mail reminder", reminder
    yield "mail digest of two turns", digest


def _tasks():
    def all_unplanned():
        Notice.objects.filter(kind="reminder").delete()
        ReminderPlan.objects.all().delete()
        return plan_reminders

    for path in settings.PERIODIC_TASKS:
        yield f"idle {path.rpartition('.')[2]}", partial(import_string, path)
    yield "reminders for every campaign", all_unplanned


def every_chore(site, bench):
    return [*_imports(site, bench), *_afresh(site, bench), *_mail(site), *_tasks()]
