"""A game as it stands: its row, its people and its contest, and how a round is played."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import Any, Self

import msgspec
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign_site.arena.games import CONTESTS, Onlooker
from campaign_site.arena.models import Chair, Game
from campaign_site.arena.reminders import remind
from rules.dice import Dice

BOT_NAMES = (
    *("Blücher", "Ney", "Kutuzov", "Murat", "Picton", "Davout"),
    *("Yorck", "Soult", "Platov", "Lannes", "Moore", "Masséna"),
)


class Match:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.chairs = {str(chair.seat): chair for chair in game.chairs.select_related("player")}
        self.contest = CONTESTS[game.kind](game.setup, [str(seat) for seat in range(game.size)])
        for moves in game.rounds:
            self._replay(moves)

    @classmethod
    def of(cls, code: str) -> Self:
        return cls(get_object_or_404(Game, code=code))

    @cached_property
    def names(self) -> dict[str, str]:
        """No two alike, and people keep theirs before bots do."""
        wished = {seat: chair.player.name for seat, chair in self.chairs.items()}
        wished |= {seat: BOT_NAMES[int(seat)] for seat in self.bots}
        names: dict[str, str] = {}
        for seat, name in wished.items():
            numbered = (f"{name} {n}" if n > 1 else name for n in count(1))
            names[seat] = next(free for free in numbered if free not in names.values())
        return names

    @property
    def bots(self) -> list[str]:
        return [seat for seat in self.contest.seats if seat not in self.chairs]

    @property
    def round(self) -> int:
        return len(self.game.rounds) + 1

    @property
    def movers(self) -> list[str]:
        """The seats of the people who move in the open round."""
        present = [seat for seat, chair in self.chairs.items() if not chair.away]
        return [] if self.game.is_gathering else [s for s in self.contest.movers if s in present]

    @property
    def awaited(self) -> list[str]:
        return [seat for seat in self.movers if seat not in self.game.sealed]

    def seat_of(self, user: object) -> str | None:
        return next((seat for seat, chair in self.chairs.items() if chair.player == user), None)

    def onlooker(self, seat: str | None) -> Onlooker[Any]:
        """The one way from the sealed moves to a page."""
        own = self.game.sealed.get(seat)
        own_move = msgspec.convert(own, self.contest.move_type) if own else None
        return Onlooker(self.names, seat, own_move, frozenset(self.game.sealed))

    def begin(self) -> None:
        self.game.status, self.game.since = Game.Status.PLAYING, timezone.now()

    def reveal(self) -> None:
        """Plays the open round. Bots move for the seats that have not, seeing none that have."""
        game, dice = self.game, Dice(self.game.seed, self.round)
        moves = {
            seat: game.sealed.get(seat) or msgspec.to_builtins(self.contest.bot_move(seat, dice))
            for seat in self.contest.movers
        }
        self._replay(moves)
        game.rounds.append(moves)
        game.sealed, game.since = {}, timezone.now()
        if not self.contest.movers:
            game.status = Game.Status.OVER
            self.want([seat for seat, chair in self.chairs.items() if not chair.away])

    def reveal_if_ready(self) -> None:
        if self.game.sealed and not self.awaited:
            self.reveal()

    def play_out(self) -> None:
        while self.contest.movers:
            self.reveal()

    def want(self, seats: list[str]) -> None:
        for seat, chair in self.chairs.items():
            chair.wanted = seat in seats

    def save(self) -> None:
        if not self.game.is_over:
            self.want(self.awaited)
        self.game.version += 1
        self.game.save()
        Chair.objects.bulk_update(self.chairs.values(), ["away", "wanted"])

    def _replay(self, moves: dict[str, object]) -> None:
        kind = self.contest.move_type
        self.contest.play({seat: msgspec.convert(move, kind) for seat, move in moves.items()})


@contextmanager
def locked(code: str) -> Iterator[Match]:
    """The game under its lock. Unless that raises, it is saved and those newly wanted are told."""
    with transaction.atomic():
        match = Match(get_object_or_404(Game.objects.select_for_update(), code=code))
        game = match.game
        moment = (game.status, match.round, game.rematch_id)
        yield match
        match.save()
        if moment != (game.status, match.round, game.rematch_id):
            remind(game, [chair for chair in match.chairs.values() if chair.wanted])
