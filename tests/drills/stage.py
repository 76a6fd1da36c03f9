"""The drill on one size of site. It has a process to itself, since Django is set up only once."""

import os
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event
from typing import NamedTuple

import django
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from tests.drills.players import LEGIONS, Player, playing
from tests.drills.processes import wait_for
from tests.drills.services import Site

STATES = ("france", "austria", "russia")
# Once the faults end, a site that closes no turn (or sends no mail) for this long has stopped.
RECOVERY = 60


class Plan(NamedTuple):
    is_embedded: bool
    campaigns: int
    turn_seconds: int
    fault_seconds: int
    # By process: what befalls it, in order and evenly spread.
    faults: dict


def perform(plan):
    with Site() as site:
        site.add_mail()
        if not plan.is_embedded:
            site.add_redis()
            site.add_postgres()
        players = _found(site, plan)
        if plan.is_embedded:
            site.python("server", "manage.py", "serve", port=site.port)
        else:
            site.add_gunicorn()
            site.add_celery(1)
            site.add_celery(2)
        site.wait()
        _start_clocks(plan)
        return _play(site, plan, players)


def _found(site, plan):
    os.environ.clear()
    os.environ.update(site.environment)
    django.setup()
    call_command("migrate", verbosity=0)
    from tests.site.campaigns import Table, legion, road_briefing

    road = [(f"{state}{n}", state) for state in STATES for n in range(LEGIONS)]
    cantons = [
        {"id": key, "name": key.title(), "owner": state}
        | {"neighbours": [after for after, _ in road[place + 1 : place + 2]]}
        | {"stronghold": {"value": 2} if key.endswith("0") else None}
        for place, (key, state) in enumerate(road)
    ]
    legions = [legion(key, state, key, 9_000, melee=4) for key, state in road]
    briefing = road_briefing(cantons=cantons, legions=legions, wars=[], settings={"last_turn": 60})
    options = {"founder_plays": "france"}
    tables = [
        Table(briefing, STATES[:2], name=f"Drill {n}", **options) for n in range(plan.campaigns)
    ]
    return [Player(site.port, table, state) for table in tables for state in table.people]


def _start_clocks(plan):
    """Once every process is at work, with the deadlines spread over one turn's length."""
    from campaign_site.campaigns.models import Campaign
    from campaign_site.campaigns.schedule import Schedule
    from campaign_site.journal.sitting import locked
    from campaign_site.turns.clock import rewind
    from campaign_site.turns.models import Watch

    wait_for(Watch.objects.exclude(swept=None).exclude(served=None).exists)
    length = timedelta(seconds=plan.turn_seconds)
    for number, campaign in enumerate(Campaign.objects.all(), 1):
        with locked(campaign.slug) as sitting:
            sitting.campaign.set_schedule(Schedule(length))
            rewind(sitting, deadline=timezone.now() + length * (0.25 + number / plan.campaigns))


def _play(site, plan, players):
    from campaign_site.journal.models import Turn
    from campaign_site.notices.models import Notice
    from campaign_site.rulings.models import Ruling
    from tests.drills import audit

    with playing(players):
        faults = _inflict(site, plan)
        connection.close()
        # Each campaign must now close a turn with nobody's help.
        still_open = Turn.objects.filter(closed=None, opened__lte=timezone.now())
        stuck = _dwindle(still_open.count, plan.turn_seconds + RECOVERY)
    owed, box = audit.news_owed(players), audit.Box(site.box)
    # A mail whose sending was cut short waits minutes for its next attempt. The drill does not.
    waiting = Notice.objects.filter(attempts__gt=0, due__gt=timezone.now())
    waiting.update(due=timezone.now())
    lost_notices = _dwindle(lambda: box.lacks(owed), RECOVERY)
    site.wait()
    _check_logs(site, players)
    answers = Counter(s for each in players for sent in each.told.values() for _, s in sent)
    moved = Ruling.objects.filter(summary__endswith="new deadline.").count()
    assert answers[200] >= len(players), f"Too few orders were saved to prove anything: {answers}"
    print(
        f"{'Embedded' if plan.is_embedded else 'Workers'}: {plan.campaigns} campaigns, "
        f"{answers[200]} orders acknowledged, {answers[409]} refused as late, "
        f"{answers.total() - answers[200] - answers[409]} failed, "
        f"{owed.total()} notices owed, {moved} deadlines moved after outages.",
        *(f"{count:6} {fault}" for fault, count in sorted(faults.items())),
        sep="\n",
        file=sys.stderr,
    )
    return {
        "faults": faults.total(),
        "turns": audit.CLOSINGS.count(),
        "double_turns": audit.double_turns(),
        "lost_orders": audit.lost_orders(players),
        "lost_notices": lost_notices,
        "stuck_campaigns": stuck,
    }


def _inflict(site, plan):
    began, over = time.monotonic(), Event()

    def torment(name, phase):
        faults, done = plan.faults[name], []
        for number, fault in enumerate(faults):
            at = began + plan.fault_seconds * (number + phase) / len(faults)
            if over.wait(max(0, at - time.monotonic())):
                break
            done.append(f"{name.rstrip('12')} {fault(site, name)}")
        return done

    phases = [(n + 1) / (len(plan.faults) + 1) for n in range(len(plan.faults))]
    with ThreadPoolExecutor(len(plan.faults)) as pool:
        try:
            return Counter(each for done in pool.map(torment, plan.faults, phases) for each in done)
        finally:
            over.set()


def _dwindle(count, seconds):
    """What is left of a count once it has reached nothing, or not fallen for this long."""
    least = until = float("inf")
    while (left := count()) and time.monotonic() < until:
        if left < least:
            least, until = left, time.monotonic() + seconds
        time.sleep(0.5)
    return left


def _check_logs(site, players):
    secrets = {site.password, (site.folder / "data" / "secret-key").read_text()}
    for player in players:
        secrets |= {player.session, player.campaign.seed, player.campaign.invitation}
    for name, service in site.services.items():
        log = service.log.read_text()
        assert name == "postgres" or not any(each in log for each in secrets), (
            f"{name} logs secrets"
        )
