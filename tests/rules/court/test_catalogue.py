"""Every entry, put to use."""

from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from rules import view
from rules.contests.clash import Fighter, fight
from rules.court.attachments import Attach, MakeCard
from rules.court.bazaar import Bid
from rules.court.events import PlayEvent
from rules.court.items import Holder, belongings
from rules.court.rituals import PerformRitual, RitualResisted
from rules.court.workings import CardsSeen, GoalsSeen, TreasurySeen
from rules.dice import Dice
from rules.world.catalogue.entries import POWERS, Catalogue
from rules.world.catalogue.loading import flaws
from rules.world.households import Decoy, Lot
from rules.world.pieces import Command, Item, Troops
from tests.rules.court.courts import CATALOGUE, MIGHTY, WORDS, court, funds, give, played
from tests.rules.positions import WAR, close_turn

CODEX = court().codex
LEAST = {"legions": 30, "praetors": 16, "artifacts": 16, "relics": 12, "places": 12, "moves": 12}
LEAST |= {"abilities": 20, "perks": 12, "cards": 12, "rituals": 15, "events": 20}
HOME = "france:guard@metz level=8", "paris owner=france value=1", "metz owner=france"


def test_there_is_enough_of_everything_and_each_has_flavour_and_text():
    assert {name: min(n, len(CATALOGUE.tables[name])) for name, n in LEAST.items()} == LEAST
    assert all(entry.flavour for entry in CODEX.entries.values())
    idle = [key for key in CODEX.entries if CODEX.describe(key, WORDS) == "It does nothing."]
    assert idle == ["empty_threat"]
    assert CODEX.describe("headlong", WORDS) == "+3 Melee. −2 Melee after each round."


@pytest.mark.parametrize("power", POWERS)
def test_every_level_opens_something_and_every_power_three_rituals(power):
    assert all(CODEX.opens(power, level, WORDS) for level in range(1, 7))
    assert sum(ritual.power == power for ritual in CATALOGUE.rituals.values()) >= 3


def test_a_catalogue_that_contradicts_itself_is_told_where():
    plain = msgspec.json.decode(msgspec.json.encode(CATALOGUE))
    plain["legions"]["flensers"]["abilities"] = ["juggling"]
    assert list(flaws(msgspec.convert(plain, Catalogue))) == [
        ("legions.flensers", "there is no 'juggling' among the abilities")
    ]
    plain["rituals"]["audit"]["aim"] = "canton"
    with pytest.raises(ValueError, match="'see_treasury' cannot be aimed at 'canton'"):
        msgspec.convert(plain, Catalogue)


@pytest.mark.parametrize("table", ["abilities", "praetors", "artifacts", "relics", "cards"])
def test_every_effect_of_every_entry_acts_in_a_clash(table):
    for key in CATALOGUE.tables[table]:
        effects = CODEX.effects(Troops(men=1, full=1, attachments=(Item("card", key),)))
        bearer, acted = Fighter(900_000, 1, (9, 9, 9), effects=effects), set()
        for n in (4, 20):
            foe = Fighter(900_000, 1, (n, n, n))
            clash = fight(bearer, foe, Dice(key), "", luck=True, rout=None)
            acted |= {trigger.effect for trigger in clash.triggers}
        assert acted == {each for each in effects if each.does not in ("glory", "stride")}


@pytest.mark.parametrize("table", ["legions", "praetors", "artifacts", "relics"])
def test_every_ware_can_be_bought_and_put_to_work(table):
    for key, entry in CATALOGUE.tables[table].items():
        world = court(*HOME)
        world.court.bazaar = (Lot(key, 9),)
        world = close_turn(world, france=Bid(key, *entry.price.amounts))
        if table == "legions":
            hired = world.at("paris")
            assert (hired.name, hired.men) == (entry.name, entry.troops.men)
            assert hired.abilities == entry.abilities
            assert funds(world, "france") == 120 - entry.price.total - entry.upkeep.total
            continue
        to = Holder(canton="paris") if table == "relics" else Holder("guard")
        world = close_turn(world, france=Attach(key, *to))
        assert [(item.entry, at) for item, at in belongings(world, "france")] == [(key, to)]
        for boon, amount in getattr(entry, "boons", {}).items():
            assert world.boon("france", boon) == amount


def test_every_perk_and_place_gives_its_boons():
    for key, entry in (CATALOGUE.perks | CATALOGUE.places).items():
        world = court(*HOME)
        if key in CATALOGUE.perks:
            world.court.amend("france", perks=(key,))
        else:
            world.court.places = {"paris": key}
        assert {boon: world.boon("france", boon) for boon in entry.boons} == entry.boons
        assert world.slots(Command("france")) == 2 + entry.boons.get("slots", 0)


