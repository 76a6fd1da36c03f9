import json

import pytest
from msgspec.structs import replace

from campaign_site.cantons.charts import load_chart
from campaign_site.court.questions import Asked
from campaign_site.orders.menus import HOUSED
from rules.court.items import Holder
from rules.court.tribute import DemandTribute
from rules.world.catalogue.entries import POWERS
from rules.world.catalogue.purse import Purse
from rules.world.households import Due, Lot, Offer, Promotion
from rules.world.pieces import Item, Sighting
from tests.rules.positions import remind
from tests.site.court.courts import (
    ROOMS,
    amend,
    answer,
    give,
    hand,
    plain,
    words,
    young_court,
)
from tests.site.queries import counted

NO_POWERS = dict.fromkeys(POWERS, 0)
HTMX = {"HX-Request": "true"}


def aim(person, spell, **fields):
    return person.post("court:aim", query={"spell": spell}, **fields)


def test_an_avatar_is_counted_as_it_is_built_and_kept_when_it_is_over_budget(db):
    table = young_court()
    build = NO_POWERS | {"wrath": 3, "deceit": 3, "perks": ["warded"]}
    assert "Silence means: The Courtier." in words(table.france, "play:needs")
    tally = table.france.read("court:avatar", headers=HTMX, turn=table.turn.pk, **build)
    assert "14 of 12 points" in tally
    refused = table.france.post("court:avatar", save=1, **build)
    assert refused.status_code == 422
    assert "2 points over the budget" in refused.text
    assert 'value="warded" checked' in refused.text
    build["perks"].append("thin_skinned")
    assert table.france.post("court:avatar", save=1, **build).status_code == 302
    assert "Choose your avatar" not in words(table.france, "play:needs")
    table.close()
    assert table.world.household("france").powers == {"wrath": 3, "deceit": 3}
    assert table.france.get("court:avatar").url == table.url("court:powers")


def test_prices_allow_for_the_orders_already_given(court):
    amend(court, "france", treasury=Purse(4, 2, 0, 0))
    assert "Wrath level 0 Costs 2 souls 1 brimstone Raise" in words(court.france, "court:powers")
    give(court.france, "raise_power", power="wrath")
    page = words(court.france, "court:powers")
    assert "Left to spend: 2 souls 1 brimstone 0 gall 0 obols" in page
    assert "Costs 3 souls 3 brimstone You would be 1 soul and 2 brimstone short." in page
    assert "Rally the Fallen Aimed at" in words(court.france, "court:rituals")


def test_an_order_in_an_earlier_slot_warns_of_the_one_that_it_would_starve(court):
    amend(court, "france", treasury=Purse(2, 1, 1, 0))
    court.france.order("raise_power", slot=2, power="wrath")
    assert "Then “Raise Wrath” would fail." in words(court.france, "court:powers")


def test_an_aimed_ritual_warns_on_its_own_page_of_the_order_that_it_would_starve(court):
    rituals = court.world.codex.catalogue.rituals.items()
    key, rally = next((key, each) for key, each in rituals if each.name == "Rally the Fallen")
    treasury = Purse(*map(max, rally.price.amounts, (3, 3, 0, 0)))
    amend(court, "france", powers={"wrath": 1}, treasury=treasury)
    court.france.order("raise_power", slot=2, power="wrath")
    assert "Then “Raise Wrath” would fail." in words(court.france, "court:aim", spell=key)


def test_what_a_demand_will_take_is_not_shown_as_left_to_spend(court):
    give(court.russia, "demand", target="france", resources=4)
    court.close()
    assert "Left to spend: 9 souls" in words(court.france, "play:game")
    answer(court.france, "answer_quarrel", give_way=True, **{"from": "russia"})
    assert "Left to spend: 8 souls 8 brimstone 8 gall 8 obols" in words(court.france, "play:game")


def test_tribute_is_chosen_by_ticking_and_pays_at_once(court):
    cards = Purse(souls=4), Purse(gall=2), Purse(obols=3)
    amend(court, "france", offers=(Offer(1, cards, 2),))
    assert "Silence means: Keep 4 souls and 3 obols." in words(court.france, "play:needs")
    assert "Tick 2 of the cards" in court.france.post("court:tribute", slot=1, cards=[1]).text
    court.france.post("court:tribute", slot=1, cards=[2, 1])
    assert "Left to spend: 9 souls 9 brimstone 11 gall 12 obols" in words(court.france, "play:game")


def test_a_bid_is_priced_as_it_is_typed_and_a_second_replaces_it(court):
    court.rewrite(lambda world: setattr(world.court, "bazaar", (Lot("rust_bell", 5),)))
    bid = {"order": json.dumps({"order": "bid", "lot": "rust_bell"}), "turn": court.turn.pk}
    typed = {f"order-{resource}": 8 for resource in ("souls", "brimstone", "gall", "obols")}
    assert "must include" in words(court.france, "court:quote", **bid)
    assert "whole number" in words(court.france, "court:quote", **bid, **{"order-gall": "x"})
    court.france.post("court:give", **bid, **typed)
    assert "1 gall short" in words(court.france, "court:quote", **bid, **typed | {"order-gall": 10})
    court.france.post("court:give", **bid, **typed | {"order-gall": 9})
    assert "Order 1: you bid 33 in all" in words(court.france, "court:bazaar")
    court.close()
    assert "Idle in the vault" in words(court.france, "court:vault")


