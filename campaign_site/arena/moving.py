"""Moving, and going on when nobody will. Each names the round it was meant for."""

import msgspec

from campaign_site.arena.matches import Match, locked
from campaign_site.arena.seating import own_seat
from campaign_site.campaigns.refusals import RefusedError, StaleError
from campaign_site.players.models import Player


def mover(match: Match, player: Player, meant_for: str) -> str:
    """The player's seat, if the round still awaits its move."""
    seat = own_seat(match, player)
    _check_round(match, meant_for)
    if seat in match.game.sealed:
        raise StaleError("You had already moved, and your first move stands.")
    if seat not in match.awaited:
        raise RefusedError("You have no move to make just now.")
    return seat


def seal(code: str, player: Player, meant_for: str, move: object) -> None:
    with locked(code) as match:
        match.game.sealed[mover(match, player, meant_for)] = msgspec.to_builtins(move)
        match.reveal_if_ready()


def go_on(code: str, player: Player, meant_for: str, *, to_the_end: bool = False) -> None:
    """Bots stand in for those who are overdue, or play on when only bots are left."""
    with locked(code) as match:
        seat = own_seat(match, player)
        _check_round(match, meant_for)
        if seat in match.awaited:
            raise RefusedError("The game is waiting for you.")
        if match.awaited and not match.game.is_overdue:
            raise RefusedError("The others still have time to move.")
        for late in match.awaited:
            match.chairs[late].away = True
        if to_the_end and not match.movers:
            match.play_out()
        else:
            match.reveal()


def _check_round(match: Match, meant_for: str) -> None:
    if match.game.is_gathering:
        raise RefusedError("This game has not begun.")
    if match.game.is_over or meant_for != str(match.round):
        raise StaleError("The game had moved on, so that was not used. This is how it stands.")
