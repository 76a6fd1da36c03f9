"""What the gazette remembers: running totals of public events, no larger than the map."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import Self

from msgspec import Struct

from rules.amendments import OwnerAmended, TreatyAmended
from rules.court.vendettas import VendettaClaimed
from rules.field.battles import BattleFought
from rules.field.ground import CantonTaken
from rules.politics.alliances import AllianceJoined, AllianceLeft
from rules.politics.resigning import StateResigned
from rules.politics.victory import StateOut, alone_ahead
from rules.world.ids import CantonId, StateId
from rules.world.pieces import BOARDS, BoardName
from rules.world.play import Event
from rules.world.position import Position

# With fewer, being last is no more than not being first.
FEWEST_FOR_A_LAST_PLACE = 3


class Annals(Struct):
    battles: dict[CantonId, int] = {}
    # The most who have fallen in one battle.
    bloodiest: int = 0
    changes_of_hands: dict[CantonId, int] = {}
    # The turn in which each state last lost each stronghold.
    lost: dict[CantonId, dict[StateId, int]] = {}
    # Every ally that a state has had, and the turn in which it last walked out on each.
    allies: dict[StateId, set[StateId]] = {}
    walked_out: dict[StateId, dict[StateId, int]] = {}
    # How many each state has claimed against each.
    vendettas: dict[StateId, dict[StateId, int]] = {}
    gone: set[StateId] = set()
    # Who alone heads each board, and since the end of which turn.
    leaders: dict[BoardName, tuple[StateId, int]] = {}
    # The latest turn that each state ended alone at the foot of each board.
    last_placed: dict[BoardName, dict[StateId, int]] = {}

    @classmethod
    def opening(cls, position: Position) -> Self:
        annals = cls()
        for alliance in position.treaties.alliances:
            annals._ally(alliance)
        points = {s.id: [s.points(board) for board in BOARDS] for s in position.states.values()}
        annals._rank(0, points)
        return annals

    def were_allies(self, one: StateId, other: StateId) -> bool:
        return other in self.allies.get(one, ())

    def enter(
        self, turn: int, events: Iterable[Event], points: Mapping[StateId, Sequence[int]]
    ) -> None:
        """Adds a turn's public events, and the totals that it ended with."""
        for event in events:
            self._note(turn, event)
        self._rank(turn, points)

    def _note(self, turn: int, event: Event) -> None:
        match event:
            case BattleFought(canton=canton):
                self.battles[canton] = self.battles.get(canton, 0) + 1
                self.bloodiest = max(self.bloodiest, sum(event.losses))
            case CantonTaken(stronghold=True, canton=canton) | OwnerAmended(canton=canton):
                self.changes_of_hands[canton] = self.changes_of_hands.get(canton, 0) + 1
                if isinstance(event, CantonTaken) and event.former:
                    self.lost.setdefault(canton, {})[event.former] = turn
            case AllianceJoined():
                self._ally((event.state, *event.members))
            case TreatyAmended(standing="allied"):
                self._ally((event.state, event.other))
            case AllianceLeft():
                left = dict.fromkeys(event.members, turn)
                self.walked_out.setdefault(event.state, {}).update(left)
            case VendettaClaimed(vendetta=vendetta):
                claimed = self.vendettas.setdefault(vendetta.claimant, {})
                claimed[vendetta.rival] = claimed.get(vendetta.rival, 0) + 1
            case StateOut() | StateResigned():
                self.gone.add(event.state)

    def _ally(self, states: Iterable[StateId]) -> None:
        for one, other in permutations(states, 2):
            self.allies.setdefault(one, set()).add(other)

    def _rank(self, turn: int, points: Mapping[StateId, Sequence[int]]) -> None:
        for place, board in enumerate(BOARDS):
            scores = {state: row[place] for state, row in points.items() if state not in self.gone}
            if not (leader := alone_ahead(scores)):
                self.leaders.pop(board, None)
            elif board not in self.leaders or self.leaders[board][0] != leader:
                self.leaders[board] = leader, turn
            last = alone_ahead({state: -score for state, score in scores.items()})
            if last and len(scores) >= FEWEST_FOR_A_LAST_PLACE:
                self.last_placed.setdefault(board, {})[last] = turn
