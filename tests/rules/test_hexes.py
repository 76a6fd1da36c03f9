import msgspec
import pytest

from rules.briefings.hexes import hex_briefing
from rules.world.briefing import Briefing
from rules.world.opening import open_world

SIZES = [(states, None) for states in range(2, 13)] + [(2, 40), (7, 200), (8, 600), (12, 2400)]


def outlook(briefing, state):
    """All there is, in the order of a walk from a state's capital that always turns one way."""
    cantons = {canton.id: canton for canton in briefing.cantons}
    legions = {legion.canton: legion for legion in briefing.legions}
    seats = [each.id for each in briefing.states]

    def seat(other):
        return other and (seats.index(other) - seats.index(state)) % len(seats)

    walk = [next(c.id for c in briefing.cantons if c.owner == state and c.stronghold)]
    steps = {walk[0]: 0}
    for here in walk:
        canton, legion = cantons[here], legions.get(here)
        for near in canton.neighbours:
            if near not in steps:
                steps[near] = len(walk)
                walk.append(near)
        troops = legion and (seat(legion.state), legion.men, legion.move, legion.melee)
        roads = [steps[near] for near in canton.neighbours]
        yield canton.terrain, canton.stronghold, seat(canton.owner), troops, roads


@pytest.mark.parametrize(("states", "cantons"), SIZES)
def test_the_map_looks_the_same_from_every_capital(states, cantons):
    briefing = hex_briefing(states, "fair", cantons)
    first, *others = (list(outlook(briefing, state.id)) for state in briefing.states)
    assert len(first) == len(briefing.cantons) == pytest.approx(cantons or 25 * states, rel=0.2)
    assert others == [first] * (states - 1)


@pytest.mark.parametrize(("states", "cantons"), SIZES)
def test_every_state_starts_whole_and_can_march_anywhere(states, cantons):
    world = open_world(hex_briefing(states, "open", cantons))
    board = world.board
    passable = {c.id for c in board.cantons.values() if c.terrain != "impassable"}
    assert board.spread([min(passable)], passable) == passable
    assert {len(canton.neighbours) for canton in board.cantons.values()} == {6}
    assert len(world.owners) == 7 * states
    assert sum(legion.state is not None for legion in world.legions.values()) == 4 * states
    assert set(world.garrisons) == set(board.strongholds) > set(world.strongholds_of(*world.states))


def test_the_seed_alone_decides_the_map():
    briefing = hex_briefing(4, "one")
    assert briefing == hex_briefing(4, "one") != hex_briefing(4, "two")
    assert msgspec.json.decode(msgspec.json.encode(briefing), type=Briefing) == briefing


@pytest.mark.parametrize(("states", "cantons"), [(1, None), (13, None), (4, 79), (4, 10_001)])
def test_a_size_out_of_range_is_refused(states, cantons):
    with pytest.raises(ValueError, match="A hex map"):
        hex_briefing(states, "seed", cantons)
