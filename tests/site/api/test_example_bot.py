import os
import subprocess
import sys

from django.conf import settings as site

from campaign_site.api.models import Token
from campaign_site.campaigns.models import Campaign
from campaign_site.turns.tasks import sweep
from campaign_site.waking import Ticker
from tests.site.campaigns import Table, road_briefing

BOT = site.ROOT / "examples" / "bot.py"


def test_the_example_bot_is_short():
    assert len(BOT.read_text("utf-8").splitlines()) <= 40


def test_the_example_bot_plays_a_whole_campaign(live_server, transactional_db):
    table = Table(road_briefing(settings={"last_turn": 6, "overtime": 1}), humans=["france"])
    Campaign.objects.update(seed="austerlitz")
    token = Token.issue(table.france.player, "Example")
    (ticker := Ticker(sweep)).start()
    try:
        # With no site packages, it can use the standard library alone.
        played = subprocess.run(
            [sys.executable, "-I", "-S", BOT, live_server.url, table.campaign.slug, "0.3"],
            env=os.environ | {"REGENCY_TOKEN": token, "no_proxy": "*"},
            capture_output=True,
            text=True,
            timeout=120,
        )
    finally:
        ticker.stop()
    assert (played.stdout, played.stderr) == (f"Winner: {table.world.outcome.winner}\n", "")
    tenure = table.france.player.tenures.get()
    assert (tenure.kept, tenure.missed) == (table.turn.head.turn, 0)
    assert tenure.kept >= 6
    assert table.world.owners["ulm"] == "france"