def test_the_map_s_card_shows_attachments_and_only_counts_a_rival_s_cards(court):
    court.rewrite(lambda world: world.place(replace(world.legions["guard"], level=3)))
    hand(court, "france", "artifact", "rust_bell")
    give(court.france, "attach", item="rust_bell", legion="guard")
    give(court.france, "make_card", card="whetted_blades", legion="guard")
    assert "room for 2 attachments" in words(court.france, "court:cards", on="legion-guard")
    court.close()
    ours, theirs = (words(x, "play:canton", id="baden") for x in (court.france, court.austria))
    assert "Whetted Blades" in ours
    assert "Rust Bell" in theirs
    assert "1 combat card , face down" in theirs
    assert "Whetted Blades" not in theirs
    assert "With Guard Move… Back to the vault" in words(court.france, "court:vault")


def test_decoys_are_aimed_from_a_list_and_known_only_to_their_owner(court):
    amend(court, "france", powers={"deceit": 1})
    too_many = aim(court.france, "phantom_muster", mark="guard", cantons=["metz", "paris"])
    assert "You ticked 2 cantons, and may have 1." in too_many.text
    for canton in ("paris", "metz"):
        aim(court.france, "phantom_muster", mark="guard", cantons=[canton])
    assert "2 of 3 order slots free" in words(court.france, "court:rituals")
    court.close()
    assert "Your decoy of Guard" in words(court.france, "play:canton", id="metz")
    theirs = words(court.austria, "play:canton", id="metz")
    assert "Guard 20,000 men" in theirs
    assert "decoy" not in theirs


def test_a_remembered_legion_can_be_aimed_at_and_keeps_its_name(court):
    def recall(world):
        remind(world, "france", brno=Sighting(1, "austria", world.legions["grenadiers"]))

    court.rewrite(recall)
    amend(court, "france", powers={"destruction": 1})
    page = words(court.france, "court:aim", spell="rain_of_coals")
    assert "Grenadiers Austria, 15,000 men in Brno. Last seen in turn 1" in page
    assert "56% if it has none" in page
    aim(court.france, "rain_of_coals", mark="grenadiers")
    assert "Rain of Coals on Grenadiers (Austria)" in words(court.france, "play:game")
    court.close()
    assert "Rain of Coals on Grenadiers (Austria)" in words(court.france, "play:report")


def test_every_ritual_and_event_card_can_be_given_from_its_page(court):
    catalogue = court.world.codex.catalogue
    amend(court, "france", powers=dict.fromkeys(POWERS, 6))
    fields = {
        "rival": {"mark": "russia"},
        "enemy": {"mark": "austria"},
        "legion": {"mark": "hussars"},
        "own_legion": {"mark": "guard"},
        "mirror": {"mark": "guard", "cantons": ["metz"]},
        "canton": {"cantons": ["kiev"]},
    }
    for key, spell in (catalogue.rituals | catalogue.events).items():
        room = "court:rituals"
        if key in catalogue.events:
            room = "court:hand"
            amend(court, "france", vault=(Item("event", key, "france"),))
        assert f'id="{key}"' in court.france.read(room)
        assert aim(court.france, key, **fields.get(spell.aim, {})).status_code == 302, key
        page = words(court.france, "court:aim", spell=key)
        assert "would fail" not in page
        assert "nothing to aim" not in page
        court.france.post("court:clear", slot=1)


def test_the_terms_show_the_prize_that_is_then_paid(court):
    give(court.russia, "insult", target="france")
    court.close()
    assert "Answer it" in words(court.france, "play:diplomacy")
    answer(court.france, "answer_quarrel", give_way=False, **{"from": "russia"})
    court.close()
    terms, rival = {"goal": "cantons:1", "wager": 8, "term": 3}, {"rival": "russia"}
    refused = court.france.post("court:terms", query=rival, save=1, **terms)
    assert refused.status_code == 422
    assert "a wager of 2 Glory at most" in plain(refused.text)
    terms["wager"] = 2
    assert "Take 1 canton from Russia by turn 6: +5 Glory" in plain(
        court.france.post("court:terms", query=rival, **terms).text
    )
    court.france.post("court:terms", query=rival, save=1, **terms)
    court.close()
    assert "secret goal: take 1 canton from Russia" in words(court.france, "court:quarrels")
    before = court.world.states["france"].glory
    (goal,) = court.world.household("france").goals
    amend(court, "france", goals=(replace(goal, done=("lviv",)),))
    court.close()
    assert court.world.states["france"].glory == before + 2 + 5


