"""Battles that stay open, their legions pinned, while the campaign plays on."""

from collections.abc import Container, Iterable, Mapping

from msgspec.structs import replace

from rules.contests.clash import ROLES, Winner
from rules.contests.zones import Deployment
from rules.field.battles import Battle, battle_for, clash, conclude, gather
from rules.field.zone_battles import Brigades, Deployments, armies, fight_zones
from rules.world.briefing import Men
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import Banner, Engagement, Legion, Party
from rules.world.play import Event, IllegalStepError, Play, Step
from rules.world.position import Position, World


class EngagementOpened(Event, frozen=True):
    battle: str
    canton: CantonId
    attacker: StateId | None
    defender: StateId | None


class EngagementCalledOff(Event, frozen=True):
    battle: str
    canton: CantonId


class Reported(Event, frozen=True):
    """Each present legion's losses on the table."""

    battle: str
    canton: CantonId
    losses: tuple[tuple[Banner, int], ...]


def attack(play: Play, attacker: Legion, canton: CantonId, label: str) -> None:
    world = play.world
    battle_id = play.dice.new_id(label)
    defender = world.at(canton)
    if not defender or world.settings.battles == "clash" or world.turn >= world.settings.final_turn:
        clash(play, battle_for(world, battle_id, attacker, canton))
        return
    engagement = Engagement(battle_id, canton, world.turn, _alone(attacker), _alone(defender))
    world.engagements.append(engagement)
    _pin(world, engagement.legions, True)
    play.announce(EngagementOpened(battle_id, canton, attacker.state, defender.state))


def _alone(principal: Legion) -> Party:
    return Party((principal.state,) if principal.state else (), (principal.id,))


def _pin(world: World, legions: Iterable[LegionId], pinned: bool) -> None:
    for legion in filter(None, map(world.legions.get, legions)):
        world.place(replace(legion, pinned=pinned))


def fix_who_is_present(play: Play) -> None:
    world = play.world
    for place, engagement in enumerate(world.engagements):
        if engagement.opened == world.turn:
            attacker = world.legions[engagement.attacker.legions[0]]
            defender = world.legions[engagement.defender.legions[0]]
            world.engagements[place] = engagement = replace(
                engagement,
                attacker=gather(world, engagement.canton, attacker.state, attacker, defender.state),
                defender=gather(world, engagement.canton, defender.state, defender, attacker.state),
            )
            _pin(world, engagement.legions, True)


def release(world: World, engagement: Engagement) -> Battle:
    """Closes an engagement and frees its legions, for it to be settled or called off."""
    world.engagements.remove(engagement)
    _pin(world, engagement.legions, False)
    return Battle(engagement.id, engagement.canton, engagement.attacker, engagement.defender)


def call_off(play: Play, engagement: Engagement) -> None:
    release(play.world, engagement)
    play.announce(EngagementCalledOff(engagement.id, engagement.canton))


def call_off_where_at_peace(play: Play) -> None:
    for engagement in list(play.world.engagements):
        parties = engagement.attacker, engagement.defender
        if not play.world.treaties.hostile(*(next(iter(p.states), None) for p in parties)):
            call_off(play, engagement)


def falls_due(position: Position, engagement: Engagement) -> int:
    """The turn whose closing settles an engagement, unless it is booked or disputed."""
    settings = position.settings
    waits = settings.table_turns if settings.battles == "tabletop" else 0
    return min(engagement.opened + waits + 1, settings.final_turn)


def settle_overdue(
    play: Play, held: Container[CantonId], deployments: Mapping[CantonId, Deployments]
) -> None:
    world = play.world
    for engagement in list(world.engagements):
        waiting = engagement.canton in held and world.turn < world.settings.final_turn
        if world.settings.battles == "zones":
            said = deployments.get(engagement.canton, Deployments())
            fight_zones(play, release(world, engagement), said)
        elif world.turn >= falls_due(world, engagement) and not waiting:
            clash(play, release(world, engagement))


def engagement_for(position: Position, canton: CantonId) -> Engagement:
    if engagement := position.engagement_at(canton):
        return engagement
    raise IllegalStepError(f"there is no engagement at {position.board[canton].name}")


class Settle(Step, frozen=True):
    """The umpire has an engagement settled as a clash."""

    canton: CantonId

    def run(self, play: Play) -> None:
        clash(play, release(play.world, engagement_for(play.world, self.canton)))


class Deploy(Step, frozen=True):
    """A zone battle is fought. A bot deploys for a side that is left out."""

    canton: CantonId
    attacker: Brigades | None = None
    defender: Brigades | None = None

    def run(self, play: Play) -> None:
        world = play.world
        engagement = engagement_for(world, self.canton)
        if world.settings.battles != "zones":
            raise IllegalStepError("this campaign's battles are not fought in zones")
        said = self.attacker, self.defender
        for role, army, brigades in zip(ROLES, armies(world, engagement), said, strict=True):
            if brigades is not None and (reason := army.fault(Deployment(brigades, army.reserve))):
                raise IllegalStepError(f"the {role} cannot deploy so: {reason}")
        fight_zones(play, release(world, engagement), Deployments(*said))


class Report(Step, frozen=True):
    """The result of a battle fought on the table."""

    canton: CantonId
    winner: Winner
    losses: dict[LegionId, Men] = {}
    withdraw_to: CantonId | None = None

    def run(self, play: Play) -> None:
        world = play.world
        engagement = engagement_for(world, self.canton)
        for legion, men in self.losses.items():
            if legion not in engagement.legions:
                raise IllegalStepError(f"the legion {legion!r} is not present")
            if men > (had := world.legions[legion].men):
                raise IllegalStepError(
                    f"{world.legions[legion].name} has {had} men, so cannot lose {men}"
                )
        losses = tuple((world.legions[x].banner, self.losses.get(x, 0)) for x in engagement.legions)
        detail = Reported(engagement.id, self.canton, losses)
        battle = release(world, engagement)
        conclude(
            play, battle, "tabletop", detail, self.winner, self.losses, withdraw_to=self.withdraw_to
        )
