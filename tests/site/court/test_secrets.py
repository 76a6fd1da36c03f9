"""Changing a secret of Austria's court changes nothing that France is sent."""

import json
import re

import pytest
from django.core import mail
from msgspec.structs import replace

from campaign_site.notices.tasks import deliver
from rules.court.bazaar import least_bid
from rules.court.items import Holder, stow
from rules.world.catalogue.purse import RESOURCES, Purse
from rules.world.households import Decoy, Goal, Offer
from rules.world.pieces import Item
from rules.world.treaties import Vendetta
from tests.site.api.callers import CALLS, Caller
from tests.site.campaigns import ROAD
from tests.site.court.courts import ROOMS, amend, give, hand, words
from tests.site.hiding import NOISE, PAGES

HTMX = {"HX-Request": "true"}
OTHER_PAGES = ["duels:list", "encounters:list", "gazette:issue", "umpire:log", "press:channels"]
TURN_ID = re.compile(r'("turn_id": ?)\d+')
# The legion in Ulm and the one in Linz. France sees both.
SEEN = ("hussars", "double")


def everything_sent_to(person, caller):
    pages = [f"play:{page}" for page in PAGES] + [f"court:{room}" for room in ROOMS]
    responses = [person.get(page) for page in pages + OTHER_PAGES]
    responses += [person.get("play:canton", id=canton, legion="guard") for canton in ROAD]
    responses += [*person.menus(legion="guard"), *person.menus()]
    responses += [person.get("play:pulse", headers=HTMX)]
    responses += [person.get("court:aim", spell=spell) for spell in ("rain_of_coals", "audit")]
    for subject in (*SEEN, "nobody"):
        order = {"order": "perform_ritual", "ritual": "rain_of_coals", "target": "austria"}
        order = json.dumps(order | {"subject": subject})
        responses.append(person.get("court:quote", order=order, turn=person.table.turn.pk))
        responses.append(person.post("play:give", order=order, slot=1, htmx=True))
    march = json.dumps({"order": "march", "legion": "guard", "path": ["ulm"]})
    responses.append(person.post("play:give", order=march, slot=1, htmx=True))
    for forecast in ("forecast", "forecast_sheet", "forecast_marches"):
        responses.append(person.get(f"play:{forecast}", headers=HTMX, legion="guard"))
    responses.append(person.post("play:clear", slot=1, htmx=True))
    responses += [caller.get(path) for method, path, _ in CALLS.values() if method == "GET"]
    responses.append(caller.get("/reports/2"))
    assert {response.status_code for response in responses} == {200}
    sent = [TURN_ID.sub(r"\1", NOISE.sub(r"\1", response.text)) for response in responses]
    deliver()
    letters = [m for m in mail.outbox if m.to == [person.player.email]]
    return sent + [(m.subject, m.body, m.alternatives) for m in letters]


def two_turns_for_france(table, caller, meddle):
    with table.supposing():
        mail.outbox.clear()
        meddle(table)
        sent = everything_sent_to(table.france, caller)
        table.close()
        sent += everything_sent_to(table.france, caller)
    return sent


@pytest.fixture
def sent_after(court):
    """Austria has two like legions with a card each, and a vendetta against Russia."""

    def arrange(world):
        card = Item("card", "caltrops", "austria")
        hussars = world.place(replace(world.legions["hussars"], attachments=(card,)))
        world.place(replace(hussars, id="double", canton="linz"))
        vendetta = Vendetta("austria", "russia", 2, 1, 7)
        world.treaties = replace(world.treaties, vendettas=(vendetta,))
        world.court.amend("austria", goals=(Goal("russia", "legions"),))
        world.court.amend("france", powers={"destruction": 1, "prophecy": 2})

    court.rewrite(arrange)
    deliver()
    caller = Caller(court.france)
    return lambda meddle: two_turns_for_france(court, caller, meddle)


def bid(extra):
    def meddle(table):
        lot = table.world.court.bazaar[-1].entry
        amounts = (least_bid(table.world, lot) + extra).amounts
        amend(table, "austria", treasury=Purse(50, 50, 50, 50))
        response = give(table.austria, "bid", lot=lot, **dict(zip(RESOURCES, amounts, strict=True)))
        assert response.status_code == 302

    return meddle


def decoy(false, real):
    def change(world):
        canton = world.legions[false].canton
        world.remove(false)
        world.court.amend("austria", decoys=(Decoy(false, real, canton, 1, 9),))

    return lambda table: table.rewrite(change)


def another_card(table):
    card = Item("card", "day_of_wrath", "austria", grade=2)
    table.rewrite(lambda world: stow(world, "austria", Holder("hussars"), (card,)))


def nothing(table):
    pass


HIDDEN = {
    "resources": lambda table: amend(table, "austria", treasury=Purse(gall=40)),
    "tribute": lambda table: amend(table, "austria", offers=(Offer(1, (Purse(souls=4),), 1),)),
    "powers": lambda table: amend(table, "austria", powers={"deceit": 6}, perks=("warded",)),
    "vault": lambda table: hand(table, "austria", "praetor", "mother_quill"),
    "hand": lambda table: hand(table, "austria", "event", "scandal"),
    "cards": another_card,
    "goal": lambda table: amend(table, "austria", goals=(Goal("russia", "cantons", 5),)),
    "the first is a decoy": decoy(*SEEN),
    "the second is a decoy": decoy(*reversed(SEEN)),
}


def test_a_courts_secrets_leave_a_rivals_pages_fragments_mail_and_api_identical(sent_after):
    plain = sent_after(nothing)
    assert any("turn 2 has closed" in str(each[0]) for each in plain)
    assert [fact for fact, meddle in HIDDEN.items() if sent_after(meddle) != plain] == []


def test_a_bid_is_secret_until_its_lot_is_sold_and_its_amount_for_ever(sent_after):
    plain, low, high = map(sent_after, (nothing, bid(Purse()), bid(Purse(gall=7))))
    assert low == high
    assert low != plain
    before_the_closing = len(plain) // 2 - 1
    assert low[:before_the_closing] == plain[:before_the_closing]


def test_the_comparison_notices_how_many_cards_there_are(sent_after):
    def one_more(table):
        hand(table, "austria", "card", "caltrops", Holder("hussars"))

    assert sent_after(one_more) != sent_after(nothing)


def test_a_legion_and_its_new_decoy_come_with_new_ids_of_one_form_in_map_order(court):
    amend(court, "austria", powers={"deceit": 1})
    court.rewrite(lambda world: world.place(replace(world.legions["hussars"], canton="linz")))
    cast = {"mark": "hussars", "cantons": ["ulm"]}
    court.austria.post("court:aim", query={"spell": "phantom_muster"}, **cast)
    court.close()
    legions = Caller(court.france).read("/view")["legions"].values()
    false, real = (legion for legion in legions if legion["state"] == "austria")
    assert (false["canton"], real["canton"]) == ("ulm", "linz")
    assert false | {"id": real["id"], "canton": "linz"} == real
    assert len(false["id"]) == len(real["id"])
    assert '"hussars"' not in court.france.read("play:game")
    report = words(court.france, "play:report")
    assert report.count("Hussars (Austria, 9,000 men) was sighted") == 2