def test_a_bid_that_loses_is_reported_as_set_aside_and_returned(court):
    lot = court.world.court.bazaar[-1].entry
    give(court.france, "bid", lot=lot, souls=8, brimstone=8, gall=8, obols=8)
    give(court.russia, "bid", lot=lot, souls=9, brimstone=9, gall=9, obols=9)
    court.close()
    report = words(court.france, "play:report")
    assert "You set aside 8 souls" in report
    assert "was returned" in report
    assert "You paid" not in report


def test_the_vault_counts_the_hit_points_that_a_power_adds_to_a_praetor(court):
    hand(court, "france", "praetor", "mother_quill")
    assert "17 hit points" in words(court.france, "court:vault")
    amend(court, "france", powers={"wrath": 3})
    assert "20 hit points" in words(court.france, "court:vault")


def test_needs_you_gathers_every_question_with_its_deadline_and_default(court):
    give(court.russia, "demand", target="france", resources=3)
    court.close()
    guard = court.world.legions["guard"].banner
    amend(
        court,
        "france",
        offers=(Offer(1, (Purse(souls=4), Purse(gall=2)), 1),),
        promotions=(Promotion(guard, (next(iter(court.world.codex.catalogue.abilities)),)),),
        dues=(Due("muster_tax", 1, 3),),
        vault=(),
    )
    for card in ("scandal", "triumph"):
        hand(court, "france", "event", card)
    needs = words(court.france, "play:needs")
    defaults = ["Keep 4 souls", "+2 Infantry", "Pay the tax", "Discard Scandal", "Refuse."]
    for default in defaults:
        assert f"Due when turn 3 closes. Silence means: {default}" in needs
    assert court.france.read("court:hall").count('class="card question open"') == len(defaults)
    answer(court.france, "level_up", legion="guard", gain="move")
    assert "4 need you" in words(court.france, "play:game")


def test_a_kind_with_no_page_of_its_own_falls_back_on_plain_buttons(court, monkeypatch):
    assert "demand_tribute" not in court.france.read("play:choose")
    monkeypatch.setattr("campaign_site.play.views.ordering.HOUSED", HOUSED - {DemandTribute})
    assert "demand_tribute" in court.france.read("play:choose")
    amend(court, "france", offers=(Offer(1, (Purse(souls=4), Purse(gall=2)), 1),))
    monkeypatch.setattr(
        Asked, "templates", ["court/questions/new.html", "court/questions/any.html"]
    )
    assert "Keep 4 souls Keep 2 gall" in words(court.france, "court:hall")


def test_the_chooser_and_diplomacy_send_court_orders_to_their_pages(court):
    chooser = court.france.read("play:choose")
    assert all(court.url(f"court:{room}") in chooser for room in ROOMS)
    assert f"{court.url('court:quarrels')}#rival-russia" in court.france.read("play:diplomacy")


def test_an_umpire_reads_every_household_and_whose_news_is_whose(court):
    hand(court, "russia", "card", "caltrops", Holder("cossacks"))
    give(court.russia, "demand_tribute")
    court.close()
    court.close()
    assert words(court.umpire, "court:bazaar").count("Holds") == 3
    assert "Russia was told: Tribute brought you" in words(court.umpire, "play:report")
    assert "At court Tribute brought you" in words(court.russia, "play:report")
    assert give(court.umpire, "demand_tribute").status_code == 422
    proxy = {"as": court.seat("russia").pk}
    assert "Left to spend" in words(court.umpire, "court:hall", **proxy)
    assert court.france.get("court:hall", **proxy).status_code == 403


def test_a_campaign_with_no_court_has_none_of_it(table):
    assert table.france.get("court:hall").status_code == 404
    assert "court/" not in table.france.read("play:game")


@pytest.mark.parametrize("action", ["give", "clear", "reply", "tribute", "aim"])
def test_bad_or_stale_input_is_refused_plainly(court, action):
    query = {"spell": "far_sight", "back": "nowhere"}
    junk = {"order": "{", "reply": "[]", "slot": 9, "cards": "x", "cantons": "atlantis"}
    assert court.france.post(f"court:{action}", query=query, **junk).status_code == 422
    assert court.france.post(f"court:{action}", query=query, turn=0).status_code == 409
    assert court.stranger().post(f"court:{action}", query=query).status_code == 404


def test_a_court_keeps_the_query_budgets(court):
    amend(court, "france", offers=(Offer(1, (Purse(souls=4), Purse(gall=2)), 1),))
    order = {"turn": court.turn.pk, "order": '{"order": "demand_tribute"}'}
    load_chart.cache_clear()
    with counted() as saving:
        court.france.client.post(court.url("play:give"), order, headers=HTMX)
    assert len(saving) <= 6, saving
    for page in ["play:game", *(f"court:{room}" for room in ROOMS)]:
        load_chart.cache_clear()
        with counted() as opening:
            court.france.read(page)
        assert len(opening) <= 5, (page, opening)
