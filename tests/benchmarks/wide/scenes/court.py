"""The court's orders and questions, a household with everything, and a single combat."""

from msgspec.structs import replace

from campaign_site.orders.sheets import read_sheets
from rules.codec import encode
from rules.court.items import VAULT, put
from rules.court.tribute import DemandTribute, KeepTribute
from rules.world.catalogue.entries import POWERS, TOP_LEVEL
from rules.world.catalogue.purse import Purse
from rules.world.households import Goal, Quarrel
from rules.world.pieces import Item
from rules.world.treaties import Vendetta
from tests.benchmarks.wide.places import Place
from tests.site.court.courts import ROOMS
from tests.site.duels.challenges import QUILL, USHER, chained


def _enrich(at):
    """The owner can pay for anything, and has a slot free."""
    state = at.seat.state.key
    at.table.rewrite(lambda world: world.court.amend(state, treasury=Purse(99, 99, 99, 99)))
    at.grant_points(at.seat)
    read_sheets(at.table.sitting)[at.seat.pk].write({1: None})


def tribute(site):
    at = Place(site, "long")
    at.settle_on()
    yield at.post("court:give", order=encode(DemandTribute()).decode(), slot=1)
    yield at.post("court:clear", slot=1)
    at.close_with({at.seat: DemandTribute()})
    offer = at.world.household(at.seat.state.key).offers[0]
    kept = KeepTribute(offer.slot, tuple(range(offer.keep)))
    yield at.get("court:hall").but("tribute")
    yield at.post("court:tribute", slot=offer.slot, cards=kept.cards)
    yield at.post("court:reply", reply=encode(kept).decode())


def sorcery(site):
    """With every power at its height, so that every ritual and card is on offer."""
    at = Place(site, "long")
    powers = dict.fromkeys(POWERS, TOP_LEVEL)
    at.table.rewrite(lambda world: world.court.amend(at.seat.state.key, powers=powers))
    _enrich(at)
    yield from (at.get(f"court:{room}").but("all powers") for room in ROOMS)
    by_aim = {ritual.aim: key for key, ritual in at.world.codex.catalogue.rituals.items()}
    for aim, spell in by_aim.items():
        yield at.get("court:aim", spell=spell).but(aim)
    for aim, fields in (("canton", {"cantons": [at.far]}), ("rival", {})):
        yield at.post("court:aim", query={"spell": by_aim[aim]}, **fields).but(aim)


def vendetta(site):
    at = Place(site, "long")
    ours, theirs = at.seat.state.key, at.rival.state.key
    at.settle_on()
    at.agree("peace")
    _enrich(at)

    def defy(world):
        world.court.quarrels = (Quarrel("demand", ours, theirs, 2, 1, defied=True),)

    at.table.rewrite(defy)
    yield at.get("court:terms", rival=theirs)
    yield at.post("court:terms", query={"rival": theirs}, save=1)

    def call_out(world):
        world.court.quarrels = ()
        combat = Vendetta(ours, theirs, 4, world.turn - 1, world.turn, single_combat=True)
        world.treaties = replace(world.treaties, vendettas=(combat,))
        world.court.amend(ours, goals=(Goal(theirs, "single_combat"),))
        for state, praetor in ((ours, USHER), (theirs, QUILL)):
            put(world, Item("praetor", praetor, state), VAULT)

    at.table.rewrite(call_out)
    yield at.get("duels:list").but("called out")
    yield at.post("duels:train", praetor=USHER, lesson="hit_points")
    yield at.get("duels:chain", theirs, USHER)
    yield at.post("duels:chain", theirs, USHER, **chained("sweep", "parry")).then()
    yield at.post("duels:withdraw", theirs)
    fought_in = at.turn.number
    at.close_with()
    yield at.get("duels:fought", fought_in)
    yield at.get("duels:list").but("fought")


SCENES = [tribute, sorcery, vendetta]
