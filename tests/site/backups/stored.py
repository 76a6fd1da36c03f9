"""What a stored site holds, and how it must open and play on.

`python -m tests.site.backups.stored` stores today's site as the fixture of its format version.
Never replace the fixture of a released version.
"""

import gzip
import tempfile
from hashlib import sha256
from pathlib import Path

from rules.codec import FORMAT_VERSION

FIXTURES = Path(__file__).parent / "fixtures"


def populate():
    from msgspec.structs import replace

    from campaign_site.cantons.models import Picture
    from rules.briefings import SHIPPED
    from rules.world.atlas import Atlas
    from tests.browser.editing import map_picture
    from tests.site.campaigns import Table, road_briefing

    _allow_the_test_client()
    content = map_picture()["buffer"]
    picture = Picture.objects.create(
        id=sha256(content).hexdigest(), content=content, content_type="image/png"
    )
    for battles in ("clash", "zones", "tabletop"):
        briefing = road_briefing(settings={"battles": battles, "luck": True})
        table = Table(replace(briefing, atlas=Atlas(picture=picture.id)))
        table.france.march("guard", "ulm")
        table.austria.order("offer_peace", target="france")
        table.close()
        table.austria.march("grenadiers", "vienna")
    court = Table(SHIPPED["infernal"].build(4, "stored"), [])
    for _ in range(4):
        court.close()
    Table(road_briefing(settings={"last_turn": 1, "overtime": 0}), ["france"]).close()
    Table(humans=["france"], start=False)


def play_on():
    from django.test import Client
    from django.urls import reverse

    from campaign_site.campaigns.models import Campaign
    from campaign_site.journal.sitting import Sitting, locked
    from campaign_site.notices.tasks import deliver
    from campaign_site.turns import clock
    from campaign_site.turns.closing import close_if_due
    from tests.site.campaigns import Table

    _allow_the_test_client()
    for campaign in Campaign.objects.exclude(status="gathering"):
        before = Sitting.of(campaign.slug)
        if campaign.is_running:
            with locked(campaign.slug) as sitting:
                clock.close_now(sitting)
            assert close_if_due(before.turn.pk)
        if "grenadiers" in before.world.legions and campaign.is_running:
            assert Sitting.of(campaign.slug).world.legions["grenadiers"].canton == "vienna"
        for player in [seat.player for seat in before.seats if seat.player] + before.umpires:
            (client := Client()).force_login(player)
            pages = [("play:game",), ("play:boards",), ("play:report", 1), ("play:report",)]
            for name, *args in pages + [("play:picture",)] * bool(before.chart.atlas.picture):
                assert client.get(reverse(name, args=[campaign.slug, *args])).status_code == 200
    deliver()
    # New rows must find their ids free.
    Table().close()
    print("Played on in", Campaign.objects.count())


def fingerprint():
    """Prints a digest of every row."""
    from django.apps import apps

    for model in apps.get_models(include_auto_created=True):
        rows = sorted(map(repr, map(_plain, model._base_manager.values_list())))
        print(model._meta.label, len(rows), sha256("".join(rows).encode()).hexdigest())


def _plain(value):
    """Without what databases give differently: a time zone's class, and the order of keys."""
    if isinstance(value, dict):
        return sorted((key, _plain(item)) for key, item in value.items())
    return [_plain(item) for item in value] if isinstance(value, tuple | list) else str(value)


def _allow_the_test_client():
    from django.conf import settings

    settings.ALLOWED_HOSTS.append("testserver")


if __name__ == "__main__":
    from tests.site.backups.sites import Site

    with tempfile.TemporaryDirectory() as folder:
        site, backup = Site(Path(folder)), Path(folder) / "backup.db"
        site.manage("migrate")
        site.call("populate")
        site.manage("backup", backup)
        FIXTURES.mkdir(exist_ok=True)
        (FIXTURES / f"site-{FORMAT_VERSION}.db.gz").write_bytes(gzip.compress(backup.read_bytes()))
