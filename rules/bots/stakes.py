"""What points are worth to one state, given how the three boards are likely to end."""

from collections.abc import Mapping
from math import exp, log, sqrt

from rules.world.ids import StateId
from rules.world.pieces import BOARDS, THOUSAND, BoardName, State
from rules.world.position import Position, View

Change = Mapping[StateId, float]

# A board that is all but decided still counts for this much, lest a sure winner fall asleep.
LEAST_SWAY = 1e-3
# How far a state's Glory may stray in a turn, where there is a court.
COURT_GLORY = 1.2


def income(position: Position, *states: StateId) -> int:
    return sum(position.board.strongholds[canton] for canton in position.strongholds_of(*states))


def turns_left(position: Position) -> int:
    """The closings still to come, this turn's included. Overtime may end at any."""
    return max(1, position.settings.last_turn - position.turn + 1)


class Race:
    """One board: where each state is heading, give or take `doubt`."""

    def __init__(self, position: View, state: StateId, board: BoardName) -> None:
        self._state = state
        self.doubt = _doubt(position, board)
        self._heading = {
            each.id: each.points(board) + _to_come(position, each, board)
            for each in position.states.values()
            if each.is_rival or each.id == state
        }
        self._lead = self._lead_after({})
        self._gains: dict[tuple[tuple[StateId, float], ...], float] = {}
        self.chance = 1 / (1 + exp(max(-30, min(30, -self._lead / self.doubt))))

    def _lead_after(self, change: Change) -> float:
        """Over the best rival, softened so that those close behind it count too."""
        ends = {state: points + change.get(state, 0) for state, points in self._heading.items()}
        ours = ends.pop(self._state)
        if not ends:
            return ours
        best = max(ends.values())
        return (
            ours - best - self.doubt * log(sum(exp((x - best) / self.doubt) for x in ends.values()))
        )

    def gain(self, change: Change) -> float:
        key = tuple(change.items())
        if key not in self._gains:
            self._gains[key] = self._lead_after(change) - self._lead
        return self._gains[key]


def _to_come(position: Position, state: State, board: BoardName) -> float:
    turns = turns_left(position)
    if board == "political":
        return income(position, *position.side(state.id)) * turns
    # Past luck in war says only a little of what is to come.
    expected = _at_this_rate(position, state, board) / 2
    finite = board == "glory" and not position.court
    return min(expected, _deeds_left(position, state)) if finite else expected


def _at_this_rate(position: Position, state: State, board: BoardName) -> float:
    return state.points(board) / (position.turn + 8) * turns_left(position)


def _deeds_left(position: Position, state: State) -> int:
    return (len(position.board.strongholds) - len(state.deeds)) * position.settings.deeds


def _glory_is_forlorn(position: Position, state: State) -> bool:
    """Each stronghold is a deed only once, so a rival who takes them all can at best be tied."""
    most = state.glory + _deeds_left(position, state)
    return any(
        rival.glory + min(_at_this_rate(position, rival, "glory"), _deeds_left(position, rival))
        >= most
        for rival in position.rivals()
        if rival.id != state.id
    )


def _doubt(position: View, board: BoardName) -> float:
    turns = turns_left(position) + 2
    if board == "glory" and position.court:
        return 5 + turns * COURT_GLORY
    if board == "glory":
        return max(1, position.settings.deeds) * turns / 8
    if board == "political":
        fair_income = sum(position.board.strongholds.values()) / len(position.states)
        return 6 + turns * fair_income / 6
    # Until there have been battles, its own army is all it has to go by.
    army = sum(x.full for x in position.legions.values() if x.state == position.state) / THOUSAND
    best = max(state.military for state in position.states.values())
    return 1 + turns * max(army / 40, best / (position.turn + 2) / 5)


class Stakes:
    """Prices a change to the boards, in points of about a Political point's worth."""

    def __init__(self, position: View, state: StateId, focus: float) -> None:
        self._races = {board: Race(position, state, board) for board in BOARDS}
        chances = {board: race.chance for board, race in self._races.items()}
        if not position.court and not position.settings.deeds:
            # Only a twist can move Glory, so it can only hold a lead that it has.
            chances["glory"] = float(chances["glory"] > 0.5)
        elif not position.court and _glory_is_forlorn(position, position.states[state]):
            chances["glory"] = 0
        sways = {board: _sway(board, chances) for board in BOARDS}
        if not chances["glory"]:
            sways["glory"] = 0
        total = sum(sways.values()) or 1
        unit = self._races["political"].doubt
        self.weights = {
            board: (1 - focus + focus * len(BOARDS) * sways[board] / total) * unit / race.doubt
            for board, race in self._races.items()
        }

    def worth(self, board: BoardName, change: Change) -> float:
        return self.weights[board] * self._races[board].gain(change)


def _sway(board: BoardName, chances: dict[BoardName, float]) -> float:
    """How much a board matters: it is open, and exactly one of the other two will be ours."""
    one, other = (chance for name, chance in chances.items() if name != board)
    decisive = one * (1 - other) + other * (1 - one)
    return decisive * sqrt(max(LEAST_SWAY, chances[board] * (1 - chances[board])))
