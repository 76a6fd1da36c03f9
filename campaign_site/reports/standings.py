"""The three boards as they stand."""

from typing import NamedTuple

from campaign_site.cantons.liveries import Livery
from campaign_site.journal.visits import Visit
from rules.politics.victory import clear_leader, places, ranks, would_win
from rules.world.pieces import BOARDS, BoardName, State


class Placing(NamedTuple):
    state: State
    livery: Livery
    # None for a state that no longer counts.
    place: int | None
    points: int


class Leaderboard(NamedTuple):
    name: BoardName
    leader: str | None
    rows: list[Placing]


class Standings(NamedTuple):
    boards: list[Leaderboard]
    # Who has won, or would if the campaign ended now.
    winner: State | None
    # By the sum of places.
    ranking: list[tuple[int, State, Livery]]


def standings(visit: Visit) -> Standings:
    view, liveries = visit.view, visit.sitting.liveries
    boards = []
    for board in BOARDS:
        placed = places({state.id: state.points(board) for state in view.rivals()})
        states = sorted(view.states.values(), key=lambda s: (not s.is_rival, -s.points(board)))
        rows = [Placing(s, liveries[s.id], placed.get(s.id), s.points(board)) for s in states]
        boards.append(Leaderboard(board, clear_leader(view, board), rows))
    winner = view.outcome.winner if view.outcome else would_win(view)
    ranked = view.outcome.ranks if view.outcome else ranks(view)
    ranking = [(rank, view.states[state], liveries[state]) for state, rank in ranked.items()]
    return Standings(boards, view.states[winner] if winner else None, ranking)
