"""How much PostgreSQL's tables and indexes grow with each turn."""

from django.db import connection

from campaign_site.cantons.models import Canton, Map
from campaign_site.journal.models import Step, Turn
from campaign_site.notices.models import Notice
from campaign_site.orders.models import Order, Sheet
from tests.benchmarks.campaigns import RandomTable
from tests.benchmarks.tables import show

TURNS = 50
SPELLS = {"typical": 2, "large": 1}
GROUPS = {"Steps": [Step], "Turns and orders": [Turn, Sheet, Order], "Notices": [Notice]}


def kb(models):
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(pg_total_relation_size(name)) FROM unnest(%s::regclass[]) AS name",
            [[model._meta.db_table for model in models]],
        )
        return float(cursor.fetchone()[0]) / 1000


def measure(_):
    if connection.vendor != "postgresql":
        return {}
    rows = []
    for size, spells in SPELLS.items():
        table = RandomTable(size, "storage")
        for first in range(1, spells * TURNS, TURNS):
            before = [kb(models) for models in GROUPS.values()]
            table.play_to(first + TURNS)
            grown = [(kb(x) - was) / TURNS for x, was in zip(GROUPS.values(), before, strict=True)]
            unpacked = len(table.turn.head.snapshot) / 1000
            rows.append([size, f"{first} to {first + TURNS - 1}", *grown, sum(grown), unpacked])
    show(["kB a turn", "Turns", *GROUPS, "All", "Last snapshot, unpacked"], rows)
    print(f"A map takes {kb([Map, Canton]) / Canton.objects.count():.2f} kB a canton, once.\n")
    return {}
