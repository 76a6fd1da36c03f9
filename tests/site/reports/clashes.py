"""Clashes in which much happens."""

from msgspec.structs import replace

from rules.world.pieces import Item
from tests.site.campaigns import Table, road_briefing


def eventful_clash(**changes):
    """In turn 2 the Guard attacks the Hussars, both with abilities and a card."""
    table = Table(road_briefing(settings={"court": True, "luck": True}, **changes))
    table.close()

    def arm(world):
        for key, card, abilities in (
            ("guard", "whetted_blades", ("ambush", "rending", "relentless")),
            ("hussars", "empty_threat", ("dread_word", "thorned", "many_headed")),
        ):
            cards = (Item("card", card, world.legions[key].state),)
            men = {"men": 30_000, "full": 30_000}
            world.place(replace(world.legions[key], abilities=abilities, attachments=cards, **men))

    table.rewrite(arm)
    table.france.march("guard", "ulm")
    table.close()
    return table
