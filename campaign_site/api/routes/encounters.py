"""Zone battles and standoffs. Every write answers with the list as it then stands."""

from typing import Self

from django.http import HttpRequest
from django.utils.text import capfirst
from msgspec import Struct
from ninja import Router

from campaign_site.api.access import desk_at, locked_desk
from campaign_site.api.wire import Said, read, shapes
from campaign_site.campaigns.refusals import RefusedError, StaleError
from campaign_site.contests.deploying import FIRST_FORMATION
from campaign_site.contests.fields import drawn_up
from campaign_site.encounters import moves
from campaign_site.encounters.choices import OpenStandoff, open_standoffs
from campaign_site.encounters.deployments import Camp, ZoneBattle, zone_battles
from campaign_site.encounters.queueing import queueable
from campaign_site.journal.visits import Visit
from rules.contests.clash import Role
from rules.contests.standoff import Choice, Standoff
from rules.contests.zones import Army, Brigade, IllegalDeploymentError
from rules.world.ids import CantonId, StateId

router = Router(tags=["encounters"])


class ZoneField(Struct):
    """`enemy` is as far as you can see it. `start` is a legal deployment with no points spent."""

    id: str
    canton: CantonId
    role: Role
    army: Army
    enemy: Army
    start: list[Brigade]
    sealed: tuple[Brigade, ...] | None
    enemy_awaited: bool

    @classmethod
    def of(cls, visit: Visit, battle: ZoneBattle, camp: Camp) -> Self:
        return cls(
            id=battle.engagement.id,
            canton=battle.engagement.canton,
            role=camp.role,
            army=camp.army,
            enemy=battle.enemy_in(visit.view, camp),
            start=list(drawn_up(camp.army, FIRST_FORMATION).values()),
            sealed=camp.deployment.brigades if camp.deployment else None,
            enemy_awaited=battle.facing(camp).seat in battle.awaited,
        )


class Deploying(Said):
    brigades: list[Brigade]


class StandoffSeat(Struct):
    """`choices` are those of the open `round`, and `sealed` what you have chosen, by round."""

    id: str
    canton: CantonId
    seat: StateId
    round: int
    table: Standoff
    choices: list[Choice]
    sealed: dict[int, Choice]
    awaited: list[StateId]

    @classmethod
    def of(cls, standoff: OpenStandoff, seat: StateId) -> Self:
        table = standoff.contest.standoff
        return cls(
            id=standoff.twist.id,
            canton=standoff.twist.canton,
            seat=seat,
            round=standoff.round,
            table=table,
            choices=table.choices(seat),
            sealed=standoff.sealed.get(seat, {}),
            awaited=standoff.said.awaited(table),
        )


class ChoosingMove(Said):
    """A later `round` queues the choice, and a null `choice` withdraws it."""

    round: int
    choice: Choice | None


@router.get("/{slug:slug}/zones", openapi_extra=shapes(gives=list[ZoneField]))
def zones(request: HttpRequest, slug: str) -> list[ZoneField]:
    """The zone battles for which you deploy."""
    visit = desk_at(request, slug).visit
    battles = zone_battles(visit.sitting)
    return [ZoneField.of(visit, each, camp) for each in battles if (camp := each.camp_of(visit))]


@router.post(
    "/{slug:slug}/zones/{key}", openapi_extra=shapes(takes=Deploying, gives=list[ZoneField])
)
def deploy(request: HttpRequest, slug: str, key: str) -> list[ZoneField]:
    """Seals a deployment. If the enemy is not awaited, the battle is fought and leaves the list."""
    said = read(request, Deploying)
    with locked_desk(request, slug) as desk:
        desk.check_turn(said.turn_id)
        visit = desk.visit
        battle = next((x for x in zone_battles(visit.sitting) if x.engagement.id == key), None)
        if not battle:
            raise StaleError("That was not saved: no such battle is open.")
        camp = moves.own_camp(visit, battle)
        try:
            deployment = camp.army.deploy(said.brigades)
        except IllegalDeploymentError as error:
            raise RefusedError(f"{capfirst(str(error))}.") from None
        moves.deploy(visit, battle, camp, deployment)
    return zones(request, slug)


@router.get("/{slug:slug}/standoffs", openapi_extra=shapes(gives=list[StandoffSeat]))
def standoffs(request: HttpRequest, slug: str) -> list[StandoffSeat]:
    """The standoffs in which you choose."""
    visit = desk_at(request, slug).visit
    found = open_standoffs(visit.sitting)
    return [StandoffSeat.of(each, seat) for each in found if (seat := each.seat_of(visit))]


def _check_choice(standoff: OpenStandoff, seat: StateId, number: int, choice: Choice) -> None:
    table = standoff.contest.standoff
    if number == standoff.round and (fault := table.fault(seat, choice)):
        raise RefusedError(f"{capfirst(fault)}.")
    if choice not in queueable(table, seat, number).values():
        raise RefusedError(f"That is not one of the moves on offer for round {number}.")


@router.post(
    "/{slug:slug}/standoffs/{key}",
    openapi_extra=shapes(takes=ChoosingMove, gives=list[StandoffSeat]),
)
def choose(request: HttpRequest, slug: str, key: str) -> list[StandoffSeat]:
    """Seals a choice. A round is played as soon as it awaits nobody."""
    said = read(request, ChoosingMove)
    with locked_desk(request, slug) as desk:
        desk.check_turn(said.turn_id)
        visit = desk.visit
        standoff = next((x for x in open_standoffs(visit.sitting) if x.twist.id == key), None)
        if not standoff:
            raise StaleError("That was not saved: no such standoff is open.")
        seat = moves.chooser_for(visit, standoff, said.round)
        if said.choice:
            _check_choice(standoff, seat, said.round, said.choice)
            moves.choose(visit, standoff, seat, said.round, said.choice)
        else:
            standoff.withdraw(seat, said.round)
    return standoffs(request, slug)
