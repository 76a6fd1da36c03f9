"""How a state is told from the others: by colour, and by emblem and hatch for those who cannot."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle

from msgspec import Struct

from rules.briefings.hexes import STATES
from rules.world.briefing import StatePlan
from rules.world.ids import StateId

EMBLEMS = tuple(state.emblem for state in STATES)
COLOURS = tuple(state.colour for state in STATES if state.colour)
# A path in a tile 12 wide, and the angle at which the tiles are laid.
HATCHES = tuple(
    (stroke, angle)
    for stroke in ("M0 6h12", "M2 6h6", "M0 4h12M0 7h12", "M3 6h6M6 3v6", "M0 8l6-4 6 4", "M5 6h2")
    for angle in (45, 135, 0, 90)
)


class Livery(Struct, frozen=True):
    name: str
    colour: str
    emblem: str
    # A place in HATCHES.
    hatch: int

    @property
    def ink(self) -> str:
        """A colour that can be read on this one."""
        red, green, blue = bytes.fromhex(self.colour[1:])
        return "#241c12" if 0.299 * red + 0.587 * green + 0.114 * blue > 120 else "#fffaf0"


NEUTRAL = Livery("Neutral", "#d9d2c0", "battle", 0)


def liveries(states: Sequence[StatePlan]) -> dict[StateId, Livery]:
    """What each state asked for, or else a colour and an emblem that no other has."""
    colours = _spare(COLOURS, (state.colour.lower() for state in states if state.colour))
    emblems = _spare(EMBLEMS, (state.emblem for state in states))
    return {
        state.id: Livery(
            state.name or state.id,
            state.colour or next(colours),
            state.emblem if state.emblem in EMBLEMS else next(emblems),
            seat % len(HATCHES),
        )
        for seat, state in enumerate(states)
    }


def _spare(stock: Sequence[str], taken: Iterable[str]) -> Iterator[str]:
    used = set(taken)
    return chain((each for each in stock if each not in used), cycle(stock))
