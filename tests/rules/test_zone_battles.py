import pytest

from rules import view
from rules.contests.zones import Brigade, Reserve, Tuning
from rules.field.battles import BattleFought
from rules.field.engagements import Deploy
from rules.field.zone_battles import Deployments, ZonesFought, armies
from rules.turn import Closing
from rules.world.play import IllegalStepError, witnessed
from tests.rules.positions import WAR, after, board, close_turn, men, position, take_step, where


def line_up(text):
    """ "left:a2" is an attacker of strength 2 on the left, and "rear:d" a defender of 1."""
    stances = {"a": "attack", "d": "defend"}
    cells = (word.split(":") for word in text.split())
    return tuple(Brigade(zone, stances[how[0]], int(how[1:] or 1)) for zone, how in cells)


PASSIVE = line_up("rear:d rear:d rear:d centre:d centre:d front:d front:d left:d right:d right:d")
# Three attackers that no brigade or reserve of strength 1 can stop.
THRUST = line_up("rear:d rear:d rear:d centre:d centre:a2 front:a2 front:a2 left:d right:d right:d")


def engaged(*others, guard="", hussars="men=8000", **options):
    pieces = f"france:guard@metz {guard}", f"austria:hussars@ulm {hussars}", *others
    return close_turn(position(*pieces, wars=WAR, battles="zones", **options), guard="ulm")


def test_each_breakthrough_kills_a_tenth_of_the_smaller_principal():
    world = after(engaged(), Deploy("ulm", THRUST, PASSIVE))
    assert men(world, "guard", "hussars") == [10_000, 5_600]
    assert (where(world, "guard"), where(world, "hussars")) == ("ulm", "passau")
    assert board(world, "military")[:2] == [2, 0]
    assert board(world, "political")[:2] == [100, 98]


@pytest.mark.parametrize(("attacker", "left"), [(PASSIVE, 8_000), (THRUST, 5_600)])
def test_a_beaten_or_held_attacker_stays_where_it_is(attacker, left):
    world = after(engaged(), Deploy("ulm", attacker, THRUST))
    assert men(world, "guard", "hussars") == [7_600, left]
    assert (where(world, "guard"), where(world, "hussars")) == ("metz", "ulm")
    assert not world.engagements


def test_the_campaigns_own_tuning_decides_the_losses():
    world = engaged(zones={"fatal_breakthroughs": 2})
    assert world.settings.zones == Tuning(fatal_breakthroughs=2)
    assert men(after(world, Deploy("ulm", THRUST, PASSIVE)), "hussars") == [0]


def test_supporters_lend_half_their_values_and_both_sides_can_tell():
    world = engaged("austria:foot@passau melee=5 ranged=2", hussars="melee=7 level=3")
    ours, theirs = armies(world, world.engagements[0])
    assert (ours.points, theirs.points) == (3, 3 + 7 + 2 + 1)
    assert theirs.reserve == Reserve(1, 1)
    for seen in (view(world, "france"), view(world, "austria")):
        assert armies(seen, seen.engagements[0]) == (ours, theirs)
    assert men(after(world, Deploy("ulm", THRUST, PASSIVE)), "foot") == [10_000]


@pytest.mark.parametrize("defender", [None, PASSIVE[:9]])
def test_the_closing_has_a_bot_deploy_for_a_side_with_no_legal_deployment(defender):
    said = Closing(held=("ulm",), deployments={"ulm": Deployments(THRUST, defender)})
    _, dispatches = take_step(engaged(), said)
    public, detail, *_ = witnessed(dispatches, "france")
    assert (public.method, detail.by_bot) == ("zones", (False, True))
    assert detail.deployments[0].brigades == THRUST


def test_a_bystander_sees_no_deployment():
    _, dispatches = take_step(engaged(), Deploy("ulm", THRUST, PASSIVE))
    kinds = {type(event) for event in witnessed(dispatches, "russia")}
    assert BattleFought in kinds
    assert ZonesFought not in kinds


def test_an_illegal_deployment_is_refused():
    costly = (Brigade("rear", "defend", 2), *THRUST[1:])
    with pytest.raises(IllegalStepError, match=r"the attacker cannot deploy so: .* 4 of 3"):
        after(engaged(), Deploy("ulm", costly, PASSIVE))
