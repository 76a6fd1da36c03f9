"""The battle sheet, and who may see and do what."""

import msgspec
import pytest

from campaign_site.cantons.charts import chart_of
from campaign_site.tabletop.sheet import bearing, compass_point, roster_of
from rules.world.briefing import LegionPlan, Unit
from rules.world.pieces import Legion
from tests.site.battles import FRENCH_WIN, Field, text_of
from tests.site.campaigns import legion, road_briefing

ROSTER = [
    {"name": "1st Brigade", "commander": "Dorsenne"},
    {"name": "<Grenadiers>", "bayonets": 15_000, "depth": 1},
    {"name": "Chasseurs", "sabres": 5_000, "guns": 12, "depth": 1},
]
ALLIED = {
    "alliances": [["austria", "russia"]],
    "wars": [["france", "austria"], ["france", "russia"]],
}
SAID = FRENCH_WIN | {
    "send": "", "reason": "Because.", "token": "t", "objection": "No.", "date": "2027-03-09T19:30"
}  # fmt: skip


def test_the_sheet_has_both_rosters_and_those_who_marched_to_the_guns(db):
    legions = [
        legion("guard", "france", "baden", 20_000) | {"roster": ROSTER},
        legion("hussars", "austria", "ulm", 9_000),
        legion("grenadiers", "austria", "linz", 15_000),
        legion("cossacks", "russia", "kiev", 12_000),
    ]
    field = Field({"legions": legions})
    for person in (field.france, field.austria, field.umpire):
        sheet = text_of(person.get("tabletop:sheet", field.key))
        assert "1st Brigade Dorsenne &lt;Grenadiers&gt; 15,000 Chasseurs 5,000 12" in sheet
        assert "Hussars 9,000&nbsp;men Holds the field." in sheet
        assert "Grenadiers 15,000&nbsp;men Marches to the guns from the" in sheet
        assert f"Under {field.france.player.name}." in sheet
        assert "The defender has no line of retreat" in sheet
        assert "Cossacks" not in sheet


@pytest.mark.parametrize(
    ("origin", "wraps", "point"),
    [
        ((50, 400), False, "north"),
        ((150, 600), False, "south-east"),
        ((950, 500), False, "east"),
        ((950, 500), True, "west"),
        ((950, 400), True, "north-west"),
    ],
)
def test_the_direction_of_arrival(origin, wraps, point):
    cantons = [{"id": "ulm", "at": (50, 500), "neighbours": ["linz"]}, {"id": "linz", "at": origin}]
    chart = chart_of(road_briefing(cantons=cantons, legions=[], atlas={"wraps": wraps}))
    assert compass_point(bearing(chart, "ulm", "linz")) == point


def test_a_merged_legion_shares_its_men_among_the_units_it_came_from():
    plans = {
        "a": LegionPlan(
            "a", "ulm", 20_000, "Guard", roster=msgspec.convert(ROSTER, tuple[Unit, ...])
        ),
        "b": LegionPlan("b", "ulm", 10_000, "Line", roster=(Unit("57th", bayonets=10_000),)),
    }
    merged = Legion(
        id="c", name="C", state=None, canton="ulm", men=10_000, full=1, origins=("a", "b")
    )
    lines, listed = roster_of(merged, plans)
    assert [(line.unit.name, line.men, line.guns) for line in lines] == [
        ("From Guard", 0, 0),
        ("1st Brigade", 0, 0),
        ("<Grenadiers>", 5_000, 0),
        ("Chasseurs", 1_666, 4),
        ("From Line", 0, 0),
        ("57th", 3_334, 0),
    ]
    assert listed == 30_000


@pytest.mark.parametrize("who", ["stranger", "absent rival", "absent ally", "seated umpire"])
def test_outsiders_get_the_public_facts_and_change_nothing(db, who):
    field = Field(
        ALLIED if who == "absent ally" else {},
        founder_plays="russia" if who == "seated umpire" else None,
    )
    person = field.stranger() if who == "stranger" else field.russia
    seen = field.book(field.france)
    field.send(field.france)
    said = SAID | {"seal": field.seal(field.austria), "seen": seen}
    before = field.campaign.fixtures.values().get(), field.turn.head_id
    refused = {404} if who == "stranger" else {403, 422}

    for name in ("sheet", "result"):
        assert person.get(f"tabletop:{name}", field.key).status_code in refused
    for name in ("book", "date", "result", "confirm", "dispute", "settle"):
        for query in (None, {"as": field.seat("austria").pk}):
            response = person.post(f"tabletop:{name}", field.key, query=query, **said)
            assert response.status_code in refused
            assert "Hussars" not in response.text
    assert (field.campaign.fixtures.values().get(), field.turn.head_id) == before
    for page in (person.get("tabletop:battles"), person.get("tabletop:engagement", field.key)):
        assert page.status_code == (404 if who == "stranger" else 200)
        assert ("Ulm" in page.text) == (who != "stranger")
        assert not any(
            secret in page.text for secret in ("Guard", "Hussars", "3,400", 'name="seal"')
        )

    field.confirm(field.austria)
    plea = {"deed": "The charge", "state": "france", "glory": 2}
    field.france.post("tabletop:fought", 2, field.key, **plea)
    petition = field.campaign.petitions.get()
    assert person.post("tabletop:fought", 2, field.key, **plea).status_code in refused
    assert person.post("tabletop:vote", petition.pk, vote="for").status_code in refused
    assert person.post("tabletop:vote", petition.pk, vote="count").status_code in refused
    assert person.post("tabletop:rule", petition.pk, glory=9, **SAID).status_code in refused
    page = person.get("tabletop:fought", 2, field.key).text
    assert ("The charge" in page, "Guard" in page) == (who != "stranger", who == "absent ally")
    assert list(field.campaign.petitions.values_list("votes", "verdict")) == [({}, "")]
