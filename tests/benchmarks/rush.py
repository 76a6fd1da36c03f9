"""Many typical campaigns on one deadline, through Redis and two workers."""

from django.db import connection
from django.db.models import Max, Min
from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.cantons.models import Canton, Map
from campaign_site.celery import lock_of
from campaign_site.heralds.reminders import unplanned
from campaign_site.journal.models import Step, Turn
from campaign_site.notices.models import Notice
from campaign_site.notices.tasks import deliver
from tests.benchmarks import servers
from tests.benchmarks.campaigns import RandomTable
from tests.benchmarks.copies import copies_of, forget_history
from tests.benchmarks.tables import show
from tests.benchmarks.timing import FloorHandler, Stopwatch, request
from tests.drills.processes import wait_for

# The copies are spread over these turns, and over more maps than a worker keeps.
TURNS = range(1, 11)
MAPS = 100
FLOORS = 300


def copy_maps(original):
    columns = ", ".join(f.column for f in Canton._meta.concrete_fields if f.name != "map")
    table = Canton._meta.db_table
    maps = Map.objects.bulk_create(Map(f"copy{n}", original.atlas) for n in range(MAPS))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} (map_id, {columns}) "
            f"SELECT %s, {columns} FROM {table} WHERE map_id = %s",
            [(each.pk, original.pk) for each in maps],
        )
    return maps


def fill(campaigns):
    """The table that was copied, and the copies' open turns, with every order given."""
    table, copies = RandomTable("typical", "rush"), []
    for turn in TURNS:
        table.play_to(turn)
        table.write(table.choices())
        forget_history(table)
        copies += copies_of(table, campaigns // len(TURNS))
    for place, each in enumerate(copy_maps(table.campaign.map)):
        Campaign.objects.filter(pk__in=copies[place::MAPS]).update(map=each)
    turns = Turn.objects.filter(campaign__in=copies, closed=None)
    return table, Turn.objects.filter(pk__in=list(turns.values_list("pk", flat=True)))


def time_floors(watch, table):
    floor, url = FloorHandler(), f"/read/{table.sitting.seats[0].state_id}/"
    for _ in range(FLOORS):
        watch.time("floor", request(floor, table.umpire, url))


def measure(options):
    if connection.vendor != "postgresql":
        return {}
    table, turns = fill(options.campaigns)
    watch, steps = Stopwatch(), Step.objects.count()
    with servers.staged() as site, site.connect() as database:
        database.execute("ANALYZE")
        # Workers are still woken to deliver mail, and find that another has it in hand.
        database.execute("SELECT pg_advisory_lock(%s)", [lock_of(deliver.name)])
        site.add_redis()
        workers = [servers.run(site, name, "worker", "-c", "1", "-n", name) for name in "ab"]
        servers.run(site, "beat", "beat")
        servers.wait_for_sweep(site)
        wait_for(lambda: not unplanned().exists())
        time_floors(watch, table)
        deadline, idle = timezone.now(), sum(map(servers.cpu_ms, workers))
        campaigns = turns.update(deadline=deadline, due=deadline)
        wait_for(lambda: not Turn.objects.filter(due__lte=deadline).exists(), 600)
        # From the sweep that first finds them due, up to five seconds after the deadline.
        began, ended = turns.aggregate(Min("queued"), Max("closed")).values()
        wait_for(lambda: not unplanned().exists())
        cpu = (sum(map(servers.cpu_ms, workers)) - idle) / campaigns
        time_floors(watch, table)
        peak = max(map(servers.peak_mb, workers))
        assert not servers.faults(site)
    assert Step.objects.count() == steps + campaigns
    assert Notice.objects.filter(kind="turn", queued__gte=deadline).count() >= 8 * campaigns
    seconds = (ended - began).total_seconds()
    each, floor = seconds * 1000 / campaigns, watch.ms("floor")
    show(
        [
            "Campaigns",
            "Seconds",
            "ms each",
            "Floor, ms",
            "Workers' CPU, ms each",
            "Peak memory, MB",
        ],
        [[campaigns, seconds, each, floor, cpu, peak]],
    )
    return {"rush_vs_floor": round(each / floor, 2), "worker_mb": round(peak)}
