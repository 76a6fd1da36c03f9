"""Whether a campaign has become one-sided, and the twist that might reopen it."""

from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from rules.field.ground import meet
from rules.field.twists import is_empty
from rules.politics.victory import BOARDS_TO_WIN, ranks, would_win
from rules.world.board import Canton
from rules.world.ids import CantonId, StateId
from rules.world.pieces import BOARDS, BoardName, State
from rules.world.position import View

# A lead is wide when it is at least this many points, and a third of the leader's.
WIDE_LEAD = 10
PRIZE_STEP = 10
# In cantons. Beyond it, the leader is simply too far to come.
FAR = 6


class Remedy(NamedTuple):
    leader: State
    leads: dict[BoardName, int]
    challenger: State
    # Enough to put the challenger clear ahead on Glory.
    prize: int
    # Whether the leader would then no longer hold two boards.
    reopens: bool
    place: Canton | None


def remedy(view: View) -> Remedy | None:
    """None in a campaign's first quarter, while a twist is open, or while it is still close."""
    early = view.turn * 4 <= view.settings.last_turn
    if early or view.twists or view.outcome or not (first := would_win(view)):
        return None
    leader, leads = view.states[first], _wide_leads(view, view.states[first])
    trailing = [state for state in ranks(view) if state not in view.side(first)]
    if len(leads) < BOARDS_TO_WIN or not trailing:
        return None
    in_the_field = {legion.state for legion in view.legions.values()}
    challenger = view.states[min(trailing, key=lambda state: state not in in_the_field)]
    best = max(rival.glory for rival in view.rivals() if rival != challenger)
    behind = max(1, best - challenger.glory + view.settings.clear_lead)
    prize = -(-behind // PRIZE_STEP) * PRIZE_STEP
    crowned = {challenger.id: replace(challenger, glory=challenger.glory + prize)}
    reopens = would_win(replace(view, states=view.states | crowned)) != first
    return Remedy(leader, leads, challenger, prize, reopens, _place(view, challenger.id, first))


def _wide_leads(view: View, leader: State) -> dict[BoardName, int]:
    leads = {}
    for board in BOARDS:
        others = (rival.points(board) for rival in view.rivals() if rival != leader)
        lead = leader.points(board) - max(others, default=leader.points(board))
        if lead >= max(WIDE_LEAD, leader.points(board) / 3):
            leads[board] = lead
    return leads


def _place(view: View, challenger: StateId, leader: StateId) -> Canton | None:
    """An empty canton that the challenger may enter, near its legions and far from the leader's."""
    scout = next((x for x in view.legions.values() if x.state == challenger), None)
    if not scout:
        return None
    near, far = _distances(view, (challenger,)), _distances(view, view.side(leader))
    cantons = (canton for canton in near if canton not in view.board.strongholds)
    empty = [c for c in cantons if is_empty(view, c) and meet(view, scout, c) == "enter"]
    best = min(empty, key=lambda canton: 2 * near[canton] - far.get(canton, FAR), default=None)
    return view.board[best] if best else None


def _distances(view: View, states: Container[StateId | None]) -> dict[CantonId, int]:
    """From the nearest of these states' legions, as far as `FAR`."""
    steps = {legion.canton: 0 for legion in view.legions.values() if legion.state in states}
    edge = list(steps)
    for canton in edge:
        for beside in view.board[canton].neighbours if steps[canton] < FAR else ():
            if beside not in steps and view.board[beside].terrain != "impassable":
                steps[beside] = steps[canton] + 1
                edge.append(beside)
    return steps
