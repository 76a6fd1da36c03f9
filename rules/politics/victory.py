"""Who is out, who leads, and when it is over."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.world.ids import StateId
from rules.world.pieces import BOARDS, BoardName, Outcome
from rules.world.play import Event, Play
from rules.world.position import Position

BOARDS_TO_WIN = 2


class StateOut(Event, frozen=True):
    state: StateId


class CampaignLocked(Event, frozen=True):
    final_turn: int


class CampaignEnded(Event, frozen=True):
    outcome: Outcome


def eliminate(play: Play) -> None:
    world = play.world
    standing = {legion.state for legion in world.legions.values()}
    standing.update(map(world.owners.get, world.board.strongholds))
    for state in world.regent_order():
        if state not in standing:
            world.states[state] = replace(world.states[state], out=True)
            world.owners = {c: owner for c, owner in world.owners.items() if owner != state}
            pairs = [(state, other) for other in world.states if other != state]
            world.treaties = world.treaties.without(state).relating(pairs, "peace")
            play.announce(StateOut(state))


def alone_ahead(scores: Mapping[StateId, int]) -> StateId | None:
    best = max(scores.values(), default=0)
    first = [state for state, score in scores.items() if score == best]
    return first[0] if len(first) == 1 else None


def clear_leader(position: Position, board: BoardName) -> StateId | None:
    """The rival, if any, who leads all the others on a board by `clear_lead`."""
    rivals = sorted(position.rivals(), key=lambda state: -state.points(board))
    if len(rivals) > 1:
        lead = rivals[0].points(board) - rivals[1].points(board)
        if lead < position.settings.clear_lead:
            return None
    return rivals[0].id if rivals else None


def would_win(position: Position) -> StateId | None:
    leaders = [clear_leader(position, board) for board in BOARDS]
    return next((s for s in leaders if s and leaders.count(s) >= BOARDS_TO_WIN), None)


def places(scores: dict[StateId, int]) -> dict[StateId, int]:
    """Highest first. Equal scores share the better place."""
    best_first = sorted(scores.values(), reverse=True)
    placed = {state: best_first.index(points) + 1 for state, points in scores.items()}
    return dict(sorted(placed.items(), key=lambda item: item[1]))


def ranks(position: Position) -> dict[StateId, int]:
    """The rivals, with each one's three places added up and the lowest total first."""
    rivals = position.rivals()
    boards = [places({state.id: state.points(board) for state in rivals}) for board in BOARDS]
    return places({state.id: -sum(board[state.id] for board in boards) for state in rivals})


def check_last_rival(play: Play) -> None:
    if len(play.world.rivals()) <= 1:
        _end(play, would_win(play.world))


def check_victory(play: Play, closed_turn: int) -> None:
    world = play.world
    check_last_rival(play)
    if world.outcome or closed_turn < world.settings.last_turn or world.engagements:
        return
    if (winner := would_win(world)) or closed_turn >= world.settings.final_turn:
        _end(play, winner)
    else:
        play.announce(CampaignLocked(world.settings.final_turn))


def _end(play: Play, winner: StateId | None) -> None:
    # A winner comes first even where another's places sum to less.
    order = {state: 0 if state == winner else -rank for state, rank in ranks(play.world).items()}
    play.world.outcome = Outcome(winner, places(order))
    play.announce(CampaignEnded(play.world.outcome))
