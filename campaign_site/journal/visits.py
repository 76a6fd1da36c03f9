"""Who is looking at a campaign, and so what they may see and do."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse

from campaign_site.journal import stirs
from campaign_site.journal.bells import Reader, bell, pigeonhole
from campaign_site.journal.sitting import Sitting
from campaign_site.players.models import Player
from campaign_site.states.models import Seat
from rules.fog import open_view, view
from rules.world.ids import StateId
from rules.world.play import Dispatch, Event, witnessed
from rules.world.position import View, World


@lru_cache(maxsize=10_000)
def _path(name: str, *args: object) -> str:
    """A page has dozens of links, and reversing them took a tenth of its time."""
    return reverse(name, args=args)


class Visit:
    """Someone at a campaign: in their seat, as its umpire, as umpire in a seat, or watching."""

    def __init__(self, sitting: Sitting, player: Player | None, proxy_for: str = "") -> None:
        self.sitting = sitting
        self.campaign = sitting.campaign
        self.turn = sitting.turn
        self.player = player
        self.own_seat = sitting.seat_of(player) if player else None
        self.seat = self._proxy_seat(proxy_for) if proxy_for else self.own_seat

    @classmethod
    def admit(cls, sitting: Sitting, player: Player, proxy_for: str = "") -> "Visit":
        """To anyone with no part in it, a campaign is not there."""
        if not (sitting.seat_of(player) or player in sitting.umpires):
            raise Http404
        return cls(sitting, player, proxy_for)

    def _proxy_seat(self, seat_id: str) -> Seat:
        if not self.is_impartial:
            raise PermissionDenied("Only an umpire with no seat may act for another's.")
        for seat in self.sitting.seats:
            if str(seat.pk) == seat_id:
                return seat
        raise Http404

    @property
    def is_proxy(self) -> bool:
        return self.seat is not self.own_seat

    @property
    def is_umpire(self) -> bool:
        """Runs the campaign. Seated, they have the clock and no more."""
        return self.player in self.sitting.umpires

    @property
    def is_impartial(self) -> bool:
        """Has the umpire's secret powers. Nobody has before the start, when seats are free."""
        return not self.own_seat and not self.campaign.is_gathering and self.is_umpire

    @property
    def is_judge(self) -> bool:
        """The umpire of a running campaign as umpire, not acting for a seat."""
        return self.campaign.is_running and not self.seat and self.is_impartial

    @property
    def is_spectator(self) -> bool:
        return not self.own_seat and not self.is_umpire

    def occupant(self, seat: Seat) -> str:
        """Who holds a seat, as far as this visitor may know."""
        return seat.true_name if seat == self.seat or self.sees_all else seat.occupant

    def name_of(self, player: Player) -> str:
        """For someone named apart from any seat, as the founder is when they stop the clock."""
        known = not self.campaign.hides_names or player == self.player or self.sees_all
        return player.name if known or player in self.sitting.impartial_umpires else "A player"

    @property
    def reader(self) -> Reader | None:
        """Whose messages these are: never those of a seat that an umpire is acting for."""
        return Reader(self.player, self.own_seat) if self.player and not self.is_spectator else None

    @property
    def unread(self) -> dict[str, int]:
        """By channel."""
        reader = self.reader
        return pigeonhole(self.campaign.pigeonholes, reader.key)["unread"] if reader else {}

    @property
    def unread_count(self) -> int:
        return sum(self.unread.values())

    @property
    def bell(self) -> str:
        reader = self.reader if self.campaign.has_messages else None
        return bell(self.campaign.pigeonholes, reader.key) if reader else ""

    @property
    def state(self) -> StateId | None:
        """Whose eyes the pages use."""
        return self.seat.state.key if self.seat and not self.campaign.is_gathering else None

    @property
    def ear(self) -> str:
        if self.state:
            return stirs.ear_of(self.state)
        return stirs.UMPIRE if self.is_impartial else stirs.EVERYONE

    @property
    def pulse(self) -> str:
        """Changes with anything that this visitor's open page should learn of."""
        return stirs.pulse_for(self.turn.stirs, self.campaign.slug, self.ear)

    @property
    def steps_heard(self) -> int:
        return stirs.steps_heard(self.turn.stirs, self.ear)

    @property
    def sees_all(self) -> bool:
        return self.campaign.is_over or (not self.seat and self.is_impartial)

    @cached_property
    def view(self) -> View:
        return self.view_of(self.sitting.world)

    def view_of(self, world: World) -> View:
        return open_view(world, self.state) if self.sees_all else view(world, self.state)

    def events_of(self, dispatches: Iterable[Dispatch]) -> list[Event]:
        if self.sees_all:
            return [event for _, event in dispatches]
        return witnessed(dispatches, self.state)

    def own_url(self, name: str, *args: object) -> str:
        """A page of this campaign, in no seat but the visitor's own."""
        return _path(name, self.campaign.slug, *args)

    def url(self, name: str, *args: object, **query: Any) -> str:
        """A page of this campaign, in the seat that an umpire is acting for."""
        if self.seat and self.is_proxy:
            query = {"as": self.seat.pk} | query
        given = {key: value for key, value in query.items() if value}
        path = self.own_url(name, *args)
        return f"{path}?{urlencode(given)}" if given else path
