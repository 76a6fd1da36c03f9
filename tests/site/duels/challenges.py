"""A campaign in which France has called Russia out."""

from msgspec.structs import replace

from rules.court.items import VAULT, put
from rules.world.catalogue.purse import Purse
from rules.world.households import Goal
from rules.world.pieces import Item
from rules.world.treaties import Vendetta
from tests.site.campaigns import Table, road_briefing

USHER, QUILL, BARON = "orzabel_the_usher", "mother_quill", "baron_scoria"


def chained(*moves):
    return {f"move{place}": move for place, move in enumerate(moves, 1)}


def called_out(**changes):
    """Turn 2. They fight by turn 3: France has the Usher and the Baron, and Russia has Quill."""
    table = Table(road_briefing(settings={"court": True}, **changes))
    table.close()

    def quarrel(world):
        vendetta = Vendetta("france", "russia", 4, 1, 3, single_combat=True)
        world.treaties = replace(world.treaties, vendettas=(vendetta,))
        world.court.amend("france", goals=(Goal("russia", "single_combat"),))
        for state, praetor in (("france", USHER), ("france", BARON), ("russia", QUILL)):
            put(world, Item("praetor", praetor, state), VAULT)
            world.court.amend(state, treasury=Purse(6, 6, 6, 6))

    table.rewrite(quarrel)
    return table
