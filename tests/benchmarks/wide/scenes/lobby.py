"""From a briefing with a picture to a campaign's first turn."""

from msgspec.structs import replace

from campaign_site.lobby.forms import MOST_INVITED
from rules.briefings import SHIPPED
from rules.world.catalogue.entries import POWERS
from tests.benchmarks.wide import mail
from tests.benchmarks.wide.calls import get, post
from tests.benchmarks.wide.places import Place
from tests.benchmarks.wide.uploads import uploads
from tests.site.campaigns import Table
from tests.site.editor.desk import file_of


def founding(site):
    yield post("lobby:home").as_page()
    yield post("lobby:play_now")
    for key, shipped in SHIPPED.items():
        yield post("lobby:new", name="New", briefing=key, states=shipped.states[-1]).but(key)
    yield post("lobby:new", name="New", briefing=site.desk.pk).but("draft")


def gathering(site):
    desk = site.desk
    desk.post("change_picture", file_of(uploads(site.size)["jpeg"][1]))
    yield get("editor:picture", desk.pk, desk.draft.picture_id).but("photograph")
    yield get("editor:download", desk.pk).but("photograph")
    yield post("editor:picture", desk.pk, desk.draft.picture_id).as_page()

    plan = desk.briefing
    table = Table(replace(plan, settings=replace(plan.settings, court=True)), (), start=False)
    table.campaign.umpires.set([site.stage.people["umpire"]])
    token, (own, other, *_) = table.campaign.invitation, table.sitting.seats
    for page in ("invitation", "picture", "rules"):
        yield get(f"lobby:{page}", token).but("hexes")
    yield post("lobby:join", token, seat=own.pk).then()
    at = Place(site, "hexes", table)
    yield from (at.get(f"lobby:{page}") for page in ("gathering", "seats"))
    yield at.post("lobby:vacate", seat=own.pk)
    yield at.post("lobby:member", who="umpire", seat=other.pk, member="Member")
    yield at.post("lobby:renew", who="umpire")
    friends = " ".join(f"friend{n}@example.org" for n in range(MOST_INVITED))
    yield at.post("lobby:invite", who="umpire", addresses=friends).then()
    yield mail.latest("invitation")
    yield at.post("lobby:start", who="umpire").then()
    yield mail.latest("started", "hexes")
    yield at.get("play:picture")
    yield at.get("court:avatar")
    build = dict.fromkeys(POWERS, 0) | {POWERS[0]: 1, "perks": []}
    yield at.post("court:avatar", save=1, **build)


SCENES = [founding, gathering]
