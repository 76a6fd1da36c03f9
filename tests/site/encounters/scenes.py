"""Campaigns with a zone battle or a twist under way, and the forms that play them."""

import re
from html import unescape

from campaign_site.campaigns.models import new_secret
from tests.site.campaigns import Table, legion, road_briefing

DEFENCE = "rear0 rear1 rear2 rear3 rear4 centre0 centre1 centre3 front1 front3"
PASSIVE = dict.fromkeys(DEFENCE.split(), "defend")
# Three attackers that no brigade or reserve of `PASSIVE` can stop.
THRUST = PASSIVE | {
    **dict.fromkeys(("centre1", "front1", "front3"), "attack"),
    **dict.fromkeys(("centre1_strength", "front1_strength", "front3_strength"), 2),
}
CONVENT = {
    "title": "The convent",
    "story": "Deserters besiege it.",
    "canton": "linz",
    "prize": 50,
    "last_turn": 9,
    "neutrals": "Deserters",
    "men": 4_000,
    **{"level": 1, "ranged": 0, "melee": 1, "infernal": 0},
}


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def collision(humans=None, **changes):
    """The Guard has engaged the Hussars at Ulm. `table.battle` is the address of its page."""
    table = Table(road_briefing(settings={"battles": "zones"}, **changes), humans)
    table.france.march("guard", "ulm")
    table.close()
    table.battle = "encounters:battle", 2, table.world.engagements[0].id
    return table


def rule(table, name, *args, **fields):
    return table.umpire.post(name, *args, **{"reason": "For sport", "token": new_secret()} | fields)


def before_the_twist(humans=None, **settings):
    """France and Russia, at peace, stand on either side of Linz."""
    legions = [
        legion("guard", "france", "ulm", 20_000, melee=8),
        legion("cossacks", "russia", "vienna", 12_000, infernal=5),
        legion("grenadiers", "austria", "krakow", 15_000, melee=6),
    ]
    cantons = road_briefing().cantons
    open_road = [{"id": c.id, "name": c.name, "neighbours": c.neighbours} for c in cantons]
    settings = {"supply": False} | settings
    briefing = road_briefing(legions=legions, cantons=open_road, wars=[], settings=settings)
    table = Table(briefing, humans)
    # What the neutrals' bot does follows from the seed.
    table.campaign.seed = "a convent"
    table.campaign.save(update_fields=["seed"])
    return table


def contested(humans=None, **settings):
    """Both have come for the convent. `table.standoff` is the address of its page."""
    table = before_the_twist(humans, **settings)
    assert rule(table, "encounters:announce", **CONVENT).status_code == 302
    for state, key in (("france", "guard"), ("russia", "cossacks")):
        order = f'{{"order": "march", "legion": "{key}", "path": ["linz"]}}'
        if state in table.people:
            table.people[state].post("play:give", order=order)
        else:
            table.umpire.post("play:give", query={"as": table.seat(state).pk}, order=order)
    table.close()
    table.twist = table.world.twist_at("linz").id
    table.standoff = "encounters:standoff", 1, table.twist
    return table


def standoff_of(table):
    twist = table.world.twist_at("linz")
    return twist.contest.standoff if twist and twist.contest else None
