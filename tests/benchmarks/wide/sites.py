"""The two sites: the access tests' stage, with campaigns of a real size and a crowd around it."""

from copy import copy
from typing import NamedTuple

from django.db import connection, transaction
from msgspec.structs import replace

from campaign_site.campaigns.models import Campaign
from campaign_site.chronicle.models import Share
from campaign_site.heralds.tasks import plan_reminders
from campaign_site.journal.sitting import locked
from campaign_site.notices.models import Notice
from campaign_site.orders.sheets import read_sheets, set_ready
from campaign_site.turns import clock
from campaign_site.turns.closing import close_if_due
from rules.briefings import SHIPPED
from tests.benchmarks.inputs import briefing, random_closing
from tests.site.campaigns import Person, Table
from tests.site.crowds import chatter, clone, crowd
from tests.site.editor.desk import Desk


class Size(NamedTuple):
    name: str
    players: int
    campaigns: int
    # Those that the player who opens the pages is in.
    own: int
    turns: int
    messages: int
    # Of a young campaign, and of the briefing in the editor: one of `inputs.SIZES`.
    map: str
    # Of the imports.
    cantons: int
    forces: int
    pixels: int


SMALL = Size("small", 40, 20, 4, 10, 100, "match", 200, 30, 1_000)
LARGE = Size("large", 10_000, 5_000, 50, 200, 5_000, "large", 2_400, 500, 4_000)


def _set(plan, **settings):
    return replace(plan, settings=replace(plan.settings, **settings))


def _speak(sitting):
    said = random_closing(sitting.world, "wide")
    for sheet in read_sheets(sitting).values():
        sheet.write(dict(enumerate(said.orders[sheet.seat.command.id], 1)))
        sheet.write_replies(said.replies[sheet.seat.state.key])


def fill_sheets(sitting):
    """As in the middle of a turn: all have given their orders, and half are ready."""
    _speak(sitting)
    set_ready(list(read_sheets(sitting).values())[::2], True)


def close(table):
    with locked(table.campaign.slug) as sitting:
        clock.close_now(sitting)
    assert close_if_due(sitting.turn.pk)


def _on_postgresql(upkeep):
    """It soon does this by itself on a real site. Nothing does it for SQLite."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(upkeep)


class Site:
    def __init__(self, stage, size):
        self.stage, self.size = stage, size
        typical = _set(briefing("typical"), last_turn=size.turns, overtime=0)
        self.long = self.played(typical, size.turns)
        self.hexes = self.played(briefing(size.map), 4)
        self.europe = self.played(_set(SHIPPED["europe-1805"].build(6, ""), battles="zones"), 4)
        with transaction.atomic():
            self.ended = copy(self.long)
            self.ended.campaign = Campaign.objects.get(pk=clone(self.long.campaign, [{}])[0])
            close(self.ended)
            self.share = Share.objects.create(campaign=self.ended.campaign)
            chatter(self.long, stage.owner, size.messages)
            crowd(stage.owner, size.players, size.campaigns, size.own)
            # Or the commit would check each foreign key by a plan made for a few rows.
            _on_postgresql("ANALYZE")
        self.desk = Desk()
        self.desk.client.force_login(stage.owner)
        self.desk.upload(briefing(size.map))
        Notice.objects.exclude(due=None).update(due=None)
        plan_reminders()
        _on_postgresql("ANALYZE" if connection.in_atomic_block else "VACUUM ANALYZE")

    def sign_in(self, name, player):
        """Adds someone to the stage's company."""
        session = Person(None, player).client.cookies["sessionid"].value
        self.stage.headers[name] = {"Cookie": f"sessionid={session}"}

    def played(self, plan, turn):
        """With that turn open and its orders saved. The stage's owner leads the most legions
        and is not ready, and its rival leads the next most.
        """
        table = Table(plan)
        Campaign.objects.filter(pk=table.campaign.pk).update(seed="wide")
        table.campaign.seed = "wide"
        table.umpire = Person(table, self.stage.people["umpire"])
        table.campaign.umpires.set([table.umpire.player])
        with transaction.atomic():
            for _ in range(1, turn):
                _speak(table.sitting)
                close(table)
            fill_sheets(sitting := table.sitting)
        seats = sorted(sitting.seats, key=lambda seat: -len(sitting.world.legions_of(seat.command)))
        for seat, name in zip(seats, ("owner", "rival"), strict=False):
            for rows in (table.campaign.seats, table.campaign.tenures):
                rows.filter(player=seat.player).update(player=self.stage.people[name])
        set_ready([read_sheets(sitting)[seats[0].pk]], False)
        return table
