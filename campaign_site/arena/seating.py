"""Opening a game, and who sits at it."""

import msgspec
from django.db import transaction

from campaign_site.arena.matches import Match, locked
from campaign_site.arena.models import Chair, Company, Game
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.players.models import Player


@transaction.atomic
def open_game(player: Player, kind: str, company: str, size: int, setup: object) -> Game:
    expected = 1 if company == Company.BOTS else size
    game = Game.objects.create(
        kind=kind, company=company, size=size, expected=expected, setup=msgspec.to_builtins(setup)
    )
    join(game.code, player)
    return game


def join(code: str, player: Player, wished: str | None = None) -> None:
    with locked(code) as match:
        if match.seat_of(player):
            return
        if not match.game.is_gathering:
            raise RefusedError("This game has begun, so there is no seat to take.")
        seat = wished if wished in match.bots else match.bots[0]
        match.chairs[seat] = Chair.objects.create(game=match.game, seat=int(seat), player=player)
        if len(match.chairs) >= match.game.expected:
            match.begin()


def own_seat(match: Match, player: Player) -> str:
    if seat := match.seat_of(player):
        return seat
    raise RefusedError("You have no seat at this game.")


def may_begin(match: Match, seat: str | None) -> bool:
    """The first to sit down may, and so may the others once they have waited long enough."""
    return seat is not None and (seat == next(iter(match.chairs)) or match.game.is_overdue)


def begin(code: str, player: Player) -> None:
    with locked(code) as match:
        if not match.game.is_gathering:
            return
        if not may_begin(match, own_seat(match, player)):
            raise RefusedError("The host begins the game.")
        match.begin()


def leave(code: str, player: Player) -> None:
    with locked(code) as match:
        seat = own_seat(match, player)
        if match.game.is_gathering:
            match.chairs.pop(seat).delete()
        elif not match.game.is_over:
            match.chairs[seat].away = True
            match.reveal_if_ready()
            if all(chair.away for chair in match.chairs.values()):
                match.play_out()


def come_back(code: str, player: Player) -> None:
    with locked(code) as match:
        match.chairs[own_seat(match, player)].away = False


def rematch(code: str, player: Player) -> Game:
    """The first to ask opens it, and the others who ask join it, in their old seats."""
    with locked(code) as match:
        seat, game = own_seat(match, player), match.game
        if not game.is_over:
            raise RefusedError("This game is not over yet.")
        again = game.rematch
        if not again or not _is_open_to(again, player):
            again = game.rematch = Game.objects.create(
                kind=game.kind,
                company=game.company,
                size=game.size,
                expected=len(match.chairs),
                setup=game.setup,
            )
            match.want([other for other in match.chairs if other != seat])
        join(again.code, player, seat)
        return again


def _is_open_to(game: Game, player: Player) -> bool:
    return game.is_gathering or (not game.is_over and game.chairs.filter(player=player).exists())
