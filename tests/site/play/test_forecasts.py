from fractions import Fraction

import pytest
from msgspec.structs import replace

from campaign_site.campaigns.models import Campaign
from campaign_site.play.foresight import percent
from rules.world.pieces import Sighting, Troops
from tests.rules.positions import remind
from tests.site.campaigns import Table, legion, road_briefing
from tests.site.hiding import HIDDEN, NOISE, change_legion
from tests.site.queries import counted
from tests.site.reading import text_of

PAGES = ["play:forecast", "play:forecast_sheet", "play:forecast_marches"]


def lucky_table(**settings):
    legions = [
        legion("guard", "france", "baden", 10_000, melee=3),
        legion("ney", "france", "metz", 9_000, melee=1, move=5),
        legion("hussars", "austria", "ulm", 6_000, melee=3),
        legion("grenadiers", "austria", "brno", 15_000, melee=6),
        legion("cossacks", "russia", "kiev", 12_000, infernal=5),
    ]
    return Table(road_briefing(legions=legions, settings={"luck": True} | settings))


def test_odds_and_boards_are_shown_before_and_after_an_order_is_given(db):
    france = lucky_table().france
    pages = [france.read(p, legion="guard") for p in ("play:choose", "play:forecast_marches")]
    france.march("guard", "ulm")
    for page in map(text_of, pages + [france.read(name) for name in PAGES[:2]]):
        assert "Win 23% Held 72% Beaten 5%" in page
        assert "(0 to 10,000), theirs" in page
        assert "(0&nbsp;to&nbsp;+6)" in page
        assert "A forecast from what you can see, over every fall of the dice." in page


@pytest.mark.parametrize(
    ("battles", "said"),
    [("zones", "If bots deployed both sides"), ("tabletop", "The table will decide it")],
)
def test_an_engagements_odds_say_what_they_are(db, battles, said):
    table = lucky_table(battles=battles)
    assert said in table.france.read("play:forecast_marches", legion="guard")
    table.france.march("guard", "ulm")
    assert "Engagement at Ulm" in table.france.read("play:forecast")
    table.close()
    for person in (table.france, table.russia):
        assert "open already are left out" in person.read("play:forecast")


def test_the_map_and_totals_after_the_orders_are_what_the_closing_brings(table):
    table.france.march("guard", "ulm")
    page = table.france.read("play:forecast")
    assert "Guard (France), 17,000 men at Ulm" in page
    assert 'data-legion="hussars"' not in page
    assert "Military 0 +9 9 1st Political 100 −1 99" in text_of(page)
    assert "counts +2 income" in page
    table.close()
    france = table.world.states["france"]
    assert (france.military, france.political, table.world.at("ulm").men) == (9, 99, 17_000)


def test_a_closed_menu_is_filled_when_opened_or_by_its_link(db):
    legions = [legion("ney", "france", "paris", 9_000, move=1)]
    table = Table(road_briefing(legions=legions))
    chooser, *closed = table.france.menus(legion="ney", slot=2)
    assert 'value="{&quot;order&quot;:&quot;march' in chooser.text
    assert "&quot;forced&quot;" not in chooser.text
    forced = closed[0].text
    assert "&quot;forced&quot;:true" in forced
    assert "Forcing the pace costs 1,000 men." in forced
    assert 'name="slot" value="2"' in forced
    assert "<html" not in forced
    linked = table.france.read("play:choose", legion="ney", menu="forced_march")
    assert text_of(forced) in text_of(linked)


def test_a_menu_that_has_gone_since_the_page_was_drawn_says_so(table):
    headers = {"HX-Request": "true"}
    assert "no longer on offer" in table.france.read("play:choose", menu="gone", headers=headers)
    assert table.umpire.get("play:choose", menu="march", headers=headers).status_code == 404


def test_warnings_are_worded(db):
    table = lucky_table()

    def remember(world):
        world.remove("hussars")
        world.remove("guard")
        ghost = replace(world.legions["grenadiers"], canton="vienna")
        garrison = Troops(men=2_000, full=2_000)
        remind(world, "france", vienna=Sighting(0, "austria", ghost, garrison))

    table.france.march("ney", "paris")
    page = text_of(table.france.read("play:forecast_marches", legion="guard"))
    assert "Hussars (Austria) could attack it in Baden before this order runs." in page
    assert "Hussars (Austria) could leave Ulm before this order runs." in page
    assert "Order 1 also sends a corps to Paris" in page
    assert "France moves before you this turn." in text_of(table.austria.read("play:forecast"))
    table.rewrite(remember)
    page = text_of(table.france.read("play:forecast_marches", legion="ney"))
    assert "It walks into the fog: you cannot see what is in Linz and Vienna." in page
    assert "Old news: Grenadiers (Austria) stood in Vienna at the start" in page
    assert "Old news: the garrison of Vienna is counted as it was at the start." in page
    table.rewrite(lambda world: world.place(replace(world.legions["ney"], canton="krakow")))
    assert "Ney would end out of supply in Krakow" in table.france.read("play:forecast")


def every_forecast(table, meddle):
    with table.supposing():
        meddle(table)
        responses = []
        for orders in ([], [("guard", "ulm"), ("ney", "baden", "ulm", "linz", "vienna", "brno")]):
            for order in orders:
                assert table.france.march(*order).status_code == 302
            responses += [table.france.get(name) for name in PAGES[:2]]
            responses += table.france.menus()
            for key in ("guard", "ney", "grenadiers", "none"):
                responses += [table.france.get(PAGES[2], legion=key)]
                responses += table.france.menus(legion=key)
    return [(r.status_code, sorted(r.headers), NOISE.sub(r"\1", r.text)) for r in responses]


SECRETS = HIDDEN | {
    "seed": lambda table: Campaign.objects.update(seed="0" * 32),
    "garrison": lambda table: table.rewrite(
        lambda world: world.garrisons.update(vienna=Troops(men=9_000, full=9_000, melee=9))
    ),
    "a legion in the way": change_legion("grenadiers", canton="vienna"),
    "the defender's orders": lambda table: table.austria.march("hussars", "linz"),
}


@pytest.mark.parametrize("battles", ["clash", "zones"])
def test_no_hidden_fact_changes_any_forecast_and_one_in_sight_does(db, battles):
    table = lucky_table(battles=battles)
    plain = every_forecast(table, lambda table: None)
    for fact, meddle in SECRETS.items():
        assert every_forecast(table, meddle) == plain, fact
    changed = every_forecast(table, change_legion("hussars", men=3_000))
    assert [page[0] for page in changed] == [page[0] for page in plain]
    forecasts = [n for n, page in enumerate(plain) if 'data-goal="ulm"' in page[2]]
    assert changed[forecasts[0]] != plain[forecasts[0]]


@pytest.mark.parametrize("name", PAGES)
def test_forecasts_are_for_the_seat_alone(table, name):
    russia = {"as": table.seat("russia").pk, "legion": "cossacks"}
    assert table.stranger().get(name, legion="guard").status_code == 404
    assert table.france.get(name, **russia).status_code == 403
    assert table.umpire.get(name, legion="guard").status_code in (302, 404)
    assert table.umpire.get(name, **russia).status_code == 200
    with counted() as queries:
        table.france.read(name, legion="guard")
    assert len(queries) <= 5


def test_a_chance_never_rounds_to_a_certainty():
    chances = [0, Fraction(1, 324), Fraction(1, 3), Fraction(323, 324), 1]
    assert list(map(percent, chances)) == ["0%", "under 1%", "33%", "over 99%", "100%"]
