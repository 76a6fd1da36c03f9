import msgspec
import pytest

from campaign_site.imports.columns import guess_layout
from campaign_site.imports.forces import muster
from campaign_site.imports.sheets import read_table
from rules.world.briefing import LegionPlan, Unit
from tests.site.imports.files import legions, refusal, sample


def forces(text):
    return muster(read_table(text)).forces


def values(force):
    return force.ranged, force.melee, force.infernal


def test_jena():
    found = muster(read_table(sample("jena-1806.csv").read_bytes()))
    assert (len(found.forces), found.notes) == (17, ())
    assert [f.name for f in found.forces if f.untick] == ["Supply", "Supply Train", "Test"]
    for state, bayonets in (("France", 116_200), ("Prussia", 114_300)):
        assert (
            sum(f.bayonets for f in found.forces if f.state == state and not f.untick) == bayonets
        )
    assert all(force.men == force.bayonets + force.sabres for force in found.forces)
    assert found.forces[0].roster[:2] == (
        Unit("Cavalry Division", "Command", "Bessieres", "Guard"),
        Unit("Chasseurs a Cheval", "Cavalry Brigade", "", "Guard", sabres=600, depth=1),
    )


def test_units_stay_as_a_roster_under_their_headings():
    (corps,) = forces(
        "State,Corps,Unit,Bayonets,Sabres,Guns\n"
        "France,I Corps,1st Division,,,\n,,Line,18000,-,\n,i corps,Hussars,,2000,\n,,Battery,,,40"
    )
    assert corps.roster == (
        Unit("1st Division"),
        Unit("Line", bayonets=18_000, depth=1),
        Unit("Hussars", sabres=2_000, depth=1),
        Unit("Battery", guns=40, depth=1),
    )
    assert (corps.men, values(corps)) == (20_000, (3, 7, 3))
    plan = corps.plan("first", "ulm", "france")
    assert (plan.name, plan.men, plan.melee, plan.roster) == ("I Corps", 20_000, 7, corps.roster)
    assert msgspec.json.decode(msgspec.json.encode(plan), type=LegionPlan) == plan


@pytest.mark.parametrize("slip", ["FRANCE", "france", "France."])
def test_a_slip_in_the_first_row_does_not_name_the_state(slip):
    found = forces(f"state,legion,men\n{slip},I,900\nFrance,II,900")
    assert [force.state for force in found] == ["France", "France"]


def test_a_plain_force_is_taken_for_a_corps_of_all_arms():
    (corps,) = forces("state,legion,men\nFrance,I,20000")
    assert (values(corps), corps.roster) == ((3, 7, 3), ())


def test_a_units_type_tells_horse_from_foot():
    (reserve,) = forces("legion,unit,type,men\nMurat,1st,Heavy cavalry,8000")
    assert (reserve.sabres, values(reserve), reserve.move) == (8_000, (0, 0, 6), 3)


def test_the_sheets_own_values_win():
    (corps,) = forces(
        "legion,men,artillery,infantry,cavalry,level,move,location,command\n"
        "I,20000,0,9,1,4,1,Ulm,North"
    )
    assert (corps.men, values(corps), corps.level, corps.move) == (20_000, (0, 9, 1), 4, 1)
    assert (corps.canton, corps.command) == ("Ulm", "North")


def test_a_force_with_no_men_is_listed_but_unticked():
    _, park = forces("state,legion,men\nFrance,I,5\nFrance,Park,")
    assert (park.men, park.untick) == (0, "It has no men.")
    assert "Row 3" in refusal(park.plan, "park", "ulm", None)


def test_subtotals_are_counted_once():
    assert legions(
        "state,force,path,unit,men\nFrance,I,,,900\n,,1,Division,700\n"
        ",,1.1,Line,400\n,,1.2,Light,300\n,,2,Guard,200"
    ) == [("France", "I", 900)]


def test_a_header_in_two_tiers():
    text = "State,Force,Strength,\n,,Infantry,Cavalry\nFrance,I,900,100"
    assert legions(text) == [("France", "I", 1000)]


def test_the_umpire_corrects_the_columns():
    table = read_table("Wer,Was,Wieviel\nFrance,I,900")
    guess = guess_layout(table)
    assert (guess.titles, guess.columns) == (("Wer", "Was", "Wieviel"), {})
    (corps,) = muster(table, guess.corrected({"state": 0, "legion": 1, "men": 2})).forces
    assert (corps.state, corps.name, corps.men) == ("France", "I", 900)
    assert "twice" in refusal(guess.corrected, {"legion": 1, "men": 1})
    assert "“Men”" in refusal(guess.corrected, {"men": 3})
