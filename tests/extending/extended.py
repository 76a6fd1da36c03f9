"""What the examples must have become. `test_examples` runs this in the copy that has them."""

import html
import re
from itertools import count

from msgspec import Raw
from msgspec.structs import replace

from campaign_site.chronicle.binding import bound
from rules.codec import encode
from rules.court.attachments import MakeCard
from rules.court.bazaar import Bid
from rules.court.rituals import PerformRitual, RitualResisted
from rules.record import CampaignRecord, read_record
from rules.world.households import Lot
from tests.rules.court.courts import MIGHTY, WORDS, court, played
from tests.rules.positions import close_turn
from tests.site.api.callers import Caller
from tests.site.campaigns import Table, legion, road_briefing

PARADE = {"order": "parade", "legion": "guard"}


def test_the_order_is_offered_priced_given_reported_and_replayed(db):
    legions = legion("guard", "france", "paris", 9_000, level=3), legion("van", "france", "metz", 1)
    briefing = road_briefing(legions=legions)
    table = Table(briefing)
    france, caller = table.france, Caller(table.france)
    van, chooser = (france.read("play:choose", legion=x, menu="parade") for x in ("van", "guard"))
    assert "Metz is not one of your objective cities" in van
    button = re.search(r'name="order" value="([^"]*parade[^"]*)"', chooser)
    sheet = france.post("play:give", htmx=True, order=html.unescape(button[1])).text
    assert "Guard parades" in sheet
    assert "−5 Political to you, +3 Glory to you" in sheet

    assert PARADE in [each["order"] for each in caller.read("/options")]
    assert [each["order"] for each in caller.post("/orders", order=PARADE).json()["orders"]] == [
        PARADE
    ]
    table.close()
    assert "Guard paraded before the crowds." in france.read("play:report")
    assert "Guard paraded" not in table.russia.read("play:report")
    assert "A parade" in table.russia.read("play:boards")

    steps = [bytes(table.turn.head.input)]
    record = encode(CampaignRecord(briefing, table.campaign.seed, list(map(Raw, steps))))
    assert read_record(record).last_world().states["france"].glory == 3


def test_the_legion_is_hired_with_its_ability_and_bears_the_card():
    world = court("paris owner=france value=1")
    world.court.amend("france", powers=MIGHTY)
    world.court.bazaar = (Lot("hecklers", 9),)
    world = close_turn(world, france=Bid("hecklers", gall=3))
    world = close_turn(world, france=MakeCard("sharp_elbows", world.at("paris").id))
    sources = [effect.source for effect in world.effects(world.at("paris"))]
    assert sources == ["Jeering", "Sharp Elbows", "Sharp Elbows"]


def test_the_ritual_words_itself_and_does_its_work():
    world, order = court(), PerformRitual("idle_tongues", target="austria")
    assert world.codex.describe("idle_tongues", WORDS).endswith("Takes away 6 Political.")
    tries = (played(world, str(seed), france=order) for seed in count())
    after = next(now for now, told in tries if not told("austria", RitualResisted))
    assert after.states["austria"].political == 94


def test_the_theme_has_its_words_and_its_look(db):
    page = Table(replace(road_briefing(), theme="roman")).france.read("play:game")
    assert "cohorts" in page
    assert "themes/roman.css" in page
    assert ".theme-roman" in bound()["css"]
