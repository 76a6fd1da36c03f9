"""What a player has said through a seat. The rows are the seat's, so theirs are picked out."""

import json
from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q

from campaign_site.cover.models import Motion
from campaign_site.encounters.deployments import zone_battles
from campaign_site.encounters.models import SealedChoice, SealedDeployment
from campaign_site.journal.sitting import Sitting
from campaign_site.orders.models import Order, Sheet
from campaign_site.orders.sheets import EMPTY
from campaign_site.players.models import Player
from campaign_site.states.models import Seat
from campaign_site.tabletop.models import Petition

Entry = dict[str, object]


def order_sheets(player: Player) -> Iterator[Entry]:
    """For each turn that closed while a seat was theirs, and the open turn if it still is."""
    tenure = player.tenures.filter(seat=OuterRef("seat"), began__lte=OuterRef("turn__closed"))
    then = tenure.filter(Q(ended=None) | Q(ended__gt=OuterRef("turn__closed")))
    now = Q(seat__player=player) & (Q(turn__closed=None) | Q(seat__campaign__solo=True))
    seats = player.seats.order_by().values("pk").union(player.tenures.values("seat"))
    sheets = Sheet.objects.filter(now | Exists(then), seat__in=seats)
    titles = {x.pk: str(x) for x in Seat.objects.filter(pk__in=seats).select_related("state")}
    orders: defaultdict[int, dict[int, object]] = defaultdict(dict)
    given = Order.objects.filter(sheet__in=sheets).exclude(body=EMPTY).order_by("slot")
    for pk, slot, body in given.values_list("sheet", "slot", "body"):
        orders[pk][slot] = json.loads(body)
    columns = "pk", "turn__campaign__name", "seat", "turn__number", "replies", "marches", "ready"
    for sheet in sheets.order_by("turn__campaign", "turn_id").values(*columns):
        yield {
            "campaign": sheet["turn__campaign__name"],
            "seat": titles[sheet["seat"]],
            "turn": sheet["turn__number"],
            "orders": orders[sheet["pk"]],
            "replies": json.loads(sheet["replies"]),
            "long_marches": json.loads(sheet["marches"]),
            "ready": sheet["ready"],
        }


def motions(player: Player) -> Iterator[Entry]:
    """Those that they made or voted on."""
    tenures = {tenure.campaign_id: tenure for tenure in player.tenures.all()}
    put = Motion.objects.filter(campaign__in=tenures).select_related(
        "turn__campaign", "seat__state"
    )
    for motion in put.defer("turn__campaign__briefing_json").order_by("pk"):
        if (vote := motion.votes.get(str(player.pk))) is not None:
            moved = motion.mover_id == tenures[motion.campaign_id].seat_id
            theirs = moved and tenures[motion.campaign_id].began <= motion.made
            yield {
                "campaign": motion.turn.campaign.name,
                "motion": str(motion),
                "for": vote,
                "reason": motion.reason if theirs else None,
            }


def table_talk(player: Player) -> Iterator[Entry]:
    """For each seat that they hold where there are any: appeals, votes, and what it has sealed."""
    said = Q()
    for model in (Petition, SealedDeployment, SealedChoice):
        said |= Q(Exists(model.objects.filter(campaign=OuterRef("campaign"))))
    theirs = Sitting.open_turns().filter(said, campaign__seats__player=player)
    for turn in theirs.order_by("campaign"):
        sitting, campaign = Sitting(turn), turn.campaign
        seat = sitting.seat_of(player)
        if not seat or campaign.is_gathering:
            continue
        state, petitions = seat.state.key, campaign.petitions.all()
        camps = [(battle, camp) for battle in zone_battles(sitting) for camp in battle.camps]
        choices = campaign.choices.filter(seat=state) if seat.number == 1 else None
        yield {
            "campaign": campaign.name,
            "appeals": [each.terms for each in petitions if each.appeal.by == state],
            "votes": [
                {"turn": each.lodged, "canton": each.appeal.canton, "for": each.votes[state]}
                for each in petitions
                if state in each.votes
            ],
            "sealed_deployments": [
                {"canton": battle.engagement.canton, "brigades": battle.sealed[camp.role]}
                for battle, camp in camps
                if camp.seat == seat and camp.role in battle.sealed
            ],
            "sealed_choices": list(choices.values("round", "choice")) if choices else [],
        }


def arena_games(player: Player) -> Iterator[Entry]:
    for chair in player.chairs.select_related("game"):
        game, seat = chair.game, str(chair.seat)
        moves = [each[seat] for each in (*game.rounds, game.sealed) if seat in each]
        yield {"game": game.kind, "status": game.status, "moves": moves}
