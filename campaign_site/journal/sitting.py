"""A campaign as it stands, and the lock that every write to it takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Self

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from campaign_site.campaigns.models import Campaign
from campaign_site.cantons.charts import Chart, load_chart
from campaign_site.cantons.liveries import Livery, liveries
from campaign_site.journal.models import Step, Turn
from campaign_site.players.models import Player
from campaign_site.prepared import Blank, Prepared
from campaign_site.states.models import Seat
from rules.codec import decode_world
from rules.world.briefing import StatePlan
from rules.world.ids import StateId
from rules.world.position import World

_OPEN_TURNS = (
    Turn.objects.filter(closed=None)
    .select_related("campaign", "head")
    .defer("campaign__briefing_json", "head__input", "head__events", "head__points", "head__tags")
)
_open_turn_of = Prepared(_OPEN_TURNS.filter(campaign__slug=Blank()))
_seats_of = Prepared(
    Seat.objects.filter(campaign=Blank())
    .select_related("state", "player")
    .defer("player__password", "player__last_login", "player__joined")
)
_umpires_of = Prepared(Player.objects.filter(umpired=Blank()))
_lock = Prepared(
    Campaign.objects.select_for_update(no_key=True).filter(slug=Blank()).values_list("pk")
)


class Sitting:
    """The open turn and all that hangs on it, each part read when first needed.

    It holds every secret. Pages get a `Visit`.
    """

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.campaign = turn.campaign

    @classmethod
    def of(cls, slug: str) -> Self:
        if not (turns := _open_turn_of(slug)):
            raise Http404
        return cls(turns[0])

    @staticmethod
    def open_turns() -> QuerySet[Turn]:
        return _OPEN_TURNS.all()

    @cached_property
    def seats(self) -> list[Seat]:
        seats = _seats_of(self.campaign.pk)
        for seat in seats:
            seat.campaign = self.campaign
        return seats

    @cached_property
    def umpires(self) -> list[Player]:
        """All who run the campaign, seated or not."""
        return _umpires_of(self.campaign.pk)

    @property
    def impartial_umpires(self) -> list[Player]:
        """With none, for every rule the campaign has no umpire."""
        return [umpire for umpire in self.umpires if not self.seat_of(umpire)]

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player.pk), None)

    @cached_property
    def chart(self) -> Chart:
        return load_chart(self.campaign.map_id)

    @cached_property
    def liveries(self) -> dict[StateId, Livery]:
        states = (seat.state for seat in self.seats if seat.number == 1)
        return liveries([StatePlan(s.key, s.name, s.colour, s.emblem) for s in states])

    @cached_property
    def world(self) -> World:
        return self.world_after(self.turn.head)

    def world_after(self, step: Step) -> World:
        return decode_world(step.snapshot, self.chart.board, lambda: self.campaign.briefing)

    @property
    def live_steps(self) -> QuerySet[Step]:
        return Step.objects.filter(campaign=self.campaign, live=True).order_by("number")


@contextmanager
def locked(slug: str) -> Iterator[Sitting]:
    """One transaction, holding the campaign's row. On SQLite the transaction is the lock."""
    with transaction.atomic():
        # Its own query: rows joined to a lock that had to be waited for could be stale.
        _lock(slug)
        yield Sitting.of(slug)
