"""The promises of the two briefings that are drawn from Natural Earth."""

from collections import Counter, defaultdict
from functools import cache, reduce
from importlib.resources import files
from itertools import pairwise

import msgspec
import pytest
import shapely

from rules.world.briefing import Briefing
from rules.world.opening import open_world


@cache
def shipped(name):
    text = files("rules.briefings").joinpath(f"{name}.json").read_bytes()
    return msgspec.json.decode(text, type=Briefing)


@pytest.fixture(params=["europe-1805", "danube-1809"])
def briefing(request):
    return shipped(request.param)


@pytest.fixture
def europe():
    return shipped("europe-1805")


@pytest.fixture
def danube():
    return shipped("danube-1809")


def area_of(canton):
    return reduce(shapely.symmetric_difference, map(shapely.Polygon, canton.shape))


def test_every_passable_canton_can_be_reached(briefing):
    board = open_world(briefing).board
    passable = {c.id for c in briefing.cantons if c.terrain != "impassable"}
    assert board.spread([briefing.legions[0].canton], passable) == passable


def test_neighbours_are_those_that_share_a_border_or_a_link(briefing):
    beside = defaultdict(set)
    for canton in briefing.cantons:
        for ring in canton.shape:
            for segment in pairwise(ring):
                beside[frozenset(segment)].add(canton.id)
    borders = {frozenset(cantons) for cantons in beside.values() if len(cantons) > 1}
    links = {frozenset(link.ends) for link in briefing.atlas.links}
    listed = {frozenset((c.id, other)) for c in briefing.cantons for other in c.neighbours}
    assert listed == borders | links
    assert not borders & links


def test_every_legion_starts_supplied(briefing):
    board = open_world(briefing).board
    for legion in (legion for legion in briefing.legions if legion.state):
        side = next((a for a in briefing.alliances if legion.state in a), (legion.state,))
        held = {canton.id for canton in briefing.cantons if canton.owner in side}
        assert legion.canton in board.spread(held & board.strongholds.keys(), held), legion.id


def test_names_fit_their_counters(briefing):
    assert all(0 < len(legion.name) <= 24 for legion in briefing.legions)


def test_europe_has_six_states_each_with_an_army_and_cities(europe):
    states = ["france", "austria", "russia", "prussia", "sweden", "denmark"]
    assert [state.id for state in europe.states] == states
    assert len({state.colour for state in europe.states}) == 6
    legions = Counter(legion.state for legion in europe.legions)
    cities = Counter(canton.owner for canton in europe.cantons if canton.stronghold)
    assert all(3 <= legions[state] <= 6 and cities[state] >= 2 for state in states)
    assert 30 <= cities.total() <= 36
    assert 190 <= len(europe.cantons) <= 210


def test_the_cantons_fit_together_exactly(europe):
    areas = [area_of(canton) for canton in europe.cantons]
    assert shapely.is_valid(areas).all()
    assert shapely.coverage_is_valid(areas)
    assert shapely.union_all(areas).area == pytest.approx(sum(shapely.area(areas)), abs=0.1)


def test_every_canton_has_room_for_a_counter(europe):
    for canton in europe.cantons:
        assert area_of(canton).contains(shapely.Point(canton.at).buffer(15)), canton.id


def test_the_geometry_is_whole_numbers_within_its_budget(europe):
    lines = [ring for canton in europe.cantons for ring in canton.shape]
    lines += [line for scenery in europe.atlas.scenery for line in scenery.lines]
    points = [point for line in lines for point in line]
    assert len(points) <= 14_000
    assert all(x.is_integer() and y.is_integer() for x, y in points)


@pytest.mark.parametrize(("attacker", "supporter"), [("soult", "ney"), ("ney", "soult")])
def test_france_wins_at_ulm_on_the_worst_dice(europe, attacker, supporter):
    world = open_world(europe)
    attacker, supporter, mack = (world.legions[i] for i in (attacker, supporter, "mack"))
    near = {x.id for x in europe.legions if x.canton in world.board["ulm"].neighbours}
    assert (mack.canton, near) == ("ulm", {"soult", "ney"})
    assert "ulm" not in world.garrisons
    assert ("france", "austria") in europe.wars
    leads = [
        getattr(attacker, arm) + getattr(supporter, arm) // 2 - getattr(mack, arm)
        for arm in ("ranged", "melee", "infernal")
    ]
    best_advantage, fewest_rounds = 3, 2
    assert min(leads) >= 0
    killed = (sum(leads) - best_advantage) * fewest_rounds * 1_000
    assert killed >= mack.men * europe.settings.rout / 100


def test_the_danube_is_a_road_map_for_five_commands(danube):
    assert danube.settings.battles == "tabletop"
    assert 25 <= len(danube.cantons) <= 30
    assert all(town.at and not town.shape for town in danube.cantons)
    commands = Counter((legion.state, legion.command) for legion in danube.legions)
    assert list(commands.values()) == [3] * 5


def test_rosters_add_up(danube):
    for legion in danube.legions:
        assert sum(unit.bayonets + unit.sabres for unit in legion.roster) == legion.men


def test_every_danube_command_starts_within_three_towns_of_an_enemy(danube):
    board = open_world(danube).board
    held = {legion.canton: legion.state == "austria" for legion in danube.legions}
    in_reach = set()
    for legion in danube.legions:
        enemies = {town for town in held if held[town] != held[legion.canton]}
        if any(enemies & board.horizon(town) for town in board[legion.canton].neighbours):
            in_reach.add((legion.state, legion.command))
    assert len(in_reach) == 5
