"""A zone battle, and a twist with its standoff."""

import msgspec

from campaign_site.contests.deploying import FIRST_FORMATION, drawn_up
from campaign_site.encounters.deployments import zone_battles
from rules.field.marching import March
from tests.benchmarks.wide import mail
from tests.benchmarks.wide.places import Place
from tests.site.encounters.scenes import CONVENT


def zones(site):
    at = Place(site, "long")
    key, turn = at.engage("zones").id, at.turn.number
    yield mail.latest("move")
    yield at.get("encounters:battle", turn, key)
    yield at.get("api:zones").but("engaged")
    (battle,) = zone_battles(at.table.sitting)
    for who, camp in zip(("owner", "rival"), battle.camps, strict=True):
        brigades = msgspec.to_builtins(list(drawn_up(camp.army, FIRST_FORMATION).values()))
        stage = "sealed" if who == "owner" else "fought"
        yield at.post("encounters:battle", turn, key, who=who).but(stage)
        yield at.say("deploy", key, who=who, brigades=brigades).but(stage).then()
    yield at.get("encounters:battle", turn, key).but("fought")
    yield mail.latest("encounter")


def twist(site):
    young = Place(site, "hexes")
    yield young.rule("encounters:announce", **CONVENT | {"canton": young.open_ground()[0]})

    at = Place(site, "long")
    at.settle_on(battles="tabletop", supply=False)
    (canton, *camps), opened = at.open_ground(), at.turn.number
    terms = CONVENT | {"canton": canton, "last_turn": opened + 8}
    yield at.rule("encounters:announce", **terms).then()
    at.agree("war")
    seats = zip((at.seat, at.rival), camps, strict=True)
    at.close_with({seat: March(at.raise_for(seat, camp).id, (canton,)) for seat, camp in seats})
    key = at.world.twist_at(canton).id
    yield at.get("encounters:standoff", opened, key)
    yield from (at.get(page).but("contested") for page in ("encounters:list", "api:standoffs"))
    for act in ("encounters:table", "encounters:report"):
        yield at.get(act, key, who="umpire")
    for who, stage in (("owner", "sealed"), ("rival", "played")):
        yield at.post("encounters:standoff", opened, key, who=who, round=1, move="gain").but(stage)
        yield at.say("choose", key, who=who, round=1, choice={"choice": "gain"}).but(stage).then()
    yield at.rule("encounters:table", key).then()
    yield at.rule("encounters:report", key, winners=[at.seat.state.key])


SCENES = [zones, twist]
