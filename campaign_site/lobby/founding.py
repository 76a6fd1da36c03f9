"""From a briefing to a running campaign."""

from datetime import timedelta

from django.db import transaction
from msgspec.structs import replace

from campaign_site.campaigns.models import Campaign
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cantons.charts import store_map
from campaign_site.cantons.liveries import liveries
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.writing import write_step
from campaign_site.players.models import Player
from campaign_site.states.models import Seat, State
from campaign_site.turns.clock import begin
from campaign_site.turns.opening import open_turn
from rules.codec import encode
from rules.world.atlas import Atlas
from rules.world.briefing import Briefing, CantonPlan
from rules.world.opening import open_world, with_catalogue


@transaction.atomic
def found(
    briefing: Briefing,
    creator: Player,
    *,
    name: str,
    turn_length: timedelta | None,
    listed: bool = False,
    solo: bool = False,
) -> Campaign:
    """A campaign with every seat open."""
    world = open_world(briefing)
    briefing = with_catalogue(briefing)
    holdings = tuple(
        CantonPlan(c.id, owner=c.owner, stronghold=c.stronghold)
        for c in briefing.cantons
        if c.owner or c.stronghold
    )
    campaign = Campaign.objects.create(
        name=name,
        turn_length=turn_length,
        listed=listed,
        solo=solo,
        map=store_map(briefing),
        theme=briefing.theme,
        briefing_json=encode(replace(briefing, cantons=holdings, atlas=Atlas())),
    )
    campaign.umpires.add(creator)
    states = State.objects.bulk_create(
        State(
            campaign=campaign, key=key, name=livery.name, colour=livery.colour, emblem=livery.emblem
        )
        for key, livery in liveries(briefing.states).items()
    )
    seats = Seat.objects.bulk_create(
        Seat(campaign=campaign, state=state, number=number, title=title)
        for state, plan in zip(states, briefing.states, strict=True)
        for number, title in enumerate(plan.commands or [""], 1)
    )
    open_turn(campaign, seats, write_step(campaign, world, kind="opening", number=0, turn=0), 1)
    return campaign


def _check_gathering(sitting: Sitting) -> None:
    if not sitting.campaign.is_gathering:
        raise RefusedError("The campaign has begun, so only its umpire can change who plays.")


def _seat(sitting: Sitting, seat_id: int) -> Seat:
    _check_gathering(sitting)
    for seat in sitting.seats:
        if seat.pk == seat_id:
            return seat
    raise RefusedError("This campaign has no such seat.")


def assign(sitting: Sitting, seat_id: int, player: Player | None = None, member: str = "") -> None:
    """Gives an open seat to a player, who leaves any other, or to a member with no account."""
    seat = _seat(sitting, seat_id)
    if seat.is_human and (seat.player, seat.member) != (player, member):
        raise RefusedError(f"{seat} has been taken by {seat.occupant}.")
    if player and (former := sitting.seat_of(player)):
        vacate(sitting, former.pk)
    seat.player, seat.member = player, member
    seat.save(update_fields=["player", "member"])
    sitting.turn.change()


def vacate(sitting: Sitting, seat_id: int) -> None:
    seat = _seat(sitting, seat_id)
    seat.player, seat.member = None, ""
    seat.save(update_fields=["player", "member"])
    sitting.turn.change()


def start(sitting: Sitting, bot: str = "plain") -> None:
    """Bots fill the empty seats."""
    _check_gathering(sitting)
    if any(seat.member for seat in sitting.seats) and not sitting.impartial_umpires:
        raise RefusedError(
            "Members with no account need an umpire with no seat to enter their orders."
        )
    empty = [seat for seat in sitting.seats if not seat.is_human]
    for seat in empty:
        seat.bot = bot
    Seat.objects.bulk_update(empty, ["bot"])
    begin(sitting)
