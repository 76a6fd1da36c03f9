"""Work that is usually cached, the mails of a campaign's round, and the periodic tasks."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from django.utils.module_loading import import_string

from campaign_site.cantons.charts import load_chart
from campaign_site.gazette.models import Recollection
from campaign_site.heralds.models import ReminderPlan
from campaign_site.heralds.reminders import expiry
from campaign_site.heralds.tasks import plan_reminders
from campaign_site.notices.models import Notice, Preferences
from tests.benchmarks.wide.calls import Chore, get
from tests.benchmarks.wide.mail import delivery


def _afresh(site, asker):
    """Pages as the first to open them finds them."""
    ended, long = site.ended.campaign.slug, site.long.campaign.slug

    def page(forget, route, *args):
        def prepare():
            forget()
            return asker.request(get(route, *args))

        return prepare

    yield Chore("first chronicle", page(cache.clear, "chronicle:read", ended))
    yield Chore("first record", page(cache.clear, "chronicle:read", ended, "record"))
    yield Chore("first gazette", page(Recollection.objects.all().delete, "gazette:issue", long))
    for place in ("long", "europe", "hexes"):
        slug = getattr(site, place).campaign.slug
        yield Chore("first game page", page(load_chart.cache_clear, "play:game", slug), place)
        yield Chore("first terrain", page(load_chart.cache_clear, "play:terrain", slug), place)


def _mail(site):
    owner = site.stage.owner

    def posted(*notices):
        Notice.objects.bulk_create(notices)
        return delivery()

    def notice(kind, table, **fields):
        about = {"campaign": table.campaign.pk, "turn": table.turn.number - 1}
        return Notice(kind=kind, player=owner, **{"about": about} | fields)

    def one(kind, place):
        return Chore(f"mail {kind}", lambda: posted(notice(kind, getattr(site, place))), place)

    def reminder():
        turn = site.long.turn
        about = {"campaign": turn.campaign_id, "turn": turn.pk}
        return posted(notice("reminder", site.long, about=about, expires=expiry(turn)))

    def digest():
        Preferences.objects.create(player=owner, ways={"turns": "digest"})
        held = {"held": True, "due": timezone.now() - timedelta(minutes=1)}
        return posted(*(notice("turn", table, **held) for table in (site.long, site.europe)))

    yield from (one("turn", place) for place in ("long", "europe", "hexes"))
    yield one("ended", "ended")
    yield Chore("mail reminder", reminder)
    yield Chore("mail digest of two turns", digest)


def _tasks():
    def all_unplanned():
        Notice.objects.filter(kind="reminder").delete()
        ReminderPlan.objects.all().delete()
        return plan_reminders

    for path in settings.PERIODIC_TASKS:
        yield Chore(f"idle {path.rpartition('.')[2]}", partial(import_string, path))
    yield Chore("reminders for every campaign", all_unplanned)


def chores(site, asker):
    return [*_afresh(site, asker), *_mail(site), *_tasks()]