def test_every_combat_card_can_be_made_and_wrath_strengthens_it():
    for key in CATALOGUE.cards:
        world = court(*HOME)
        world.court.amend("france", powers={"wrath": 6})
        after = close_turn(world, france=MakeCard(key, "guard"))
        assert after.legions["guard"].cards == (Item("card", key, "france", 3),)
    assert CODEX.describe("whetted_blades", WORDS, grade=3) == "+5 Melee."


AIMED = {
    "rival": {"target": "austria"},
    "enemy": {"target": "austria"},
    "legion": {"target": "austria", "subject": "hussars"},
    "own_legion": {"subject": "guard"},
    "mirror": {"subject": "guard", "cantons": ("paris",)},
    "canton": {"cantons": ("krakow",)},
}


def shows(working, was, now, told, state, havoc):
    """Whether what a working's text says has befallen the state, compared with a quiet turn."""
    n, house, hussars = working.amount, now.household(state), now.legions.get("hussars")
    gained = funds(now, state) - funds(was, state)
    loot = [item.entry for item in now.household("france").vault]
    return {
        "gain": lambda: gained == n,
        "ruin": lambda: gained == -n,
        "steal": lambda: -gained == n == funds(now, "france") - funds(was, "france"),
        "purloin": lambda: "rust_bell" in loot,
        "bribe": lambda: "mother_quill" in loot,
        "glory": lambda: now.states[state].glory - was.states[state].glory == n,
        "omen": lambda: now.boon(state, working.boon) - was.boon(state, working.boon) == n,
        "tax": lambda: [(due.resources, due.glory) for due in house.dues] == [(2, n)],
        "plague": lambda: hussars.men == 10_000 - 1_000 * n,
        "draw": lambda: len(house.hand) == 1,
        "unmask": lambda: not now.household("austria").decoys,
        "see_treasury": lambda: told("france", TreasurySeen)[0].items[0] == "rust_bell",
        "see_cards": lambda: told("france", CardsSeen)[0].cards[0][0].entry == "caltrops",
        "see_goals": lambda: told("france", GoalsSeen) == [GoalsSeen("austria", ())],
        "harm": lambda: hussars.men == 10_000 - 1_000 * (n + havoc),
        "destroy": lambda: not hussars,
        "strip": lambda: not hussars.cards,
        "restore": lambda: now.legions["guard"].men == 1_000 * (1 + n),
        "promote": lambda: house.promotions[0].legion.id == "guard",
        "decoys": lambda: [decoy.canton for decoy in house.decoys] == ["paris"],
        "scry": lambda: "hussars" in view(now, "france").legions,
        "host": lambda: now.court.hosts[0].until == 2 + working.turns,
        "twist": lambda: [twist.prize for twist in now.twists.values()] == [n],
        "restock": lambda: not {x.entry for x in now.court.bazaar} & {"anvil_brood"},
    }[working.does]()


@pytest.mark.parametrize("key", CATALOGUE.rituals | CATALOGUE.events)
def test_every_ritual_and_event_card_does_what_its_text_says(key):
    spell = CODEX.entries[key]
    world = court(*HOME, "austria:hussars@krakow", "brunn owner=austria", wars=WAR)
    world.place(replace(world.legions["guard"], men=1_000, full=20_000, melee=20))
    if spell.aim == "world":
        world.place(replace(world.legions["guard"], men=20_000))
    world.states["austria"] = replace(world.states["austria"], glory=50)
    world.court.amend("france", powers=MIGHTY)
    world.court.amend("austria", decoys=(Decoy("x", "hussars", "brunn", 1, 9),))
    give(world, "austria", "artifact", "rust_bell")
    give(world, "austria", "praetor", "mother_quill")
    give(world, "austria", "card", "caltrops", Holder("hussars"))
    if key in CATALOGUE.events:
        give(world, "france", "event", key)
    kind = PlayEvent if key in CATALOGUE.events else PerformRitual
    order = kind(key, **AIMED.get(spell.aim, {}))
    tries = (played(world, str(seed), france=order) for seed in count())
    now, told = next(each for each in tries if not each[1]("austria", RitualResisted))
    was = close_turn(world)
    was.court.amend("france", treasury=was.household("france").treasury - spell.price)
    own = spell.aim in ("self", "own_legion", "mirror")
    states = world.states if spell.aim == "anyone" else ["france" if own else "austria"]
    havoc = world.boon("france", "havoc")
    for working in spell.workings:
        assert any(shows(working, was, now, told, state, havoc) for state in states)
