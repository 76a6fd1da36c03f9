"""An engagement fought as a zone battle."""

from msgspec import Struct
from msgspec.structs import replace

from rules.contests.clash import ROLES, Winner
from rules.contests.zones import (
    Army,
    Brigade,
    Deployment,
    Result,
    bot_deployment,
    campaign_army,
    fight,
)
from rules.field.battles import Battle, conclude, fighter
from rules.world.ids import CantonId
from rules.world.pieces import Banner, Engagement, Party
from rules.world.play import Event, Play
from rules.world.position import Position

Brigades = tuple[Brigade, ...]


class Deployments(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A bot deploys for a side that has none."""

    attacker: Brigades | None = None
    defender: Brigades | None = None


class ZonesFought(Event, frozen=True):
    """What those present learn. The attacker comes first in each pair, and is `result.home`."""

    battle: str
    canton: CantonId
    principals: tuple[Banner, Banner]
    supporters: tuple[tuple[Banner, ...], tuple[Banner, ...]]
    deployments: tuple[Deployment, Deployment]
    by_bot: tuple[bool, bool]
    result: Result


def armies(position: Position, battle: Engagement | Battle) -> tuple[Army, Army]:
    """The attacker's and the defender's. Each principal's view holds all that its own needs.

    The other's, as a view has it, lacks whatever its face-down cards add.
    """
    return _army(position, battle.attacker), _army(position, battle.defender)


def _army(position: Position, party: Party, *, with_cards: bool = True) -> Army:
    principal, *supporters = (position.legions[legion] for legion in party.legions)
    if not with_cards:
        shown = tuple(item for item in principal.attachments if item not in principal.cards)
        principal = replace(principal, attachments=shown)
    host = fighter(principal, supporters)
    values = sum(host.values) + sum(host.support)
    # What lowers the enemy counts for its bearer instead, so no army hangs on a hidden card.
    values += sum(e.amount for e in position.effects(principal) if e.does in ("raise", "lower"))
    led = any(item.kind == "praetor" for item in principal.attachments)
    return campaign_army(values, host.level, led, position.settings.zones)


def legal(army: Army, brigades: Brigades | None) -> Deployment | None:
    deployment = Deployment(brigades or (), army.reserve)
    return None if army.fault(deployment) else deployment


def armies_as_seen(position: Position, battle: Engagement | Battle) -> tuple[Army, Army]:
    """Each as its enemy knows it. A bot knows no more than a player would."""
    attacker, defender = battle.attacker, battle.defender
    return _army(position, attacker, with_cards=False), _army(position, defender, with_cards=False)


def fight_zones(play: Play, battle: Battle, said: Deployments) -> None:
    world = play.world
    hosts = armies(world, battle)
    given = legal(hosts[0], said.attacker), legal(hosts[1], said.defender)
    seen = armies_as_seen(world, battle)
    home, away = (
        given[n] or bot_deployment(hosts[n], seen[1 - n], play.dice, f"zones/{battle.id}/{role}")
        for n, role in enumerate(ROLES)
    )
    result = fight(home, away)
    attacker, *helping = (world.legions[legion] for legion in battle.attacker.legions)
    defender, *holding = (world.legions[legion] for legion in battle.defender.legions)
    smaller = min(attacker.men, defender.men)
    losses = {
        legion.id: min(legion.men, world.settings.zones.losses(assault.breakthroughs, smaller))
        for legion, assault in ((attacker, result.away), (defender, result.home))
    }
    detail = ZonesFought(
        battle.id,
        battle.canton,
        (attacker.banner, defender.banner),
        (tuple(x.banner for x in helping), tuple(x.banner for x in holding)),
        (home, away),
        (not given[0], not given[1]),
        result,
    )
    winner: Winner = ROLES[result.margin < 0] if result.margin else "draw"
    conclude(play, battle, "zones", detail, winner, losses)
