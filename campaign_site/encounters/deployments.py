"""Open zone battles and their sealed deployments. Whatever writes needs the campaign's lock."""

from dataclasses import dataclass
from functools import cached_property

import msgspec
from msgspec.structs import replace

from campaign_site.encounters.voices import is_awaited, speaks_as, voice_of
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.states.models import Seat
from campaign_site.turns.between import take_step
from rules.contests.clash import ROLES, Role
from rules.contests.zones import Army, Deployment
from rules.field.engagements import Deploy
from rules.field.zone_battles import Brigades, Deployments, armies, legal
from rules.world.pieces import Engagement
from rules.world.position import View


@dataclass
class Camp:
    """One side of a battle."""

    role: Role
    seat: Seat | None
    # With its face-down cards: for its own commander's eyes alone.
    army: Army
    # None too if an amendment has left the army unable to deploy as it was told.
    deployment: Deployment | None


@dataclass
class ZoneBattle:
    """It holds both sides' secrets."""

    sitting: Sitting
    engagement: Engagement
    sealed: dict[str, Brigades]

    @cached_property
    def camps(self) -> list[Camp]:
        world, engagement = self.sitting.world, self.engagement
        principals = (
            world.legions[p.legions[0]] for p in (engagement.attacker, engagement.defender)
        )
        return [
            Camp(
                role,
                voice_of(self.sitting, x.state, x.id),
                army,
                legal(army, self.sealed.get(role)),
            )
            for role, x, army in zip(ROLES, principals, armies(world, engagement), strict=True)
        ]

    @property
    def place(self) -> str:
        return self.sitting.world.board[self.engagement.canton].name

    @property
    def toll(self) -> int:
        """The men that one breakthrough kills."""
        world, parties = self.sitting.world, (self.engagement.attacker, self.engagement.defender)
        return world.settings.zones.losses(1, min(world.legions[p.legions[0]].men for p in parties))

    @property
    def awaited(self) -> list[Seat]:
        silent = (camp.seat for camp in self.camps if not camp.deployment)
        return [seat for seat in silent if seat and is_awaited(self.sitting, seat)]

    @property
    def said(self) -> Deployments:
        return Deployments(*(c.deployment.brigades if c.deployment else None for c in self.camps))

    def url(self, visit: Visit, **query: object) -> str:
        return visit.url("encounters:battle", self.sitting.world.turn, self.engagement.id, **query)

    def camp_of(self, visit: Visit) -> Camp | None:
        return next((camp for camp in self.camps if speaks_as(visit, camp.seat)), None)

    def facing(self, camp: Camp) -> Camp:
        return next(other for other in self.camps if other is not camp)

    def enemy_in(self, view: View, camp: Camp) -> Army:
        """The army that a camp faces, as far as its commander's view shows it."""
        attacker, defender = (
            replace(party, legions=tuple(x for x in party.legions if x in view.legions))
            for party in (self.engagement.attacker, self.engagement.defender)
        )
        seen = armies(view, replace(self.engagement, attacker=attacker, defender=defender))
        return seen[ROLES.index(self.facing(camp).role)]

    def seal(self, camp: Camp, deployment: Deployment) -> bool:
        """Saves a deployment, and fights the battle if it was the last awaited. Says if it was."""
        # The enemy sees that it has deployed, but not that it has thought again.
        aware = [camp] if camp.deployment else self.camps
        camp.deployment = deployment
        if not self.awaited:
            take_step(
                self.sitting, Deploy(self.engagement.canton, *msgspec.structs.astuple(self.said))
            )
            drop_spent_deployments(self.sitting)
            return True
        self.sitting.campaign.deployments.update_or_create(
            battle=self.engagement.id,
            role=camp.role,
            defaults={"brigades": msgspec.to_builtins(deployment.brigades)},
        )
        self.sitting.turn.change(each.seat.state.key for each in aware if each.seat)
        return False


def zone_battles(sitting: Sitting) -> list[ZoneBattle]:
    battles = {each.id: ZoneBattle(sitting, each, {}) for each in sitting.world.zone_engagements}
    for row in sitting.campaign.deployments.filter(battle__in=battles) if battles else ():
        battles[row.battle].sealed[row.role] = msgspec.convert(row.brigades, Brigades)
    return list(battles.values())


def drop_spent_deployments(sitting: Sitting) -> None:
    open_battles = [engagement.id for engagement in sitting.world.engagements]
    sitting.campaign.deployments.exclude(battle__in=open_battles).delete()
